"""A line of chat without its markup, as words and the signs between them."""

import re
import unicodedata
from datetime import UTC, datetime

from sheetsync.league.words import fold, tidy

EMOJI = "\u25cf"  # Stands for any: Discord copies one as a picture or as its :name:.
LOSING_EMOJI = EMOJI * 2  # A black star or a cross. It is found wherever any emoji is looked for.

_DROPPED = re.compile(
    r"<?https?://[^\s>)]*>?|<(?:#|@&)[0-9]+>|\(edited\).*|\(s\)"
    r"|[*`\\\ufe0f\u200d]"
)
_TIME = re.compile(r"<t:([0-9]{1,10})(?::\w)?>")
_STRUCK = re.compile("~~.+?~~")
_EMOJI = re.compile(
    r"<a?:\w+:[0-9]+>|:[a-z_][a-z0-9_+~-]{0,40}:|(?<!\S):\w{1,40}:"
    "|[\u2300-\u23ff\u25a0-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff]"
)
_OF_A_LOSS = re.compile(
    r"[\u25a0\u25cf\u26ab\u2b1b\u2716-\u2718\u274c\u274e\U0001f534]"
    r"|:(?:x:|black|kuro|los[set]|red_circle|cross_mark)"
)
_SIGNS = str.maketrans({**dict.fromkeys("\u2010\u2011\u2013\u2014\u2212", "-"), "\u3002": "."})
# Japanese has no spaces, so each of its characters is a word.
WORD = re.compile(r"[0-9]+|[\u3040-\u9fff]|[^\W0-9_\u3040-\u9fff]+")


def without_markup(text: str) -> str:
    """Signs that only decorate, such as the > of a quotation, are left: they are no words."""
    text = unicodedata.normalize("NFKC", tidy(text)).translate(_SIGNS)
    text = _DROPPED.sub("", _STRUCK.sub(" ", text)).replace("||", "|")
    text = _TIME.sub(
        lambda at: f"[{datetime.fromtimestamp(int(at[1]), UTC):%Y-%m-%d %H:%M:%S}]", text
    )
    return tidy(_EMOJI.sub(_stand_in, text))


def _stand_in(emoji: re.Match[str]) -> str:
    return f" {LOSING_EMOJI if _OF_A_LOSS.search(emoji[0]) else EMOJI} "


def emoji_in(text: str) -> tuple[str, ...]:
    """The kind of each that is in a text without markup."""
    return tuple(re.findall(f"{EMOJI}+", text))


class Words:
    """`text` is without markup already. Places are counted in words."""

    def __init__(self, text: str) -> None:
        found = list(WORD.finditer(text))
        self.text = text
        self.folded = [fold(each[0]) for each in found]
        self.stems = [each.removesuffix("s") or each for each in self.folded]  # `1 round` fits too.
        self._starts = [*(each.start() for each in found), len(text)]
        self._ends = [0, *(each.end() for each in found)]

    def __len__(self) -> int:
        return len(self.folded)

    def between(self, start: int, end: int) -> str:
        return self.text[self._starts[start] : self._ends[end]] if end > start else ""

    def before(self, place: int) -> str:
        return self.text[: self._starts[place]]

    def after(self, place: int) -> str:
        """All that follows the first `place` words."""
        return self.text[self._ends[place] :]

    def signs_before(self, place: int) -> str:
        return self.text[self._ends[place] : self._starts[place]]
