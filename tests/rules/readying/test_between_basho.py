"""Ranks and events, as `ready` applies them."""

import pytest

import sheetsync
from tests.support.sheet import Sheet, warnings_of

NEXT = "Kyushu 2024"


def after(*events, rank="M1e", sheet=None, **values):
    """Aoi after these events, and why any was left out."""
    sheet = (sheet or Sheet()).rikishi("Aoi", rank, **values)
    for event in events:
        sheet.event("Aoi", *event)
    plan = sheet.ready()
    assert sheetsync.plan_ready(sheet, sheet.basho).is_empty
    [row] = [
        row
        for row in sheet.rows("Rikishi")
        if "Aoi" in (row["Shikona"], *row.get("Former Shikona", "").split(", "))
    ]
    return sheet[row["Shikona"]], " ".join(
        each for each in warnings_of(plan) if "no banzuke" not in each
    )


@pytest.mark.parametrize(
    ("old", "highest", "held", "new", "momentum", "new_highest"),
    [
        ("Sd1e", "", 1, "Ms9e", 3, "Ms9e"),
        ("Sd1e", "Ms9e", 1, "Ms20e", 1, "Ms9e"),
        ("Ms1e", "", 1, "J9e", 3, "J9e"),
        ("Ms1e", "J9e", 1, "J1e", 2, "J1e"),
        ("J1e", "", 3, "M16e", 4, "M16e"),
        ("J1e", "M3e", 1, "M16e", 2, "M3e"),
        ("J1e", "M3e", 3, "M16e", 3, "M3e"),
        ("M1e", "", 1, "K1e", 1, "K1e"),
        ("S1e", "", 0, "S1w", 2, "S1e"),
        ("S1e", "", 1, "O2e", 4, "O2e"),
        ("S1e", "O1e", 1, "O2e", 2, "O1e"),
        ("O1e", "", 3, "Y1w", 4, "Y1w"),
        ("O1e", "", 1, "O1w", 1, "O1e"),
        ("M16e", "", 0, "J2e", 0, "M16e"),
    ],
)
def test_a_new_rank_and_its_momentum(old, highest, held, new, momentum, new_highest):
    sheet = Sheet()
    sheet.place("Aoi", new)
    aoi, warnings = after(sheet=sheet, rank=old, highest_rank=highest, momentum=held)
    assert (aoi.values("rank momentum highest_rank"), warnings) == (
        (new, momentum, new_highest),
        "",
    )


def test_a_demotion_caps_the_base_die():
    sheet = Sheet()
    sheet.place("Aoi", "J1e")
    assert after(sheet=sheet, basho_completed=20)[0].base_die == 24


def test_a_rank_typed_into_the_roster_earns_its_momentum_too(small):
    small.edit("Beni", rank="J1e")
    small.sync()
    small.edit("Beni", rank="M16w")
    small.basho = NEXT
    small.ready()
    assert small["Beni"].values("momentum highest_rank") == (4, "M16w")


def test_faults_in_the_banzuke_are_flagged():
    sheet = (
        Sheet().rikishi("Aoi").rikishi("Beni").rikishi("Chiyo").rikishi("Dai", "", status="Retired")
    )
    for shikona, rank in (("Aoi", "M1e"), ("Beni", "M1e"), ("", "M2e"), ("Dai", "M3e")):
        sheet.place(shikona, rank)
    assert warnings_of(sheetsync.plan_ready(sheet, sheet.basho)) == [
        "Banzuke: Active, but not on the Aki 2024 banzuke: Chiyo. The old rank stays.",
        "Banzuke B3: M1e is given twice, here and at B2.",
        "Banzuke B5: Dai has retired, so is given no rank. To bring them back, set their Status "
        "in the roster.",
    ]
    sheet.place("Aoi", "M9e")
    assert sheet.errors(basho=sheet.basho) == ["Banzuke C6: Aoi is ranked twice, here and at B2."]


