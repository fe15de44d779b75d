"""Single wins, through `mahjong-hand`. Payments are to East, South, West and North."""

import json

import pytest

from sheetsync.mahjong import bloodshed, pond
from sheetsync.mahjong.faults import ImpossibleError
from sheetsync.mahjong.hand_list import score_list
from sheetsync.mahjong.modes import MODES
from sheetsync.mahjong.tiles import read_hand
from sheetsync.mahjong.wins import net
from sheetsync.workbook.tabs import mahjong as tab

PLAIN = "234678m123567p99p"
PINFU = "123567m345p23499s"  # On 1m or 7m, with no other yaku.
TSUMO = {"by": "tsumo", "from": None}


def entry(mode, hand, tile=None, **more):
    """South wins off West, on the hand's first tile, unless told otherwise."""
    tile = tile or hand[0] + next(each for each in hand if each.isalpha())
    usual = {"by": "ron", "winner": "S", "from": "W"}
    return {"mode": mode, "hand": hand, "win_tile": tile, **usual, **more}


def scored(*args, **more):
    [result] = score_list(json.dumps([entry(*args, **more)]).encode())
    return result


@pytest.mark.parametrize(
    ("hand", "han", "yaku"),
    [
        (PLAIN, 1, {"Plain Win": 1}),
        ("12345656788999p", 3, {"Full Flush": 3}),
        ("111444m333666p77p", 2, {"All Triplets": 2}),
        ("11122233355577s", 4, {"Pure All Triplets": 4}),  # Not three runs.
        ("112233m445566p88p", 3, {"Seven Pairs": 3}),  # Not four runs.
        ("11224455778899m", 5, {"Pure Seven Pairs": 5}),
        ("111123m789999p99m", 5, {"Terminals in All Sets": 3, "Root": 2}),
        ("123123789789m11m", 6, {"Pure Seven Pairs with One Duplicate": 6}),
        ("12312378999m pon 111s", 3, {"Terminals in All Sets": 3}),
        ("11123123789m pon 999m", 6, {"Pure Terminals in All Sets": 5, "Root": 2}),
        ("33m pon 111m pon 444m pon 666p pon 777p", 3, {"Single Wait": 3}),
        ("33m pon 111m pon 444m pon 666m ankan 7777m", 6, {"Pure Single Wait": 5, "Root": 1}),
        ("22m pon 555m pon 888m pon 222s pon 555s", 4, {"2/5/8 Triplets": 4}),
        ("3333m5555p668899p", 5, {"Seven Pairs with One Duplicate": 4, "Root": 1}),
        ("333355557777m11p", 6, {"Seven Pairs with One Duplicate": 4, "Root": 2}),
        ("11p kan 2222p kan 3333p kan 4444p ankan 5555p", 6, {"Four Quads": 6}),
        ("234m456789p11p pon 333m", 2, {"Plain Win": 1, "Root": 1}),
    ],
)
def test_bloodshed_takes_the_best_base_yaku_and_adds_roots(hand, han, yaku):
    result = scored("bloodshed", hand)
    assert (result.value.han, dict(result.value.yaku)) == (han, yaku)
    assert net(result.payments) == (0, 500 * 2**han, -500 * 2**han, 0)


@pytest.mark.parametrize(
    ("more", "han", "payments"),
    [
        (TSUMO, 1, (-2000, 6000, -2000, -2000)),
        (TSUMO | {"out": ["E", "N"]}, 1, (0, 2000, -2000, 0)),
        ({"flags": ["kan-discard", "last-tile"]}, 3, (0, 4000, -4000, 0)),
        ({"flags": ["robbed-kan"]}, 2, (0, 2000, -2000, 0)),
        (TSUMO | {"flags": ["earth"]}, 6, (-33000, 99000, -33000, -33000)),
        (TSUMO | {"flags": ["heaven"], "winner": "E"}, 6, (99000, -33000, -33000, -33000)),
    ],
)
def test_bloodshed_bonuses_and_payers(more, han, payments):
    result = scored("bloodshed", PLAIN, **more)
    assert (result.value.han, net(result.payments)) == (han, payments)


@pytest.mark.parametrize(
    ("hand", "han"),
    [
        ("234678m123567p9p", 1),
        ("111444m333p7788p", 2),
        ("111444m333p5556p", 2),  # 6p makes All Triplets; 4p and 7p do not.
        ("34m456789p11p pon 555m", 2),  # 5m makes a root; 2m does not.
        ("111m2244p557799p", 4),
    ],
)
def test_a_ready_hand_is_worth_its_best_wait(hand, han):
    assert bloodshed.waiting_han(read_hand(hand)) == han


