"""Moving in: whatever the layout, a basho comes out as it would in ours."""

import pytest

import sheetsync
from tests.support import their_way
from tests.support.sheet import ATTRIBUTES, BASHO, Sheet, warnings_of
from tests.support.their_way import SHORT, by_division, league, relay, renamed, with_one_line


def adopt(sheet, counted="none", **options):
    plan = sheetsync.plan_adopt(sheet, counted=counted, **options)
    plan.write()
    return plan


def outcome(sheet, **options):
    return [
        (c.shikona, c.field, c.new) for c in sheet.sync(**options).changes if c.rule != "Derived"
    ]


def means(sheet):
    return {(row["Tab"], row["Heading"]): row["Means"] for row in sheet.rows("Sheetsync Mapping")}


def other_names(sheet):
    renamed(sheet, "Matches", "Bout log", East="Higashi", West="Nishi", Kimarite="Finish")
    names = {"Shikona": "Name", "Heya": "Stable", "Focus": "FP (max 40)", "Kensho": "Money"}
    return renamed(sheet, "Rikishi", "Master List", **names, **SHORT, Basho_Completed="Bashos")


def two_row_header(sheet):
    def change(row):
        hurt = row.pop("Injuries")
        return row | {f"Hurt {SHORT[name]}": 1 if name in hurt else "" for name in ATTRIBUTES}

    header, *rows = relay(sheet, "Rikishi", change).tabs["Rikishi"]
    groups = {"Power": "Attributes", "Hurt POW": "Injuries"}
    is_grouped = [name in ATTRIBUTES or name.startswith("Hurt") for name in header]
    upper = [
        groups.get(n, "" if grouped else n) for n, grouped in zip(header, is_grouped, strict=True)
    ]
    lower = [SHORT.get(n, n[5:]) * grouped for n, grouped in zip(header, is_grouped, strict=True)]
    sheet.tabs["Rikishi"] = [["RTY Master Sheet"], upper, lower, *rows]
    return sheet


def division_headings(sheet):
    header, *rows = sheet.tabs["Rikishi"]
    sheet.tabs["Rikishi"] = [
        header,
        ["MAKUUCHI"],
        *rows[:2],
        ["", "~ Jūryō (2) ~"],
        header[:],
        *rows[2:],
    ]
    sheet.tabs["Matches"].insert(1, ["Makuuchi Division"])
    return sheet


def winner_and_loser(sheet):
    def change(row):
        return {
            "Day": row["Day"],
            "Winner": row["East"],
            "Loser": row["West"],
            "Move": row["Kimarite"],
        }

    return relay(sheet, "Matches", change, f"{BASHO} results")


LAYOUTS = [
    other_names,
    with_one_line,
    lambda sheet: with_one_line(sheet, "Stat Line", " "),
    lambda sheet: with_one_line(sheet, "?", " - "),
    two_row_header,
    division_headings,
    by_division,
    winner_and_loser,
    lambda sheet: by_division(other_names(with_one_line(sheet)), "Master List"),
]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_layout_gives_what_ours_does(layout):
    sheet, ours = layout(league()), league()
    adopt(sheet)
    assert outcome(sheet) == outcome(ours)
    assert sheet.plan().is_empty
    assert sheet.plan().problems == ()
    assert sheetsync.plan_adopt(sheet).is_empty
    assert sheetsync.why(sheet, "Beni").values == sheetsync.why(ours, "Beni").values


