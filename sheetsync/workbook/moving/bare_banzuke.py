"""A banzuke with no header: each rank with a shikona beside it, or one on either side."""

from sheetsync.workbook.layouts import headings
from sheetsync.workbook.layouts.rows import Area, Context, Line, Rows
from sheetsync.workbook.layouts.titles import is_a_rank
from sheetsync.workbook.moving.names import Names
from sheetsync.workbook.reading.header import Label


def ranks_in(area: Area, names: Names) -> list[Rows]:
    under: Context = headings.said_by_the_tab(area.name)
    placings = []
    for row in area.rows.values():
        ranks = [at for at, spot in row.items() if is_a_rank(spot.text)]
        if len(row) == 1:
            under = headings.below(under, headings.said_by(row[min(row)]))
        for at in (at for at, spot in row.items() if len(ranks) == 1 and spot.text in names):
            placings.append((row[at], row[ranks[0]], "East" if at < ranks[0] else "West", under))
    # In a list of bouts, Y1 is a kimarite.
    is_of_bouts = len({each[0].text for each in placings}) < len(placings) or headings.DAY in under
    if is_of_bouts or len(placings) < 2:
        return []
    has_sides = len({side for _, _, side, _ in placings}) > 1
    lines = [
        Line({0: name, 1: rank}, {**said, headings.SIDE: name.saying(side)} if has_sides else said)
        for name, rank, side, said in placings
    ]
    return [Rows((area.name,), (Label("Shikona"), Label("Rank")), lines, "with no header")]
