"""Where the league lives on Discord, as its settings say."""

import re
from dataclasses import dataclass

from sheetsync.league.words import fold

_ID = re.compile(r"\d{15,20}")


@dataclass(frozen=True)
class Named:
    """A server, role, channel or user: `results`, its ID, or both, as in `#results (123…)`."""

    text: str = ""

    @classmethod
    def of(cls, name: str, id: int) -> "Named":
        return cls(f"{name} ({id})")

    def __bool__(self) -> bool:
        return bool(self.text)

    def means(self, id: int, name: str) -> bool:
        """An ID outweighs the name beside it, as names can be changed and copied."""
        if ids := _ID.findall(self.text):
            return int(ids[-1]) == id
        return bool(self) and fold(self.text).lstrip("#@") == fold(name)


USUAL_RECORDS, NO_RECORDS = Named("match-recording"), "none"
USUAL_ROLE = "Gyoji"


@dataclass(frozen=True)
class DiscordSetup:
    server: Named
    gyoji_role: Named
    gyoji_channel: Named
    torikumi_channel: Named
    results_channel: Named
    banzuke_channel: Named
    reminders_channel: Named
    record_channel: Named
    record_bot: Named

    @property
    def records(self) -> Named:
        """The channel whose match records are read."""
        is_off = fold(self.record_channel.text) == NO_RECORDS
        return Named() if is_off else self.record_channel or USUAL_RECORDS