@pytest.mark.parametrize("store", ["file", "google"])
def test_both_stores_adopt_with_a_backup(store, google, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sheet = LAYOUTS[-1](league())
    book = sheet.save(tmp_path / "theirs.xlsx") if store == "file" else google.host(sheet)
    receipt = sheetsync.plan_adopt(book, counted="none").write()
    assert Sheet.load(receipt.backup).rows("Juryo") == sheet.rows("Juryo")
    google.calls.clear()
    plan = sheetsync.plan_sync(book)
    plan.write()
    assert sum(call.kind != "token" for call in google.calls) == (5 if store == "google" else 0)
    assert plan.changes == league().plan().changes
    assert sheetsync.plan_sync(book).is_empty


def test_jobs_write_the_leagues_own_cells_in_its_own_spelling():
    sheet = league()
    sheet.edit("Beni", injuries="SPI 2", injury_count="SPI 4", base_die="b22", kosho_used="n")
    sheet.type_in("Matches", 1, east_injuries="Spirit 2, Power 2")
    sheet.edit("Beni", rank="East Maegashira 1")
    sheet.event("Beni", "Kosho", 4)
    sheet.roll("Beni", "Recovery Power", result=1)
    sheet.roll("Beni", "Recovery Spirit", result=1)
    adopt(with_one_line(sheet, "Stat Line"))
    sheet.event("Beni", "Count basho", "yes")
    sheet.sync()
    beni = sheet["Beni"].row
    assert (beni["Stat Line"], beni["Stat Line (sheetsync)"]) == ("5/5/5/5/4", "4 5 5 5 2")
    assert (beni["Injuries"], beni["Injury Count"]) == ("POW 1, SPI 3", "POW 1, SPI 5")
    assert (beni["Base Die"], beni["Kosho Used"], sheet["Aoi"].base_die) == ("b23", "y", "b23")
    sheet.basho = "Kyushu 2024"
    sheet.place("Beni", "K1w")
    sheet.ready()
    assert sheet["Beni"].rank == "West Komusubi 1"


def test_five_columns_of_injuries_are_written_as_five():
    sheet = league()
    sheet.type_in("Matches", 1, east_injuries="Power 2")
    sheet.roll("Beni", "Recovery Power", result=1)
    adopt(two_row_header(sheet))
    sheet.sync()
    _, upper, _, _, beni, *_ = sheet.tabs["Rikishi"]
    assert beni[upper.index("Injuries") :][:5] == [1, "", "", "", 0]


def test_a_row_can_be_moved_between_division_tabs():
    sheet = by_division(league())
    adopt(sheet)
    sheet.sync()
    assert sheet.tabs["Makuuchi"][0] == sheet.tabs["Juryo"][0]
    sheet.tabs["Makuuchi"].append(sheet.tabs["Juryo"].pop())
    assert sheet.plan().is_empty
    sheet.tabs["Juryo"].append(sheet.tabs["Makuuchi"][-1])
    assert "has a second row for Daigō" in sheet.errors()[0]


def test_those_under_a_heading_such_as_retired_have_that_status():
    sheet = league()
    sheet.tabs["Rikishi"] += [["Retired"]]
    sheet.rikishi("Old", "O1e").tabs["Rikishi"] += [["Amateurs"]]
    sheet.rikishi("New", "")
    assert sheet.sync().settled
    assert [sheetsync.why(sheet, name).values["Status"] for name in ("Old", "New")] == [
        "Retired",
        "Amateur",
    ]
    assert len(sheet.rows("History")) == 4


def test_the_leagues_own_tabs_and_columns_of_our_names_are_left_alone():
    sheet = league()
    sheet.edit("Aoi", status="On holiday")
    theirs = {"Events": [["Date", "Stream"], ["Friday", "Quiz"]], "History": [["Founded in 2020"]]}
    sheet.tabs |= {name: [row[:] for row in rows] for name, rows in theirs.items()}
    sheet.tabs["Copy of Rikishi"] = [row[:] for row in sheet.tabs["Rikishi"]]
    adopt(sheet)
    assert sheet.sync().settled
    assert {name: sheet.tabs[name] for name in theirs} == theirs
    assert len(sheet.rows("History (sheetsync)")) == 4
    assert means(sheet)["Rikishi", "Status"] == "Nothing"


def test_a_correction_overrules_the_proposal_now_or_later():
    sheet = renamed(league(), "Rikishi", Focus="Mana", Kensho="Money")
    adopt(sheet, corrections=["rikishi:mana=focus", "Rikishi:Money=Nothing"])
    assert sheetsync.why(sheet, "Aoi").values["Focus"] == 10
    assert sheetsync.why(sheet, "Aoi").values["Kensho"] == 0
    assert sheetsync.plan_adopt(sheet).is_empty
    adopt(sheet, None, corrections=["Rikishi:Money=Kensho"])
    assert sheetsync.why(sheet, "Aoi").values["Kensho"] == 900


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"corrections": ["Focus"]}, "should read like"),
        ({"corrections": ["Rikshi:Focus=Focus"]}, 'Did you mean "Rikishi"'),
        ({"corrections": ["Rikishi:Focsu=Focus"]}, 'no heading "Focsu"'),
        ({"corrections": ["Rikishi:Focus=Fatige"]}, 'Did you mean "Fatigue"'),
        ({"corrections": ["Rikishi=Rosta"]}, "one of sheetsync's names"),
        ({"counted": "Aki 2023"}, 'Did you mean "Aki 2024"'),
        ({"counted": BASHO, "day": 4}, "from 0 to 3"),
        ({"rates": {"Kensho per win": 5}}, "is not a rate"),
        ({"rates": {"Kensho per kinboshi": -5}}, "should be a whole number"),
    ],
)
def test_a_wrong_answer_is_refused(options, message):
    with pytest.raises(sheetsync.NotFoundError, match=message):
        adopt(league(), **options)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda s: renamed(s, "Master List", Money="Yen"), 'Money column is now headed "Yen"'),
        (lambda s: renamed(s, "Bout log", "Bouts log"), 'There is no tab "Bout log"'),
        (
            lambda s: s.type_in("Sheetsync Mapping", 2, means="Shikonaa"),
            'Did you mean "Basho"|Those',
        ),
        (lambda s: s.tabs["Master List"][0].append("Money"), "Kensho is a heading twice"),
    ],
)
def test_a_mapping_that_no_longer_fits_stops_the_run(spoil, message):
    sheet = other_names(league())
    adopt(sheet)
    spoil(sheet)
    with pytest.raises(sheetsync.WorkbookError, match=message):
        sheet.sync()