def test_banzukegai_a_proposed_intai_and_a_return():
    sheet = Sheet(days=1).rikishi("Aoi", "J3e", kyujo_streak=2).rikishi("Beni")
    sheet.place("Beni", "M1e")
    assert warnings_of(sheet.ready()) == []
    assert sheet["Aoi"].values("status rank highest_rank") == ("Banzukegai", 0, "J3e")
    sheet.record("Beni", "o").sync()

    sheet.basho = NEXT
    sheet.place("Beni", "M1e")
    assert "call for auto-intai: Aoi" in warnings_of(sheet.ready())[0]
    assert sheet["Aoi"].status == "Banzukegai"
    sheet.place("Aoi", "Sd9w")
    sheet.sign_up("Aoi")
    assert "auto-intai: Aoi (though signed up again)" in warnings_of(sheet.ready())[0]
    sheet.record("Aoi", "x").sync()
    assert sheet["Aoi"].values("status rank kyujo_streak") == ("Active", "Sd9w", 0)


@pytest.mark.parametrize(
    ("event", "count", "kensho", "left"),
    [
        ("Shikona change", 0, 24_999, 22_499),
        ("Shikona change", 0, 30_009, 27_009),
        ("Shikona change", 0, 2_000, 0),
        ("Shikona change", 0, -50, -50),
        ("Shikona change", 1, 20_000, 15_000),
        ("Shikona change", 4, 30_000, 24_000),
        ("Heya transfer", 0, 9_000, 8_100),
        ("Heya transfer", 0, 20_000, 19_000),
        ("Heya transfer", 1, 20_000, 16_000),
        ("Heya transfer", 1, 30_000, 25_000),
    ],
)
def test_fees(event, count, kensho, left):
    counter = event.lower().replace(" ", "_") + "s"
    aoi, warnings = after((event, "Inazuma"), kensho=kensho, **{counter: count})
    assert (aoi.values(f"kensho {counter}"), warnings) == ((left, count + 1), "")
    assert "Inazuma" in aoi.values("shikona heya")


def test_events_go_in_row_order():
    events = [("Reward", "Kensho 10,000"), ("Heya transfer", "Inazuma")]
    assert (after(*events)[0].kensho, after(*events[::-1])[0].kensho) == (9000, 10_000)


@pytest.mark.parametrize(
    ("highest", "prizes", "shikona"),
    [("M1e", "", "Aoi"), ("O1e", "", "One"), ("M1e", "Yusho", "One"), ("Y1e", "Yusho", "Two")],
)
def test_free_shikona_changes_are_earned(highest, prizes, shikona):
    sheet = Sheet()
    sheet.add("History", basho="Haru 2020", shikona="Aoi", rank="M4e", prizes=prizes)
    changes = (("Free shikona change", name) for name in ("One", "Two", "Three"))
    aoi, warnings = after(*changes, sheet=sheet, highest_rank=highest, kensho=9000)
    assert aoi.values("shikona kensho shikona_changes") == (shikona, 9000, 0)
    assert "free changes" in warnings


def test_one_free_transfer():
    aoi, warnings = after(("Free heya transfer", "One"), ("Free heya transfer", "Two"), kensho=900)
    assert (aoi.values("heya kensho heya_transfers"), "has had the one" in warnings) == (
        ("One", 900, 0),
        True,
    )


def test_a_rename_breaks_no_history(small):
    small.sync()
    small.basho = NEXT
    small.event("Aoi", "Shikona change", "Aoiryū")
    small.place("Aoiryu", "K1e")
    small.place("Beni", "M2e")
    small.ready()
    small.record("Aoi", "o").record("Aoiryū", "oo", 2).record("Beni", "xxx").sync()
    assert [(row["ID"], row["Shikona"]) for row in small.rows("History")[::2]] == [
        ("R001", "Aoi"),
        ("R001", "Aoiryū"),
    ]
    assert small.plan(basho="Aki 2024").changes == ()
    assert sheetsync.why(small, "Aoi", "Kensho").changes[0].old == 1000


STRONG = {"power": 8, "balance": 5, "footwork": 8, "technique": 4}