@pytest.mark.parametrize("hand", ["13m456789p11p ankan 2222m", "147m258p1245789m"])
def test_a_hand_with_no_wait_but_a_fifth_copy_is_not_ready(hand):
    with pytest.raises(ImpossibleError, match="is not ready"):
        bloodshed.waiting_han(read_hand(hand))


@pytest.mark.parametrize(
    "typed",
    [
        "123m406p11z pon 777z ankan 9999s",
        "123M406P11Zpon777zankan9999s",
        "1m 2m 3m 4p 0p 6p 1z 1z pon 7z 7z 7z ankan 9s 9s 9s 9s",
        "[Pon: 777z] (closed kan 9999s) 1-2-3m | 406p / EE",
        "123 man, 46 pinzu, red 5p, East, East, pung chun chun chun, concealed kong 9999 sou",
        "123m 406p east wind ton pon red dragon red red ankan 9999s",
        "\uff11\uff12\uff13\uff4d\u3000406p11z pon 777z ankan 9999s",
        "🀇🀈🀉🀜0p🀞🀀🀀 pon 🀄\ufe0f🀄🀄 ankan 🀘🀘🀘🀘",
    ],
)
def test_tiles_as_people_type_them(typed):
    hand = read_hand(typed)
    assert str(hand) == "123m406p11z pon 777z ankan 9999s"


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        *((each, "cannot be read") for each in ("123", "m123", "5 south", "123, E", "8z", "news")),
        ("555m pon", "go after the word"),
        ("pon 5555m", "5555m is not a valid pon"),
        ("chi 123456m", "123456m is not a valid chi"),
        ("kan 555m 123p", "is not a valid kan"),
    ],
)
def test_tiles_that_could_mean_anything_are_not_guessed(typed, message):
    with pytest.raises(ImpossibleError, match=message):
        read_hand(typed)


THREE = {"dora": "567z"}
RIICHI = {"flags": ["riichi"]}


@pytest.mark.parametrize(
    ("mode", "hand", "more", "han", "payments"),
    [
        ("riichi", PINFU, {}, 1, (0, 1000, -1000, 0)),
        ("Open Hand", PINFU, {"winner": "E", "honba": 2}, 1, (2100, 0, -2100, 0)),
        ("casual", PINFU, TSUMO | {"honba": 1}, 2, (-800, 1800, -500, -500)),
        ("riichi", PINFU, RIICHI | {"dora": "8s"}, 4, (0, 7700, -7700, 0)),  # Not rounded up.
        ("riichi", PINFU, {"dora": "88s"}, 5, (0, 8000, -8000, 0)),
        ("riichi", PINFU, RIICHI | {"dora": "1z", "ura_dora": "9m"}, 3, (0, 3900, -3900, 0)),
        ("riichi", "123067m340p23499s", {}, 3, (0, 3900, -3900, 0)),
        ("riichi", PINFU, {"flags": ["last-tile"]}, 2, (0, 2000, -2000, 0)),
        ("riichi", PINFU, {"flags": ["kan-discard"]}, 1, (0, 1000, -1000, 0)),
        ("riichi", PINFU, {"flags": ["chankan"]}, 2, (0, 2000, -2000, 0)),
        ("riichi", PINFU, {"flags": "double riichi, ippatsu"}, 4, (0, 7700, -7700, 0)),
        ("riichi", PINFU, TSUMO | {"flags": ["earth"]}, 13, (-16000, 32000, -8000, -8000)),
        ("riichi", "234m55p678s chi 345s pon 222p", {}, 1, (0, 1000, -1000, 0)),
        ("riichi", "123m55p678s345s pon 222z", {"round": "S"}, 2, (0, 2000, -2000, 0)),
        # 20 + 2 for tsumo + 32 for the ankan is 60 fu.
        (
            "riichi",
            "123m55p678s chi 345s ankan 9999p",
            TSUMO | {"flags": ["after-kan"]},
            1,
            (-1000, 2000, -500, -500),
        ),
        ("riichi", "19m19p19s12345677z", {}, 13, (0, 32000, -32000, 0)),
        ("riichi", "119m19p19s1234567z", {"pond": "Azure 18"}, 26, (0, 64000, -64000, 0)),
        ("doradorara", PINFU, {"dora": "8888s9m"}, 10, (0, 16000, -16000, 0)),
        ("doradorara", "11z123m456p789s pon 555z", {"dora": "447z"}, 8, (0, 16000, -16000, 0)),
        ("wareme", PINFU, THREE | {"wareme": "S", "honba": 1}, 1, (0, 2300, -2300, 0)),
        ("wareme", PINFU, THREE | {"wareme": "N"}, 1, (0, 1000, -1000, 0)),
        ("wareme", PINFU, THREE | TSUMO | {"wareme": "W"}, 2, (-700, 1900, -800, -400)),
        ("asura", PINFU, TSUMO | {"out": ["W"]}, 2, (-700, 1100, 0, -400)),
        ("asura", PINFU, {"out": ["E", "N"]}, 1, (0, 1000, -1000, 0)),
        ("riichi", PINFU, {"pond": "hhxh dddxdd h"}, 4, (0, 7700, -7700, 0)),
        ("riichi", PINFU, {"pond": "Crimson 12"}, 13, (0, 32000, -32000, 0)),
    ],
)
def test_riichi_and_its_modes(mode, hand, more, han, payments):
    result = scored(mode, hand, **more)
    assert (result.error or result.value.han, net(result.payments)) == (han, payments)


