"""How each line of text from Discord is read."""

import csv
import io
import json
import random

import pytest

from sheetsync.league.directory import Directory
from sheetsync.league.rikishi import Rikishi
from sheetsync.workbook.pasted.messages import BrokenExportError, lines_of
from sheetsync.workbook.pasted.reading import read_paste
from sheetsync.workbook.pasted.wording import USUAL, match_record
from sheetsync.workbook.values import cells

NAMES = {
    "A": "Aoi",
    "B": "Beni",
    "C": "Chiyo no Umi",
    "D": "Daigō",
    "E": "大鵬",
    "F": "Stand by Me",
}
ROSTER = [Rikishi(f"R{key}", name, player=f"p{key}#12") for key, name in NAMES.items()]
LINE = "Aoi defeats Beni by Yorikiri in 3 rounds"
READ = ("RA", "RB", None, {"kimarite": "Y1", "rounds": 3})


def read(text, wording=USUAL):
    return read_paste(text, wording, Directory(ROSTER), ROSTER)


def results(text, wording=USUAL):
    lines = read(text, wording)
    assert [each.remark for each in lines if each.kind == "unreadable"] == []
    found = (each.result for each in lines if each.result)
    return [(r.winner, *(set(r.pair) - {r.winner}), r.day, r.values) for r in found]


@pytest.mark.parametrize(
    "text",
    [
        "**Aoi** defeats __Beni__ by *Yorikiri* in `3` rounds!",
        "> ### 🏆 ||Aoi|| defeats Beni by Y1 in 3 rounds. :tada:",
        "- <:win:1234> @Aoi defeats @Beni by yorikiri (Y1) in three round(s) (edited)",
        "[6:30 PM]APP RTY Bot: AOI  defeats\u00a0beni\u200b by Yori-kiri in 3 rounds",
        f"RTY Bot — Today at 6:30 PM {LINE}",
        f"12. {LINE} - what a bout",
        f"Makuuchi | {LINE} (4-1) <t:1725800000:R> https://example.com/a?b",
        "M3e Aoi (4-1) defeats Beni [East Ozeki] by a Yorikiri in 3 rounds",
        "@pA defeats @pB#12 by Y1 in 3 rounds",
        "@someone (Aoi) defeats Beni :crown: by Y1 in ３ rounds",  # noqa: RUF001
        "~~Beni~~ Aoi defeats ~~Aoi~~ Beni by Y1 in 3 rounds",
        "[Aoi](https://example.com/aoi) defeats Beni by Y1 in 3 rounds",
        "Aoi defeats Beni\nby Yorikiri\nin 3 rounds",
        f"#14 {LINE}. Day 4 starts tomorrow",
        f"{LINE}! That forces a playoff",
    ],
)
def test_decoration_changes_nothing(text):
    assert results(text) == [READ]


@pytest.mark.parametrize(
    ("text", "wording", "expected"),
    [
        (f"Day 4: {LINE}", USUAL, ("RA", "RB", 4, READ[3])),
        (f"Day 4 {LINE}", USUAL, ("RA", "RB", 4, READ[3])),
        (f"{LINE} on day 4.", USUAL, ("RA", "RB", 4, READ[3])),
        (f"{LINE} (Playoff)", USUAL, ("RA", "RB", 0, READ[3])),
        ("Aoi defeats Beni by fusensho", USUAL, ("RA", "RB", None, {"kimarite": "F"})),
        (
            "Stand by Me defeats chiyonoumi by Y1 in 1 round",
            USUAL,
            ("RF", "RC", None, {"kimarite": "Y1", "rounds": 1}),
        ),
        ("D2 Daigo > Aoi", "D{day} {winner} > {loser}", ("RD", "RA", 2, {})),
        ("Aoi beats Beni (fusen)", "{winner} beats {loser}", ("RA", "RB", None, {"kimarite": "F"})),
        ("Beni ⚔️ Aoi: Aoi wins", "{East} :swords: {West}: {Winner} wins", ("RA", "RB", None, {})),
        ("大鵬がAoiに勝ち", "{winner}が{loser}に勝ち", ("RE", "RA", None, {})),
        (
            "Aoi wins by forfeit over Beni",
            USUAL + " OR {winner} wins by forfeit over {loser}",
            ("RA", "RB", None, {"kimarite": "F"}),
        ),
        (
            "Winner\nAoi\nLoser\nBeni\nFinish\nOshidashi",
            "Winner: {winner} Loser: {loser} Finish: {kimarite}",
            ("RA", "RB", None, {"kimarite": "O4"}),
        ),
        (
            "Aoi d. Beni | hurt: Power 1, Spirit 2 | dice: 0 | mic: @Daigo and @pC",
            "{winner} d. {loser} | hurt: {loser_injuries} | dice: {East Focus Dice} | mic: "
            "{commentators}",
            (
                *("RA", "RB", None),
                {
                    "loser injuries": "Power 1, Spirit 2",
                    "east focus dice": 0,
                    "commentators": "Daigō, Chiyo no Umi",
                },
            ),
        ),
        ("Aoi, now on 3 wins, tops Beni", "{winner}, {any}, tops {loser}", ("RA", "RB", None, {})),
    ],
)
def test_other_wordings(text, wording, expected):
    assert results(text, wording) == [expected]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Aoi defeats Benni by Y1 in 3 rounds", 'Did you mean "Beni"?'),
        ("Umi defeats Yama by Y1 in 3 rounds", '"Umi" is not a shikona'),
        ("Aoi defeats Beni by Y1 in many rounds", '{rounds} is "many"'),
        ("Aoi defeats Beni by Yorikiri", "does not fit"),
        ("Aoi beat Beni, yorikiri", "does not fit"),
        ("Aoi defaets Benii by yorikiri in 3 rounds", "does not fit"),
        ("Umi beat Yama by yorikiri", "does not fit"),
        ("Aoi defeats Aoi by Y1 in 3 rounds", "twice"),
        (f"I bet {LINE}", '"I bet Aoi" is not a shikona'),
        (f"{LINE} in my dreams", "does not fit"),
        (f"Prediction: {LINE}", '"prediction"'),
        (f"{LINE} (spar)", '"spar"'),
        (f"{LINE}??", "question"),
    ],
)
def test_what_looks_like_a_result_says_why_it_is_none(text, why):
    [line] = read(text)
    assert (line.kind, why in line.remark) == ("unreadable", True), line.remark