@pytest.mark.parametrize(
    ("codes", "values", "specs", "kensho", "refusal"),
    [
        (["Yorikiri"], {}, "Y1", 17_000, ""),
        (["N2"], {}, "N2", 17_000, ""),
        (["Y1", "K3", "O4"], {"rank": "Y1e"}, "Y1, K3, O4", 2000, ""),
        (["Y1", "K3", "O4", "N2"], {"rank": "Y1e"}, "Y1, K3, O4", 2000, "three specs"),
        (["Y1", "K3", "O4"], {"rank": "O1e"}, "Y1, K3", 11_000, "a rank of Yokozuna"),
        (["Y1", "K3"], {"rank": "S1e"}, "Y1", 17_000, "a rank of Ozeki"),
        (["Y1"], {"rank": "J1e"}, 0, 20_000, "a rank of Makuuchi"),
        (["Y1", "Y4"], {"rank": "O1e"}, "Y1", 17_000, "same stance"),
        (["Y2"], {}, 0, 20_000, "8 and 5 in Power and Technique, not 8 and 4"),
        (["Y1"], {"power": 7}, 0, 20_000, "not 7 and 5"),
        (["Y1"], {"kensho": 2999}, 0, 2999, "costs 3,000"),
    ],
)
def test_specs(codes, values, specs, kensho, refusal):
    aoi, warnings = after(
        *(("Spec", code) for code in codes), **{"kensho": 20_000, **STRONG, **values}
    )
    assert aoi.values("specs kensho") == (specs, kensho)
    assert refusal in warnings
    assert bool(refusal) == bool(warnings)


@pytest.mark.parametrize(
    ("values", "usable"),
    [
        ({}, " Y1 K3"),
        ({"rank": "S1e"}, " Y1"),
        ({"rank": "J1e"}, ""),
        ({"injuries": "Balance 1"}, " K3"),
    ],
)
def test_a_demotion_or_an_injury_suspends_a_spec(values, usable):
    values = {"rank": "O1e", **values}
    sheet = Sheet().rikishi("Aoi", specs="Y1, K3", **STRONG, **values)
    [message] = sheetsync.register(sheet, everyone=True)
    assert message.endswith(values["rank"] + usable)


@pytest.mark.parametrize(
    ("rank", "held", "gains"),
    [
        ("M1e", 0, (8, 0, 0)),
        ("J1e", 1, (0, 2, 0)),
        ("J1e", 3, (0, 3, 0)),
        ("Ms1e", 0, (0, 0, 1)),
        ("Sd1e", 0, (0, 0, 0)),
    ],
)
def test_the_oyakata_bonus(rank, held, gains):
    assert (
        after(["Oyakata bonus"], rank=rank, momentum=held)[0].values("focus momentum tp") == gains
    )


def test_one_oyakata_bonus_per_heya_and_division_and_never_twice_running():
    sheet = Sheet().rikishi("Aoi", heya="A").rikishi("Beni", heya="A").rikishi("Chiyo", heya="B")
    focus = []
    for basho in ("Aki 2024", NEXT):
        sheet.basho = basho
        for shikona in ("Aoi", "Beni", "Chiyo"):
            sheet.event(shikona, "Oyakata bonus")
        sheet.ready()
        focus.append([row["Focus"] or 0 for row in sheet.rows("Rikishi")])
    assert focus == [[8, 0, 8], [8, 8, 8]]


def test_recovery_dice_before_and_during_a_basho_have_rolls_of_their_own():
    sheet = Sheet()
    sheet.roll("Aoi", "Recovery Die", "5 5 5 5")
    sheet.roll("Aoi", "Recovery Die #2", "6 6 6 6")
    events = ["Recovery Die"], ("Reward", "Recovery Die"), ("Recovery Die", 1)
    assert after(*events, sheet=sheet, fatigue=60, recovery_die=1)[0].values(
        "fatigue recovery_die"
    ) == (40, 1)
    sheet.record("Aoi", "x").sync()
    assert sheet["Aoi"].values("fatigue recovery_die") == (16, 0)


@pytest.mark.parametrize(
    ("value", "gains"),
    [
        ("Kensho 1,500, Focus 4, TP 1", (1600, 40, 1, 2)),
        ("-200 kensho; -3 FP", (-100, 35, 0, 2)),
        ("Momentum 1", (100, 38, 0, 2)),
        ("Momentum +3,TP 2", (100, 38, 2, 3)),
    ],
)
def test_rewards(value, gains):
    aoi, _ = after(("Reward", value), kensho=100, focus=38, momentum=2)
    assert aoi.values("kensho focus tp momentum") == gains


