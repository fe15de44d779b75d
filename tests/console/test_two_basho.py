"""Two basho by the console alone leave the workbook that typing and the commands do."""

from itertools import zip_longest

import pytest

from tests.support.sheet import Sheet
from tests.support.two_gyoji.at_the_console import at_the_console
from tests.support.two_gyoji.at_the_terminal import AtTheTerminal

LEAGUE, AKI, KYUSHU = "Kita League", "Aki 2024", "Kyushu 2024"
SETTINGS = {"Days": 3, "Days in block 1": 2, "Dice seed": "two basho", "Rates confirmed": "Yes"}
ROSTER = [
    dict(zip(("Shikona", "Rank", "Starting Build", "Heya", "Player"), line.split(), strict=True))
    for line in (
        "Aokaze M1e Yotsu Kitayama mika",
        "Benitaki M1w Oshi Kitayama ren",
        "Chiyonami M2e Nagete Minato sora",
        "Daigō M2w Kakete Hayate jun",
        "Enishi M3e Oshi Sakura kai",
        "Fubuki M3w Yotsu Tsuru yui",
        "Genkai M4e Nagete Asahi rio",
        "Hayabusa M4w Tokushuwaza Nishiki aki",
    )
]
ANSWERS = {  # In the order of the banzuke. They spend what this seed's dice give them.
    "Benitaki": {"Training": "Balance 3, Footwork 2, Spirit 3", "Momentum": "Footwork 2"},
    "Aokaze": {"Training": "Power 2, Balance 3, Technique 4", "Momentum": "Power 2, Spirit 1"},
    "Enishi": {"Participation": "Kyujo"},
    "Fubuki": {"Participation": "Kyujo"},
    "Daigō": {"Training": "Power 2, Technique 1, Spirit 2", "Rest": 1},
    "Genkai": {"Training": "Power 2, Balance 1, Spirit 1"},
    "Chiyonami": {"Participation": "Kyujo"},
    "Hayabusa": {"Training": "Power 1, Footwork 3, Technique 2"},
}
MOVES = {"Tachiai": "Powerful", "Kimarite": "Y1", "Defense": "D1 Inashi"}
LATER_MOVES = {"Later Kimarite": "Y1, O1, K1, N1, T1", "Later Defenses": "D1, D4"}


def won(bout, **cells):
    """The earlier in the alphabet wins, and a bot loses."""
    return {"Winner": min(bout[1:]), "Kimarite": "Y1", "Rounds": 3} | cells


def fight(gyoji, basho, day, *remarkable):
    """`remarkable` has what else there is to enter, for the day's first bouts."""
    bouts = gyoji.open_bouts(basho, day)
    more = zip_longest(bouts, remarkable, fillvalue={})
    gyoji.enter(basho, {bout: won(bout, **cells) for bout, cells in more})
    return bouts


def as_the_bot_says(bouts):
    lines = (f"{min(two)} defeats {max(two)} by Oshidashi in 4 rounds" for _, *two in bouts)
    return "\n".join(("Good bouts, everyone!", *lines))


def first_basho(gyoji):
    """Aokaze and Benitaki are stablemates, so they meet only in the playoff."""
    gyoji.set(SETTINGS)
    gyoji.enrol(ROSTER)
    gyoji.rank(AKI, swap=("Genkai", "Hayabusa"), is_usual=False)
    gyoji.event(AKI, "Hayabusa", "Reward", "Kensho 500, Focus 8")
    gyoji.run(f"Ready {AKI}", "ready", "--basho", AKI, is_usual=False)

    gyoji.run("Pair block 1", "torikumi", "--block", 1)
    dice = {"East Focus Dice": 1, "East Fatigue Dice": 1, "West Injuries": 1}
    hurt = {"West Injuries": "Power 2", "Commentators": "Enishi"}
    day_1 = fight(gyoji, AKI, 1, dice, hurt, {"Kimarite": "F", "Rounds": None})
    gyoji.paste(as_the_bot_says(gyoji.open_bouts(AKI, 2)))
    gyoji.correct(AKI, day_1[1], won(day_1[1], Winner=max(day_1[1][1:]), Kimarite="T2", Rounds=6))
    gyoji.run("Sync the correction", "sync")

    gyoji.run("Pair block 2", "torikumi", "--block", 2)
    gyoji.event(AKI, "Genkai", "Kyujo", 3)
    gyoji.run("Pair block 2 again", "torikumi", "--block", 2)
    fight(gyoji, AKI, 3)
    gyoji.run("Sync the results", "sync")
    gyoji.run("Pair the playoff", "torikumi", "--block", "playoff")
    fight(gyoji, AKI, "Playoff")
    gyoji.run(f"Settle {AKI}", "sync")


