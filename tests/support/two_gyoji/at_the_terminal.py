"""A gyoji who types in the workbook through openpyxl, and runs the commands on it."""

from contextlib import contextmanager

import openpyxl

from tests.support.sheet import Sheet


class AtTheTerminal:
    def __init__(self, cli, book):
        self.cli, self.book = cli, book

    # Typing and running.

    @contextmanager
    def tab(self, name):
        """Its rows, each as cells by heading, and then some empty ones."""
        workbook = openpyxl.load_workbook(self.book)
        header, *rows = workbook[name].iter_rows(max_row=workbook[name].max_row + 10)
        yield [{head.value: cell for head, cell in zip(header, row, strict=True)} for row in rows]
        workbook.save(self.book)

    def type_in(self, name, *changes):
        """Each is the cells by which to find the row, or None for a new one, and what to type."""
        with self.tab(name) as rows:
            for where, cells in changes:
                wanted = where or dict.fromkeys(rows[0])
                row = next(r for r in rows if all(r[k].value == v for k, v in wanted.items()))
                for heading, value in cells.items():
                    row[heading].value = value

    def command(self, job, *options):
        done = self.cli(job, self.book, *options, "--yes")
        assert done.exit_code == 0, done.output

    def rows(self, tab, basho):
        return [row for row in Sheet.load(self.book).rows(tab) if row["Basho"] == basho]

    # The work.

    def found(self, league, basho):
        self.command("init", "--league", league, "--basho", basho)

    def set(self, settings):
        self.type_in("Settings", *(({"Setting": k}, {"Value": v}) for k, v in settings.items()))

    def enrol(self, roster):
        self.type_in("Rikishi", *((None, each) for each in roster))

    def rank(self, basho, swap, **_):
        self.command("banzuke", "--basho", basho)
        ranks = {row["Shikona"]: row["Rank"] for row in self.rows("Banzuke", basho)}
        places = ({"Basho": basho, "Rank": ranks[name]} for name in swap)
        self.type_in("Banzuke", *zip(places, ({"Shikona": n} for n in swap[::-1]), strict=True))

    def sign_up(self, basho, answers):
        for shikona, cells in answers.items():
            self.add(
                "Sign-up", {"Basho": basho, "Shikona": shikona, "Participation": "Yes"} | cells
            )

    def event(self, basho, shikona, event, value=None):
        value = value and str(value)  # The column is formatted as text.
        self.add("Events", {"Basho": basho, "Shikona": shikona, "Event": event, "Value": value})

    def add(self, tab, cells):
        self.type_in(tab, (None, cells))

    def newcomer(self, basho, cells, build, maezumo, gauntlet):
        self.enrol([cells | {"Status": "Amateur", "Starting Build": build}])
        self.event(basho, cells["Shikona"], "Maezumo", maezumo)
        self.event(basho, cells["Shikona"], "Gauntlet", gauntlet)

    def run(self, _button, *command, **_):
        self.command(*command)

    def open_bouts(self, basho, day):
        rows = (row for row in self.rows("Matches", basho) if row["East"] and not row["Winner"])
        return [(day, row["East"], row["West"]) for row in rows if row["Day"] == day]

    def enter(self, basho, results):
        changes = (
            ({"Basho": basho, "Day": day, "East": east, "West": west}, cells)
            for (day, east, west), cells in results.items()
        )
        self.type_in("Matches", *changes)

    def correct(self, basho, bout, cells):
        self.enter(basho, {bout: cells})

    def paste(self, text):
        file = self.book.with_name("results.txt")
        file.write_text(text, encoding="utf-8")
        self.command("sync", "--matches", file)