@pytest.mark.parametrize(
    ("values", "rank", "gains"),
    [
        ([4], "J1e", (1, 0)),
        (["9, 4 opponents"], "J1e", (1, 0)),
        (["9, 5 opponents"], "J1e", (2, 0)),
        (["10, 5 opponents"], "J1e", (4, 0)),
        (["14, lower"], "J1e", (4, 0)),
        (["streak 15"], "J1e", (4, 0)),
        (["15, lower"], "J1e", (4, 1)),
        (["10, mixed"], "M1e", (0, 0)),
        (["10, mixed"], "Ms1e", (4, 0)),
        (["10, 4 rikishi"], "J1e", (0, 0)),
        ([10, 10, 10], "J1e", (8, 0)),
        (["", 10, ""], "J1e", (5, 0)),
    ],
)
def test_moshi_ai(values, rank, gains):
    events = (("Moshi-ai", value) if value else ["Moshi-ai recordkeeper"] for value in values)
    assert after(*events, rank=rank)[0].values("focus momentum") == gains


def test_the_pink_mawashi_has_one_holder():
    sheet = Sheet().rikishi("Beni", honours="Amateur Yokozuna, King of the Hill")
    assert after(["King of the Hill"], sheet=sheet)[0].honours == "King of the Hill"
    assert sheet["Beni"].honours == "Amateur Yokozuna"


def newcomer(sheet, shikona="Aoi", **values):
    sheet.add("Rikishi", shikona=shikona, status="Amateur", **values)
    return sheet


@pytest.mark.parametrize(
    ("build", "line"),
    [
        ("Yotsu", "4 4 2 3 2"),
        ("Nagete", "3 4 2 2 4"),
        ("Kakete", "2 2 4 4 3"),
        ("Tokushuwaza", "4 2 3 4 2"),
        ("oshi specialist", "2 3 4 2 4"),
    ],
)
def test_the_starting_builds(build, line):
    sheet = newcomer(Sheet(), starting_build=build)
    sheet.ready()
    assert (
        " ".join(map(str, sheet["Aoi"].values("power balance footwork technique spirit"))) == line
    )


@pytest.mark.parametrize(
    ("line", "is_good"),
    [("3 3 3 3 3", True), ("7 2 2 2 2", True), ("4 3 3 3 3", False), ("5 3 3 3 1", False)],
)
def test_a_custom_line(line, is_good):
    values = dict(
        zip(("power", "balance", "footwork", "technique", "spirit"), line.split(), strict=True)
    )
    aoi, warnings = after(("Maezumo", 1), rank="", status="Amateur", **values)
    assert (aoi.focus == 4, "a starting line adds up to 15" not in warnings) == (is_good, is_good)


@pytest.mark.parametrize(
    ("wins", "dice", "gains"),
    [
        (0, "1 1 1 1", (0, 5, 0)),
        ("2-1", "10 10 10 9", (8, 6, 0)),
        (3, "40 40 40 40", (12, 7, "Amateur Yokozuna")),
    ],
)
def test_maezumo_happens_once(wins, dice, gains):
    sheet = newcomer(Sheet(), starting_build="Oshi")
    sheet.roll("Aoi", "Training Maezumo", dice)
    for basho in ("Aki 2024", NEXT):
        sheet.basho = basho
        sheet.event("Aoi", "Maezumo", wins)
        plan = sheet.ready()
        assert sheet["Aoi"].values("focus tp honours") == gains
    assert "is past maezumo" in warnings_of(plan)[-1]


def test_a_newcomer_from_maezumo_to_the_banzuke_in_one_run():
    sheet = newcomer(Sheet(), starting_build="Yotsu")
    sheet.place("Aoi", "Ms20w")
    sheet.event("Aoi", "Maezumo", 2)
    sheet.roll("Aoi", "Maezumo", result=5)
    sheet.sign_up("Aoi", training="Power 3, Spirit 2", momentum="Balance 3")
    assert warnings_of(sheet.ready()) == ["Aoi is ranked, but has no Gauntlet event."]
    sheet.event("Aoi", "Gauntlet", 7)
    plan = sheet.ready()
    assert (sheet["Aoi"].values("status gauntlet stat_line"), plan.problems) == (
        ("Active", "7 wins", "7 7 2 3 4"),
        (),
    )


@pytest.mark.parametrize(
    ("shikona", "holder"),
    [
        ("Aoi", "R001, who is Retired"),
        ("Oldname", "a former shikona of Aoi"),
        ("Makuho", "a bot's"),
    ],
)
def test_a_newcomers_shikona_that_is_taken(shikona, holder):
    sheet = Sheet().rikishi("Aoi", "", id="R001", status="Retired", former_shikona="Oldname")
    assert holder in warnings_of(newcomer(sheet, shikona, starting_build="Oshi").ready())[0]