def test_every_line_of_a_copy_is_accounted_for():
    text = (
        f"RTY Bot\nAPP\n — Yesterday at 6:30 PM\n**Day 2**\n{LINE}\n\n[6:31 PM]\n~~{LINE}~~\n"
        "@RTY Bot\nAoi defeats Beni by Yori…\nKenji — 9/8/2024 18:32\ngg Aoi, Beni is next"
    )
    lines = read(text)
    assert [(each.line.number, each.kind) for each in lines if each.kind != "chatter"] == [
        *((3, "header"), (4, "day"), (5, "result"), (7, "header"), (11, "header")),
    ]
    assert (len(lines), lines[4].heading) == (11, 2)
    posts = [lines[at].line.post for at in (4, 6, 10)]
    assert [(each.author, each.is_bot, each.when) for each in posts] == [
        ("RTY Bot", True, "Yesterday at 6:30 PM"),
        ("RTY Bot", True, "6:31 PM"),
        ("Kenji", False, "9/8/2024 18:32"),
    ]


def test_a_list_is_never_read_in_part():
    [line] = read("Aoi beats Beni. Mic: Daigo, Umi", "{winner} beats {loser}. Mic: {commentators}")
    assert line.remark.startswith('"Umi" is not a shikona')


def test_an_injury_that_is_not_read_is_pointed_out():
    first, *_, second = read(f"{LINE}\nBeni is injured!\nRTY APP 6:11 PM\n{LINE}")
    assert ("injuries" in first.remark, second.remark, second.line.post.author) == (True, "", "RTY")


def test_two_results_in_a_line():
    second = "Daigo defeats Chiyo no Umi by R in 2 rounds"
    assert [each[0] for each in results(f"{LINE}. {second}; {LINE}")] == ["RA", "RD", "RA"]


def as_txt(said):
    rule = "=" * 62
    posts = (
        f"[9/8/2024 6:30 PM] RTY Bot#0412 (pinned)\n\n\n{{Embed}}\n{said}\n\n{{Reactions}}\n🎉 (2)"
    )
    return f"{rule}\nGuild: RTY\nChannel: Basho / match-recording\n{rule}\n\n{posts}\n\n{rule}\n"


def as_json(said):
    author = {"name": "rty", "nickname": "RTY Bot", "isBot": True}
    embed = {"title": "Result", "description": None, "fields": [{"name": "Bout", "value": said}]}
    messages = [{"content": "gg \ud83d"}, {"content": "", "author": author, "embeds": [embed]}]
    return json.dumps({"guild": {}, "messages": messages}, indent=2)


def as_csv(said):
    text = io.StringIO()
    rows = [["1", "RTY Bot", "2024-09-08T18:30:00.0000000+00:00", f'"Result"\n{said}', "", ""]]
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(rows)
    return f"AuthorID,Author,Date,Content,Attachments,Reactions\r\n{text.getvalue()}"


