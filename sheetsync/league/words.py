"""Comparing words as people type them, and putting them into sentences."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby

# Latin accents only: the marks on kana change the word.
_ACCENTS = re.compile("[\u0300-\u036f]")
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_SPACES = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")
_MESSAGE_LENGTH = 2000
_MARKUP = re.compile(r"[\\*_~|<>\[\]#:/]")
_MARKUP_IN_A_SENTENCE = re.compile(r"[\\*_~|<>\[\]#]|:(?! )")
_LONGEST_NAME = 80  # So that no one line can outgrow a message.


@lru_cache(maxsize=16384)
def tidy(text: str) -> str:
    """One line with single spaces, and nothing that could steer a terminal."""
    if text.isprintable() and "  " not in text:  # As nearly all are.
        return text.strip()
    return _SPACES.sub(" ", _INVISIBLE.sub("", text)).strip()


@lru_cache(maxsize=16384)
def fold(text: str) -> str:
    """A name without its case, macrons or stray spaces."""
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", text))
    return tidy(plain).casefold().replace("\u2019", "'")


@lru_cache(maxsize=16384)
def squash(text: str) -> str:
    """A label as bare letters and digits, so that `SIGN UP` is `Sign-up`."""
    return "".join(filter(str.isalnum, fold(text)))


def basho_key(name: str) -> str:
    """The same for `Aki 2024` and `aki2024`. Dots are kept, as basho 1.11 is not 11.1."""
    return fold(name).replace(" ", "")


def harmless(text: str) -> str:
    """For Discord: lookalikes replace whatever could ping, start a command or open a code block."""
    return tidy(text).translate(str.maketrans("@!`", "\uff20\uff01'"))


def for_discord(text: str) -> str:
    """A name that Discord will show as plain text, with no ping, markup or link."""
    return _MARKUP.sub(r"\\\g<0>", harmless(text[:_LONGEST_NAME]))


def sentence_for_discord(text: str) -> str:
    """As `for_discord`, for a message that may quote a player."""
    return _MARKUP_IN_A_SENTENCE.sub(r"\\\g<0>", harmless(text))


def in_messages(lines: Iterable[str], most: int = 0) -> tuple[str, ...]:
    """As many whole lines to a message as Discord takes, and no more than `most` unless that is 0.

    An emoji may count as two characters.
    """
    messages: list[str] = []
    for line in lines:
        is_open = messages and not 0 < most <= messages[-1].count("\n") + 1
        if is_open and len(f"{messages[-1]}\n{line}".encode("utf-16-le")) <= 2 * _MESSAGE_LENGTH:
            messages[-1] += f"\n{line}"
        else:
            messages.append(line)
    return tuple(messages)


def nearest(typed: str, names: Iterable[str], cutoff: float = 0.66) -> str | None:
    """The name that `typed` is probably a slip for."""
    by_fold = {fold(name): name for name in names}
    close = difflib.get_close_matches(fold(typed), by_fold, n=1, cutoff=cutoff)
    return by_fold[close[0]] if close else None


def did_you_mean(typed: str, names: Iterable[str]) -> str:
    """A sentence to add to a message, or nothing if no name is close."""
    name = nearest(typed, names)
    return f' Did you mean "{name}"?' if name else ""


def listed(words: Iterable[str], last: str = "and") -> str:
    *first, final = list(words) or [""]
    return f"{', '.join(first)} {last} {final}" if first else final


def counted(number: int, one: str, many: str | None = None) -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def day_spans(days: Iterable[int]) -> str:
    """`day 3`, or `days 3, 7-15`."""
    ordered = sorted(days)
    spans = []
    for _, pairs in groupby(enumerate(ordered), key=lambda pair: pair[1] - pair[0]):
        run = [day for _, day in pairs]
        spans.append(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]))
    return f"{'day' if len(ordered) == 1 else 'days'} {', '.join(spans)}"


def some(names: Sequence[str], most: int = 6) -> str:
    if len(names) <= most:
        return listed(names)
    return f"{', '.join(names[: most - 1])} and {len(names) - most + 1} more"


def run_of(job: str, basho: str) -> str:
    """`sync of Aki 2024`. Some commands are verbs, and need a noun here."""
    noun = {"adopt": "move-in", "ready": "readying", "mahjong": "mahjong prizes"}.get(job, job)
    return f"{noun} of {basho}"