def test_a_bonus_goes_on_top_of_the_best_reading():
    """Riichi, tsumo and three concealed triplets are 4 han 40 fu; as runs, 4 han 20 fu."""
    result = scored("riichi", "222333444m567p99s", "7p", **TSUMO, **RIICHI, pond="Azure 6")
    assert (result.value.han, result.value.fu, net(result.payments)[1]) == (6, 40, 12000)


@pytest.mark.parametrize(
    ("letter", "steps"),
    [
        ("h", {2: 0, 3: 1, 5: 1, 6: 2, 8: 2, 9: 3, 11: 3, 12: 5, 17: 5, 18: 12}),
        ("d", {2: 0, 3: 1, 4: 1, 5: 2, 6: 2, 7: 3, 8: 3, 9: 5, 11: 5, 12: 12}),
    ],
)
def test_each_step_of_azure_and_crimson(letter, steps):
    def han(run):
        return sum(each.han for each in pond.bonuses(pond.read_pond(letter * run)))

    assert {run: han(run) for run in steps} == steps


def test_only_the_longest_run_of_each_kind_counts():
    assert pond.read_pond("hhh d hhxxhh dd") == (4, 2)


@pytest.mark.parametrize(
    ("mode", "hand", "more", "error"),
    [
        ("bloodshed", "234678m123567p89p", {}, "no winning hand"),
        ("riichi", "234678m123567p19s", {}, "no winning hand"),
        ("riichi", "3333m5555p668899p", {}, "no winning hand"),
        ("bloodshed", "234678m123567p9p", {}, "has 13 tiles"),
        ("bloodshed", "22m345678p234s pon 222m", {}, "5 of 2m"),
        ("bloodshed", PLAIN, {"win_tile": "1m"}, "not among the concealed"),
        ("bloodshed", PLAIN, {"void": "p"}, "void suit"),
        ("bloodshed", PINFU, {}, "all three suits"),
        ("bloodshed", "234678m123567m11z", {}, "no honors"),
        ("bloodshed", "234678m567p99p", {"melds": ["chi 123p"]}, "no chi"),
        ("bloodshed", "234678m567p99p", {"melds": ["111p"]}, "should begin with"),
        ("bloodshed", "234678m567p99p pon 123p", {}, "is not a valid pon"),
        ("riichi", "234678m567p99p chi 123z", {}, "is not a valid chi"),
        ("bloodshed", PLAIN, {"out": ["S"]}, "South has won already"),
        ("asura", PINFU, {"out": ["W"]}, "West has won already"),
        ("bloodshed", PLAIN, TSUMO | {"out": "E,W,N"}, "round is over"),
        ("bloodshed", PLAIN, {"from": "S"}, "own discard"),
        ("bloodshed", PLAIN, {"from": None}, 'needs "from"'),
        ("bloodshed", PLAIN, RIICHI, "has no riichi"),
        ("bloodshed", PLAIN, {"dora": "1m"}, "has no dora"),
        ("bloodshed", PLAIN, {"flags": ["after-kan"]}, "only with a tsumo"),
        ("bloodshed", PLAIN, TSUMO | {"flags": ["after-kan"]}, "needs a kan"),
        ("bloodshed", PLAIN, TSUMO | {"flags": ["kan-discard"]}, "only with a ron"),
        ("bloodshed", PLAIN, TSUMO | {"flags": ["heaven"]}, "only for the dealer"),
        ("bloodshed", PLAIN, TSUMO | {"flags": ["earth"], "winner": "E"}, "not for the dealer"),
        ("bloodshed", "234678m567p99p pon 111p", TSUMO | {"flags": ["earth"]}, "before any call"),
        ("bloodshed", PLAIN, {"flags": ["robbed-kan"], "win_tile": "9p"}, "all four of 9p"),
        ("bloodshed", PLAIN, {"flags": ["robbed-kan", "kan-discard"]}, "No win is both"),
        ("bloodshed", PLAIN, {"flags": ["last-tle"]}, 'Did you mean "last-tile"'),
        ("riichi", "123567m345p99s chi 234s", {"dora": "8s", "pond": "Azure 9"}, "no yaku"),
        ("riichi", "123567m345p99s chi 234s", RIICHI, "no meld but an ankan"),
        ("riichi", PINFU, {"flags": ["ippatsu"]}, "only with riichi"),
        ("riichi", PINFU, {"dora": "1z", "ura_dora": "1z"}, "only for a winner in riichi"),
        ("riichi", PINFU, {"flags": "riichi ippatsu kan-discard"}, "No win is both"),
        ("riichi", PINFU, {"win_tile": "0m"}, "put 0m in the hand"),
        ("riichi", PINFU, {"dora": "999s"}, "5 of 9s"),
        ("riichi", PINFU, {"out": ["E"]}, "nobody is out"),
        ("riichi", PINFU, {"wareme": "E"}, "no wareme"),
        ("asura", PINFU, {"honba": 1}, "no honba"),
        ("doradorara", PINFU, {"dora": "12z"}, "3 to 5 dora indicators, not 2"),
        ("wareme", PINFU, {"dora": "123456z"}, "3 to 5 dora indicators, not 6"),
        ("Path of Trial", PINFU, {}, "No rules are known"),
        ("bloodshd", PLAIN, {}, 'Did you mean "Bloodshed"'),
        ("riichi", "123567m345p23488z", {}, "cannot be read as tiles"),
        ("riichi", PINFU, {"flag": ["riichi"]}, 'Did you mean "flags"'),
        ("riichi", PINFU, {"honba": -1}, "honba"),
        ("riichi", PINFU, {"winner": "X"}, "should be E, S, W or N"),
        ("riichi", PINFU, {"winner": None}, "winner"),
    ],
)
def test_what_cannot_have_won_says_why(mode, hand, more, error):
    assert error in scored(mode, hand, **more).error


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_from_windows_with_bad_hands_among_good(cli, tmp_path, encoding):
    good = entry("riichi", PINFU, name="Zoë's hand")
    text = json.dumps([good, 7, None, {}, good | {"hand": 5}, good], indent=1, ensure_ascii=False)
    (path := tmp_path / "hands.json").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    result = cli("mahjong-hand", path, "--json")
    first, *bad, last = json.loads(result.stdout)
    assert (result.exit_code, [sorted(each) for each in bad]) == (0, [["error", "name"]] * 4)
    assert first == last
    assert first == {
        "name": "Zoë's hand",
        "han": 1,
        "fu": 30,
        "yaku": {"Pinfu": 1},
        "payments": {"E": 0, "S": 1000, "W": -1000, "N": 0},
    }
    assert "West pays South 1,000" in cli("mahjong-hand", path).stdout


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "cannot be read"),
        (b"", "is not JSON"),
        (b'[\n{"mode": riichi}]', "line 2, column 10"),
        (b"PK\x03\x04\xff\x81", "is not JSON"),
        (b"12", "should hold a list"),
        (b"[" * 100_000, "too deep"),
    ],
    ids=["missing", "empty", "unquoted", "binary", "number", "nested"],
)
def test_a_file_that_is_no_list_gets_a_plain_message(cli, tmp_path, content, message):
    if content is not None:
        (tmp_path / "hands.json").write_bytes(content)
    result = cli("mahjong-hand", tmp_path / "hands.json")
    assert result.exit_code == 3
    assert message in result.stderr


def test_the_dropdown_has_every_mode():
    assert tab.MODE.choices == tuple(mode.name for mode in MODES)


def test_the_shared_cases(cli, shared):
    path = shared / "mahjong" / "cases.json"
    cases = json.loads(path.read_bytes())
    results = json.loads(cli("mahjong-hand", path, "--json").stdout)
    assert cases
    for case, result in zip(cases, results, strict=True):
        if "error" in case["expect"]:
            assert "error" in result, case["name"]
        else:
            assert {key: result.get(key) for key in case["expect"]} == case["expect"], case["name"]