def as_html(said):
    return (
        "<!DOCTYPE html><style>.chatlog__content{color:red}</style><div class=chatlog>"
        "<div class=chatlog__message-group><div class=chatlog__message-container data-message-id=1>"
        "<div class=chatlog__reply><div class=chatlog__reply-content>Beni defeats Aoi by R in 1 "
        "round</div></div><div class=chatlog__header><span class=chatlog__author>RTY Bot</span>"
        "<span class=chatlog__author-tag>BOT</span><span class=chatlog__timestamp><a>6:30 PM</a>"
        '</span></div><div class="chatlog__content chatlog__markdown"><span><s>Beni defeats Aoi by '
        'R in 1 round</s><br><img class="chatlog__emoji " alt="🏆">'
        f"{said.replace('Aoi', '<strong>Aoi</strong>').replace(' by', '&nbsp;by')}</span>"
        "<span class=chatlog__edited-timestamp>(edited)</span></div></div></div></div>"
    )


@pytest.mark.parametrize("export", [as_txt, as_json, as_csv, as_html])
def test_an_exported_file(export):
    assert results(export(LINE)) == [READ]
    [line] = [each.line for each in read(export(LINE)) if each.result]
    assert line.post.author.startswith("RTY Bot")


def test_an_export_that_is_cut_short():
    with pytest.raises(BrokenExportError):
        lines_of(as_json(LINE)[:-20])


@pytest.mark.parametrize(
    ("wording", "why"),
    [
        ("{winner} wins", "names both rikishi"),
        ("{east} vs {west}", "who won"),
        ("{winner} beats {looser}", 'Did you mean "loser"?'),
        ("{winner} beats {loser} in {rounds}, yes {rounds}", "only once"),
    ],
)
def test_a_wording_that_will_not_do(wording, why):
    with pytest.raises(cells.UnreadableError) as fault:
        match_record(wording)
    assert why in str(fault.value)


def test_any_jumble_is_read_line_for_line():
    rng = random.Random(0)
    bits = [*LINE.split(), *NAMES.values(), *"()[]:|.,?\n\n—", "~~", "6:30", "Day", "APP", "fusen"]
    for wording in (USUAL, "{winner} {loser} {any} {commentators}", "{east}|{west}|{kimarite}"):
        for _ in range(150):
            text = " ".join(rng.choices(bits, k=40))
            numbers = {each.line.number for each in read(text, wording)}
            assert numbers == {each.number for each in lines_of(text)}


@pytest.mark.parametrize(
    "text",
    [
        *(f"{each} {LINE}" for each in ("Day Twelve:", "Day: 12 |", "12th day -")),
        *(f"{LINE} {each}" for each in ("on Day 12 of Aki", "- Day 12 Makuuchi", "(Day 12/15)")),
        LINE.replace("Beni", "Beni (Day 12)"),
    ],
)
def test_a_day_beside_a_result(text):
    assert results(text) == [("RA", "RB", 12, READ[3])]


def test_a_reply_may_show_the_bots_name_before_its_result():
    assert results(f"RTY Bot {LINE}") == [READ]


@pytest.mark.parametrize(
    "text",
    [
        *(f"{LINE} - overturned", f"{LINE} (Moshi-ai)", f"[King of the Hill] {LINE}"),
        *(f"Maezumo: {LINE}", f"**Sparring results:**\n{LINE}", f"🥋 Degeiko\nnice\n{LINE}"),
    ],
)
def test_a_result_that_is_no_bout_of_the_basho_is_listed(text):
    last = read(text)[-1]
    assert (last.kind, last.remark[-24:]) == ("unreadable", "may not be a basho bout.")


@pytest.mark.parametrize("between", ["Bot — Today at 18:30", "Day 3"])
def test_the_title_of_a_spar_does_not_reach_further(between):
    assert results(f"Spars\n{between}\n{LINE}") == [READ]


@pytest.mark.parametrize(
    ("wording", "won", "lost"),
    [
        ("○ {winner} - {loser} ●", "○ Aoi - Beni ●", "● Aoi - Beni ○"),
        ("⚪ {winner} v {loser} ⚫", ":white_circle: Aoi v Beni :x:", ":x: Aoi v Beni ✅"),
        ("🏆 {winner} vs {loser}", ":trophy: Aoi vs Beni", "Aoi vs Beni 🏆"),
        ("{winner} 🏆 vs {loser}", "Aoi 🏆 vs Beni", "Aoi vs Beni 🏆"),
    ],
)
def test_where_only_an_emoji_tells_who_won_it_has_to_be_there(wording, won, lost):
    assert results(won, wording) == [("RA", "RB", None, {})]
    assert [each.kind for each in read(lost, wording)] == ["unreadable"]


def test_stars_either_way_round():
    wording = "○ {winner} - {loser} ● OR ● {loser} - {winner} ○"
    found = results("○ Aoi - Beni ●\n● Aoi - Beni ○", wording)
    assert [each[0] for each in found] == ["RA", "RB"]