def test_a_heya_over_its_cap():
    sheet = Sheet(heya_cap=2).rikishi("Beni", heya="Inazuma").rikishi("Chiyo", heya="Inazuma")
    aoi, warnings = after(("Heya transfer", "INAZUMA"), sheet=sheet)
    assert (aoi.heya, warnings) == ("Inazuma", "Inazuma has 3 rikishi, and the Heya cap is 2.")


@pytest.fixture
def succession():
    sheet = newcomer(
        Sheet().rikishi("Aoi", "K1e", kensho=3000, mochikyukin=2000), "Heir", starting_build="Oshi"
    )
    for number, rank in enumerate(("J1e", "M9e", "M2e", "M1e", "K1w", "S1e")):
        sheet.add("History", basho=f"Old {number}", shikona="Aoi", rank=rank)
    for code, price in {
        "T1b": 1000,
        "T1c": 1000,
        "T2c": 4000,
        **dict.fromkeys("ABCDEF", 1),
    }.items():
        sheet.add("Perks", code=code, price=price)
    sheet.event("Aoi", "Intai")
    return sheet


def test_intai_totals_a_purse_that_one_heir_inherits(succession):
    succession.ready()
    assert succession["Aoi"].values("status rank highest_rank kensho mochikyukin intai_purse") == (
        "Retired",
        0,
        "K1e",
        0,
        0,
        5000,
    )
    succession.basho = NEXT
    for heir in ("Heir", "Rival"):
        succession.event(heir, "Prestige", "Aoi")
    assert (
        "as Heir does"
        in warnings_of(newcomer(succession, "Rival", starting_build="Oshi").ready())[-1]
    )
    assert [succession[name].intai_purse for name in ("Aoi", "Heir", "Rival")] == [0, 5000, 0]


@pytest.mark.parametrize(
    ("codes", "perks", "purse", "warning"),
    [
        (["t1b", "T1c"], "T1b, T1c", 3000, ""),
        (
            ["T2b"],
            0,
            5000,
            "needs Komusubi x5 for T2b, and History has Aoi at that rank or above in 2 basho",
        ),
        (["T1a"], 0, 5000, "needs Ozeki"),
        (["T1b", "T1c", "T2c"], "T1b, T1c", 3000, "T2c costs 4,000"),
        (["T2d"], "T2d", 5000, "no price for T2d"),
        (["T1b", "T1b"], "T1b", 4000, "has T1b already"),
        ([*"ABCDEF", "T1b"], "A, B, C, D, E, F", 4994, "all six perk slots"),
        (["T3z"], 0, 5000, "which the Perks tab does not list"),
    ],
)
def test_perks(succession, codes, perks, purse, warning):
    succession.event("Heir", "Prestige", "Aoi")
    for code in codes:
        succession.event("Heir", "Perk", code)
    _no_banzuke, *warnings = warnings_of(succession.ready())
    assert succession["Heir"].values("perks intai_purse") == (perks, purse)
    assert [warning in each for each in warnings] == [True] * bool(warning)
    assert sheetsync.plan_ready(succession, succession.basho).is_empty


@pytest.mark.parametrize(
    ("event", "message"),
    [
        (("Aoi", "Spec", "Yorikirri"), 'Did you mean "Yorikiri"?'),
        (("Aoi", "Reward", "Kenshou 5"), 'Did you mean "Kensho"?'),
        (("Aoi", "Reward", "Kensho"), "a list such as"),
        (("Aoi", "Maezumo", 4), "from 0 to 3"),
        (("Aoi", "Moshi-ai", "lower"), "should be the streak"),
        (("Aoi", "Shikona change"), "is empty"),
        (("Aoi", "Prestige", "Nobody"), "one retired rikishi"),
        (("Inazma", "Heya bonus", "Power"), 'Did you mean "Inazuma"?'),
    ],
)
def test_an_event_that_cannot_be_read_is_an_error(event, message):
    sheet = Sheet().rikishi("Aoi", heya="Inazuma")
    sheet.event(*event)
    error, _no_banzuke = sheetsync.plan_ready(sheet, sheet.basho).problems
    assert (error.level, error.tab, message in error.message) == ("error", "Events", True)