def test_a_bad_line_is_one_error_at_its_own_cell():
    sheet = with_one_line(league())
    adopt(sheet)
    sheet.edit("Beni", stats="5/5/5")
    [error] = sheet.errors()
    assert error.startswith('Rikishi K3: Trained Line is "5/5/5", but should be five numbers')


def test_it_does_not_guess_what_the_totals_count():
    plan = sheetsync.plan_adopt(league())
    assert plan.has_errors
    assert "Up to which basho and day" in plan.problems[0].message


@pytest.mark.parametrize("day", [0, 1, 2, 3])
def test_days_that_the_totals_count_are_not_paid_again(day):
    whole, so_far = league(), league()
    for sheet in (whole, so_far):
        sheet.type_in("Matches", 1, rounds=6, east_injuries="Power 1", commentators="Daigō")
        sheet.rikishi("Absent", "M9e").sign_up("Absent")
    matches = [row[:] for row in so_far.tabs["Matches"]]
    so_far.tabs["Matches"] = [row for row in matches if row[1] == "Day" or row[1] <= day]
    so_far.sync()
    by_hand = league()
    by_hand.tabs |= {
        "Rikishi": so_far.tabs["Rikishi"],
        "Matches": matches,
        "Sign-up": so_far.tabs["Sign-up"],
    }
    adopt(by_hand, BASHO, day=day)
    for sheet in (whole, by_hand):
        sheet.sync(final=True)
    assert by_hand.careers() == whole.careers()
    assert by_hand["Beni"].mochikyukin == 600 + 3 * 5 + 100 + 300


def test_sign_ups_from_before_moving_in_are_not_applied_again_unawares():
    sheet, settled = league(), league()
    adopt(sheet, BASHO, day=1)
    assert "was readied by hand" in sheetsync.plan_ready(sheet, BASHO).problems[0].message
    settled.sign_up("Aoi", basho="")
    assert any("which the next job will use" in each for each in warnings_of(adopt(settled, BASHO)))