def second_basho(gyoji):
    gyoji.newcomer(KYUSHU, {"Shikona": "Isonami", "Player": "nao", "Heya": "Minato"}, "Oshi", 2, 6)
    gyoji.add("Spars", {"East": "Aokaze", "West": "Enishi"})
    gyoji.rank(KYUSHU, swap=("Aokaze", "Benitaki"))
    gyoji.sign_up(KYUSHU, ANSWERS)
    gyoji.run(f"Ready {KYUSHU}", "ready", "--basho", KYUSHU, is_usual=False)
    gyoji.sign_up(KYUSHU, {"Isonami": {"Training": "Power 3, Balance 3", "Momentum": "Spirit 4"}})
    gyoji.run(f"Ready {KYUSHU} again", "ready", "--basho", KYUSHU)
    gyoji.set({"Days": 2})

    gyoji.run("Pair block 1", "torikumi", "--block", 1)
    _, *two = gyoji.open_bouts(KYUSHU, 1)[0]
    for shikona, opponent in (two, reversed(two)):
        form = {"Shikona": shikona, "Opponent": opponent, "Day": 1}
        gyoji.add("Slohyo", form | MOVES | LATER_MOVES)
    gyoji.run("Run the slohyo forms", "slohyo", is_usual=False)
    fight(gyoji, KYUSHU, 1)
    fight(gyoji, KYUSHU, 2)
    gyoji.event(KYUSHU, "Benitaki", "Yusho")
    gyoji.run(f"Settle {KYUSHU}", "sync")


# All that is left out of the comparison, as it says when, or by which means, something was done.
HIDDEN = ("Sheetsync Replay", "Sheetsync Spare")
STAMPS = ("Sheetsync Entry", "Sheetsync Author", "Sheetsync In Place Of")
TIMES = ("Time", "Timestamp", "Fought")
BY_THE_BOARD = {f"Saved {n} ranks from the board": f"Drafted {n} ranks" for n in (8, 9)}  # In Runs.


def cells(sheet):
    """Every cell that holds something, by its tab, row and column."""
    return {
        (tab, number, place, rows[0][place]): BY_THE_BOARD.get(value, value)
        for tab, rows in sheet.tabs.items()
        if tab not in HIDDEN
        for number, row in enumerate(rows, 1)
        for place, value in enumerate(row)
        if value != "" and rows[0][place] not in (*STAMPS, *TIMES)
    }


def differences(one, other):
    ones, others = cells(one), cells(other)
    found = {at: (ones.get(at), others.get(at)) for at in ones | others}
    return {at: both for at, both in found.items() if both[0] != both[1]}


@pytest.mark.parametrize("kept", ["in a file", "on Google"])
def test_two_basho_by_the_console_and_by_the_commands(kept, browser, cli, tmp_path, request):
    google = request.getfixturevalue("google") if kept == "on Google" else None
    if google:
        google.keep_replies()
    folder = tmp_path / "empty"
    folder.mkdir()
    with at_the_console(browser, folder, tmp_path / "home") as gyoji:
        gyoji.found(LEAGUE, AKI, *((google.host(), tmp_path / "key.json") if google else ()))
        first_basho(gyoji)
        second_basho(gyoji)
        gyoji.next("Make the banzuke")
    clicked = (
        google.books["master"].as_a_sheet() if google else Sheet.load(folder / f"{LEAGUE}.xlsx")
    )

    typist = AtTheTerminal(cli, tmp_path / "typed.xlsx")
    typist.found(LEAGUE, AKI)
    first_basho(typist)
    second_basho(typist)
    assert differences(clicked, Sheet.load(typist.book)) == {}
    champions = (row for row in clicked.rows("History") if row["Prizes"] == "Yusho")
    assert [(row["Basho"], row["Shikona"]) for row in champions] == [
        (AKI, "Aokaze"),
        (KYUSHU, "Benitaki"),
    ]

    # One round more in one bout does show.
    typist.correct(KYUSHU, (2, "Benitaki", "Daigō"), {"Rounds": 4})
    typist.command("sync")
    found = differences(clicked, Sheet.load(typist.book))
    assert {tab for tab, *_ in found} == {"Matches", "Rikishi", "Ledger", "Runs"}
