"""A league that plays basho after basho through the real jobs, checked after every run."""

import random
from collections import Counter

import sheetsync
from sheetsync.demo_league.players import Players
from sheetsync.league.attributes import Attribute
from sheetsync.league.moves import DEFENSES, FOLLOW_UPS, KIMARITE, TACHIAI
from sheetsync.league.readying import BUILDS
from sheetsync.league.rikishi import RULEBOOK_BOTS
from sheetsync.league.settings import Settings
from sheetsync.rules.readying import legality
from sheetsync.workbook.values import cells
from tests.support.sheet import ATTRIBUTES, Sheet

HEYA = ("Dewanoumi", "Tokitsukaze", "Isegahama", "Takasago", "Inazuma")
BLOCKS = {1: range(1, 7), 2: range(7, 13), 3: range(13, 15), 4: range(15, 16)}
UNLEDGERED = ("ID", "Starting Build", "Stat Line", "Base Die", "Injury Threshold")


def line_of(row):
    return cells.stat_line(" ".join(str(row[name]) for name in ATTRIBUTES))


def number(row, name):
    return row.get(name) or 0


class Simulation:
    def __init__(self, size, seed=1):
        self.rng, self.sheet, self.size = random.Random(seed), Sheet(), size
        self.sheet.setting("Basho", "")
        self.sheet.add("Perks", code="T2d", price=500)
        self.standing = []  # IDs of those who have not retired.
        self.seen = Counter()
        self.names = (f"Invented{each}" for each in range(10**6))
        self.ledgered, self.lines_read = {}, 0

    def roster(self):
        return {row["ID"]: row for row in self.sheet.rows("Rikishi")}

    def play(self, count):
        for each in range(1, count + 1):
            last, self.sheet.basho = self.sheet.basho, f"Basho {each}"
            self.between_basho()
            if each > 1 and self.rng.random() < 0.5:
                self.correct(last)
            self.fight()
        return self

    # Running the jobs.

    def run(self, job, *args, **options):
        before = self.roster() if "ID" in self.sheet.tabs["Rikishi"][0] else {}
        plan = job(self.sheet, *args, **options)
        plan.write()
        self.seen.update(
            {f"runs of {plan.job}": 1}, **Counter(change.rule for change in plan.changes)
        )
        assert job(self.sheet, *args, **options).is_empty, "A rerun changes something."
        self.check_ledger()
        self.check_ranges(before, plan)
        return plan

    def enter(self, job, *args, **options):
        """A job that only enters rows."""
        before = self.sheet.rows("Rikishi")
        plan = job(self.sheet, *args, **options)
        plan.write()
        self.seen[f"runs of {plan.job}"] += not plan.is_empty
        assert plan.is_empty or job(self.sheet, *args, **options).is_empty, "A rerun enters more."
        assert self.sheet.rows("Rikishi") == before
        return plan

    def ready(self):
        return self.run(sheetsync.plan_ready, self.sheet.basho)

    def check_ledger(self):
        header, *lines = self.sheet.tabs["Ledger"]
        for line in (dict(zip(header, each, strict=True)) for each in lines[self.lines_read :]):
            if line["Field"] not in UNLEDGERED:
                old, new = (
                    "" if line[each] in (0, "No") else line[each] for each in ("Old", "New")
                )
                assert self.ledgered[line["ID"]].get(line["Field"], "") == old, line
                self.ledgered[line["ID"]][line["Field"]] = new
        self.lines_read = len(lines)
        for shikona, career in self.sheet.careers().items():
            expected = {
                name: value for name, value in self.ledgered[career["ID"]].items() if value != ""
            }
            assert {
                name: each for name, each in career.items() if name not in UNLEDGERED
            } == expected, shikona

    def check_ranges(self, before, plan):
        for row in self.roster().values():
            assert 0 <= number(row, "Focus") <= 40
            assert number(row, "Base Fatigue") <= number(row, "Fatigue") <= 100
            assert number(row, "Base Fatigue") < 15
            assert number(row, "Recovery Die") in (0, 1)
            assert 20 <= row["Base Die"] <= 28
            assert min(line_of(row)) >= 2
            assert (row["Status"] == "Active") == bool(row["Rank"])
        after = self.roster()
        for key in {
            each.id for each in plan.changes if each.rule == "Training" and plan.job == "ready"
        }:
            old, new = (
                line_of(before[key]) if before[key].get("Power") else None,
                line_of(after[key]),
            )
            assert old in (None, new) or legality.may_become(old, new), (old, new)

    # What gyoji and players do.

    def recruit(self):
        key, shikona, build = (
            f"N{len(self.ledgered)}",
            next(self.names),
            self.rng.choice(list(BUILDS)),
        )
        typed = {"Shikona": shikona, "Status": "Amateur", "Heya": self.rng.choice(HEYA)}
        self.sheet.add(
            "Rikishi",
            id=key,
            starting_build=build,
            **{name.lower(): each for name, each in typed.items()},
        )
        self.ledgered[key] = typed | dict(zip(ATTRIBUTES, BUILDS[build], strict=True))
        self.sheet.event(key, "Maezumo", self.rng.randint(0, 3))
        self.standing.append(key)
        return key

    def between_basho(self):
        rng, sheet, roster = self.rng, self.sheet, self.roster() if self.standing else {}
        for key in list(self.standing):
            retires = number(roster[key], "Kyujo Streak") >= 3 or rng.random() < 0.03
            if retires:
                self.standing.remove(key)
                sheet.event(key, "Intai")
                heir = self.recruit()
                sheet.event(heir, "Gauntlet", rng.randint(0, 9))
                sheet.event(heir, "Prestige", key)
                sheet.event(heir, "Perk", rng.choice(("T2d", "T1c", "T2b")))
            else:
                self.everyday_events(key, roster[key])
        while len(self.standing) < self.size:
            sheet.event(self.recruit(), "Gauntlet", rng.randint(0, 9))
        self.entries = {
            key: rng.choices(
                ("Yes", "Kyujo", "Kosho", None),
                (5, 4, 0, 4) if number(roster.get(key, {}), "Kyujo Streak") else (90, 4, 1, 3),
            )[0]
            for key in self.standing
        }
        for key, row in roster.items():  # The banzuke team has to know who is coming back.
            if number(row, "Kyujo Streak") >= 2 and self.entries.get(key) == "Yes":
                sheet.sign_up(key)
        self.enter(sheetsync.plan_banzuke, basho=sheet.basho)
        for heya in {row["Heya"] for row in roster.values()}:
            sheet.event(heya, "Heya bonus", ATTRIBUTES[len(heya) % 5])
        for _ in range(self.size):
            east, west, voice = rng.sample(self.standing, 3)
            sheet.add(
                "Spars",
                basho=sheet.basho,
                east=east,
                west=west,
                commentators=rng.choice(("", voice)),
            )
        self.ready()
        self.sign_up(self.entries)

    def everyday_events(self, key, row):
        for chance, event, value in (
            (0.05, "Shikona change", next(self.names)),
            (0.01, "Free shikona change", next(self.names)),
            (0.02, "Heya transfer", self.rng.choice(HEYA)),
            (0.20, "Spec", self.rng.choice(("Y1", "N1", "K1", "T1", "O1"))),
            (0.10, "Oyakata bonus", ""),
            (0.05, "Reward", "Kensho 500, Focus 4, TP 1"),
            (0.02, "Moshi-ai", "15, lower"),
            (0.01, "King of the Hill", ""),
            (0.5 * number(row, "Recovery Die"), "Recovery Die", ""),
        ):
            if self.rng.random() < chance:
                self.sheet.event(key, event, value)

    def sign_up(self, entries):
        """Players answer as they please, and those who are refused take what is offered."""
        roster = self.roster()
        for key, entry in entries.items():
            if entry:
                self.sheet.sign_up(key, entry, **self.wishes(roster[key]))
        for problem in self.ready().problems:
            if offer := problem.message.partition("This would do: ")[2].rstrip("."):
                self.seen["sign-ups refused"] += 1
                parts = (each.split(": ") for each in offer.split("; ") if ": " in each)
                answer = {name.lower(): value.partition(" (")[0] for name, value in parts}
                self.sheet.sign_up(problem.message.partition(",")[0], **answer)
        assert not self.ready().preview.overview.outcome.held_up

    def wishes(self, row):
        tp = max(0, number(row, "TP"))
        rest = min(tp, number(row, "Fatigue") // 40)
        levels = self.rng.choices(
            ATTRIBUTES, k=legality.levels_affordable(tp - rest, number(row, "TP Spent"), Settings())
        )
        momentum = self.rng.choices(ATTRIBUTES, k=number(row, "Momentum"))
        toward = str(self.rng.choice(list(Attribute)))
        return {
            "rest": rest,
            "training": ", ".join(levels),
            "momentum": ", ".join(momentum),
            "toward": toward,
        }

    def fight(self):
        rng, sheet = self.rng, self.sheet
        field = [key for key in self.standing if self.entries[key] == "Yes"]
        for block, days in BLOCKS.items():
            if days.start == 7:
                joiner = self.recruit()
                sheet.event(joiner, "Joined", 7)
                sheet.place(joiner, "Sd999e")
                self.ready()
                self.sign_up({joiner: "Yes"})
                field.append(joiner)
            self.enter(sheetsync.plan_torikumi, block)
            self.drop_out(field, block)
            Players(sheet, rng).fight(share=0.85)
            self.slohyo(block)
            plan = self.run(sheetsync.plan_sync)
            assert not [each for each in plan.problems if "Focus stops at 0" in each.message]
        while not self.enter(sheetsync.plan_torikumi, "playoff").is_empty:
            self.seen["playoff rounds"] += 1
            Players(sheet, rng).fight()
        for prize in rng.sample(("Shukunsho", "Kantosho", "Ginosho"), 2):
            sheet.event(self.standing[self.size // 6], prize)
        assert self.run(sheetsync.plan_sync).settled
        self.check_torikumi(field)

    def drop_out(self, field, block):
        """Once the block has been released."""
        leaving = [key for key in field if self.rng.random() < 0.004 * len(BLOCKS[block])]
        no_shows = leaving[::2] if block <= 2 else []
        for key in leaving:
            field.remove(key)
            if key not in no_shows:
                event = self.rng.choice(("Kyujo", "Kyujo", "Kosho"))
                self.sheet.event(key, event, self.rng.choice(BLOCKS[block]))
        if leaving:
            self.seen.update({"no-shows": len(no_shows), "blocks paired again": 1})
            self.enter(sheetsync.plan_torikumi, block, no_shows=no_shows)

    def open_bouts(self):
        return [
            row
            for row in self.sheet.rows("Matches")
            if row["Basho"] == self.sheet.basho and not row.get("Kimarite")
        ]

    def send_forms(self, answer):
        """Most players do, for each bout that is open."""
        for row in self.open_bouts():
            for own, other in (("East", "West"), ("West", "East")):
                if row[own] not in RULEBOOK_BOTS and self.rng.random() < 0.9:
                    bout = {"shikona": row[own], "opponent": row[other], "day": row["Day"]}
                    self.sheet.add("Slohyo", basho=self.sheet.basho, **bout, **answer())

    def part_one(self):
        tachiai = self.rng.choice(list(TACHIAI.values()))
        return {
            "tachiai": tachiai.name,
            "tachiai_die": self.rng.choice(("None", "Focus")),
            "kimarite": self.rng.choice(FOLLOW_UPS[tachiai]).code,
            "defense": self.rng.choice(list(DEFENSES)),
            "defense_die": self.rng.choice(("None", "Focus", "Fatigue")),
        }

    def part_two(self):
        return {
            "later_kimarite": ", ".join(self.rng.sample(list(KIMARITE), 4)),
            "later_defenses": ", ".join(self.rng.sample(list(DEFENSES), 2)),
            "later_focus_dice": 3,
        }

    def slohyo(self, block):
        self.send_forms(self.part_one)
        first = self.enter(sheetsync.plan_slohyo, deadline=block)
        self.send_forms(self.part_two)
        second = self.enter(sheetsync.plan_slohyo, part_2_deadline=True)
        for bout in (*first.card.bouts, *second.card.bouts):
            fate = "forfeited" if bout.kimarite in ("F", "L") else "fought"
            self.seen[f"slohyo {'that waited' if bout.waits_for else fate}"] += 1
        while self.open_bouts():  # Someone has reached fatigue 100.
            self.enter(sheetsync.plan_torikumi, block)
            Players(self.sheet, self.rng).fight()

    def check_torikumi(self, field):
        heya = {row["Shikona"]: row["Heya"] for row in self.roster().values()}
        rows = [
            row
            for row in self.sheet.rows("Matches")
            if row["Basho"] == self.sheet.basho and row["Day"] != "Playoff"
        ]
        pairs = [(row["East"], row["West"]) for row in rows if row["West"] in heya]
        assert len(set(map(frozenset, pairs))) == len(pairs), "Two have met twice."
        assert [pair for pair in pairs if heya[pair[0]] == heya[pair[1]]] == []
        for row in self.sheet.rows("History"):
            if row["Basho"] == self.sheet.basho and row["ID"] in field:
                assert not row["Absences"] or row["Participation"] == "Mid-basho kyujo", row
        self.seen.update({"bouts": len(rows), "bouts against a bot": len(rows) - len(pairs)})

    def correct(self, basho):
        """After the next one has been readied: a late prize, a wrong row, and a hand edit."""
        header, *rows = self.sheet.tabs["Matches"]
        row = self.rng.choice(
            [n for n, each in enumerate(rows, 1) if each[header.index("Basho")] == basho]
        )
        self.sheet.type_in("Matches", row, rounds=9, east_injuries=2)
        [key] = {
            each["ID"]
            for each in self.sheet.rows("History")
            if (each["Basho"], each["Shikona"]) == (basho, rows[row - 1][header.index("East")])
        }
        self.sheet.add("Events", basho=basho, shikona=key, event="Shimpan's Recognition")
        self.sheet.edit(
            self.roster()[key]["Shikona"], kensho=number(self.roster()[key], "Kensho") + 7
        )
        self.seen["late corrections"] += 1
        self.run(sheetsync.plan_sync, basho=basho)