def test_a_basho_that_is_wholly_counted_goes_to_history_and_is_never_paid():
    sheet = relay(league(), "Matches", lambda row: {k: v for k, v in row.items() if k != "Basho"})
    for row in sheet.rows("Rikishi"):
        sheet.place(row["Shikona"], "O1e" if row["Shikona"] == "Beni" else row["Rank"])
    adopt(sheet, BASHO)
    assert [sheet.history("Beni")[name] for name in ("Rank", "Wins", "Losses")] == ["O1e", 3, 0]
    assert (sheet["Beni"].highest_rank, sheet["Aoi"].highest_rank) == ("O1e", 0)
    assert "is not paid again" in sheet.plan().problems[0].message
    assert sheet.errors() == []
    sheet.basho = "Kyushu 2024"
    sheet.ready()
    assert sheet.sync().changes == ()


def test_tp_spent_and_die_drops_are_proposed_and_formulas_listed():
    sheet = Sheet().rikishi(
        "Aoi", power=9, basho_completed=7, base_die="b22", injury_count="Power 5"
    )
    sheet.rikishi("Beni", "Ms1e", basho_completed=7, base_die="b22", kensho=5)
    sheet.rikishi("Chiyo", "M2e", basho_completed=1, base_die="b25", kensho=7)
    sheet.marks["Rikishi"] = {"formulas": {(2, 10), (3, 10)}}
    plan = adopt(sheet, None, rates={"kensho per win: juryo": 150})
    assert [sheet[name].values("tp_spent die_drops") for name in ("Aoi", "Beni")] == [
        (18, 2),
        (10, 0),
    ]
    assert sheet["Chiyo"].base_die == "b25"
    warnings = "\n".join(warnings_of(plan))
    assert "Rikishi K3: Kensho has 2 formulas" in warnings
    assert "Base Die of Chiyo is 25, but the next job will make it 21" in warnings
    assert "No column is read as Focus, Fatigue or Mochikyukin" in warnings
    settings = {row["Setting"]: row["Value"] for row in sheet.rows("Settings")}
    assert (settings["Kensho per win: Juryo"], settings["Rates confirmed"]) == (150, "Yes")


QUESTIONS = {
    "Timestamp": "2024-10-01 10:00",
    "What is your Discord name?": "aoi#1",
    "What is your rikishi's shikona?": "Aoi",
    "Will your rikishi compete in the coming basho?": "Yes, count me in",
    "How many TP do you spend on rest?": 1,
    "Which attributes do you want to raise with your TP?": "Balance 1",
    "Anything else for the gyoji?": "No",
}


@pytest.mark.parametrize("where", ["tab", "file"])
def test_a_forms_long_questions_are_understood(where):
    sheet, form = Sheet().rikishi("Aoi", tp=2, fatigue=50, tp_spent=1), Sheet()
    form.tabs = {"Form Responses 1": [list(QUESTIONS), list(QUESTIONS.values())]}
    sheet.tabs |= form.tabs if where == "tab" else {}
    signup = form if where == "file" else None
    adopt(sheet, None, signup=signup)
    sheet.ready(signup=signup)
    assert sheet["Aoi"].values("balance fatigue tp") == (6, 10, 0)


def test_a_pasted_record_is_history():
    sheet = league()
    sheet.tabs["Past"] = [
        ["Tournament", "Name", "Rank", "W-L"],
        ["Nagoya 2024", "Beni", "S1e", "1-2"],
    ]
    adopt(sheet)
    assert sheet["Beni"].highest_rank == "S1e"
    sheet.sync()
    assert list(sheetsync.tables(sheet)["history"].query("Shikona == 'Beni'")["Wins"]) == [1, 3]


@pytest.mark.parametrize("name", ["aki-2017.xlsx", "aki-2019.xlsx"])
def test_a_real_basho_in_another_layout(sample, name):
    ours, theirs = (Sheet.load(sample(name)) for _ in range(2))
    by_division(other_names(with_one_line(theirs)), "Master List")
    adopt(theirs)
    assert [each for each in outcome(theirs) if each[1] != "ID"] == outcome(ours)


def test_the_command_asks_and_takes_a_correction(cli, tmp_path, monkeypatch):
    monkeypatch.setattr("sheetsync.cli.terminal.Terminal.can_ask", True)
    sheet = renamed(their_way.as_hoshitori(league()), "Rikishi", Focus="Mana")
    book = sheet.save(tmp_path / "theirs.xlsx")
    typed = [
        "Rikishi:Mana=Focsu",
        "Rikishi:Mana=Focus",
        "",
        "1",
        "n",
        "2",
        "y",
        "300",
        *[""] * 19,
        "y",
    ]
    result = cli("adopt", book, input="\n".join(typed) + "\n")
    assert result.exit_code == 0
    assert "Not read: Mana" in result.stdout
    assert "Mana = Focus" in result.stdout
    sheetsync.plan_sync(book).write()
    assert Sheet.load(book)["Beni"].row["Mana"] == 4
    assert Sheet.load(book)["Beni"].kensho == 300 + 3000


def test_with_nobody_to_ask_it_names_the_option(cli, tmp_path):
    book = other_names(league()).save(tmp_path / "theirs.xlsx")
    before = book.read_bytes()
    refused, shown = cli("adopt", book, "--yes"), cli("adopt", book, "--dry-run")
    assert (refused.exit_code, shown.exit_code, book.read_bytes()) == (2, 0, before)
    assert "--counted none" in refused.stderr
    assert "POW = Power" in shown.stdout
    assert cli("adopt", book, "--yes", "--counted", "none").exit_code == 0


@pytest.mark.parametrize("layout", [other_names, with_one_line, by_division, lambda sheet: sheet])
def test_undo_takes_the_moving_in_back(layout):
    def filled(sheet):
        rows = ((name, row) for name in before.tabs for row in sheet.rows(name))
        return [
            (name, {key: each for key, each in row.items() if each and key not in ("ID", "Note")})
            for name, row in rows
            if row.get("Setting") != "Format"
        ]

    sheet = relay(league(), "Matches", lambda row: {**row, "Basho": ""})
    sheet = layout(relay(sheet, "Rikishi", lambda row: {**row, "TP Spent": ""}))
    before = sheet.copy()
    assert adopt(sheet, BASHO, rates={"Kensho per kinboshi": 7}).changes
    [warning] = warnings_of(sheet.undo())
    assert "Move in again before any sync" in warning
    assert filled(sheet) == filled(before)
    assert sheet.rows("History") == sheet.rows("Sheetsync Mapping") == []
    for each in (sheet, before):
        adopt(each)
    assert outcome(sheet) == outcome(before)


@pytest.mark.parametrize("has_gone_on", [False, True])
def test_the_current_basho_takes_its_ranks_from_the_roster(has_gone_on):
    sheet = Sheet().rikishi("Aoi", "M1w").rikishi("Beni", "M1e").record("Aoi", "o")
    sheet.bout(2, "Aoi", "Beni")
    if has_gone_on:
        sheet.setting("Basho", "Kyushu 2024")
    plan = adopt(sheet, BASHO)
    ranks = {row["Shikona"]: row["Rank"] for row in sheet.rows("History") if row["Rank"]}
    assert ranks == ({} if has_gone_on else {"Beni": "M1e", "Aoi": "M1w"})
    assert has_gone_on != any("roster's ranks" in each.message for each in plan.problems)
    assert has_gone_on or len(sheetsync.plan_banzuke(sheet).draft) == 2


def test_undo_calls_it_the_move_in(tmp_path):
    sheet = league()
    adopt(sheet)
    notes = sheetsync.plan_undo(sheet.save(tmp_path / "league.xlsx")).notes
    assert f"Takes back run 1, the move-in of {BASHO}." in notes
