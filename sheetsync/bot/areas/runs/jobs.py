"""A job as a gyoji asked for it, in a form that can be kept, and the request that it stands for."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from sheetsync import app
from sheetsync.app import Block, Preview, Request
from sheetsync.bot.areas.bouts.fight import for_a_slohyo
from sheetsync.bot.areas.slohyo import safe

if TYPE_CHECKING:
    from sheetsync.bot.client import Bot


@dataclass(frozen=True)
class Job:
    name: str
    block: Block | None = None  # The one to pair, or whose deadline has passed.
    no_shows: tuple[str, ...] = ()
    part_2_deadline: bool = False
    basho: str = ""
    final: bool = False

    async def request(self, bot: "Bot") -> Request[Preview]:
        match self.name:
            case "torikumi":
                assert self.block
                return app.Torikumi(self.block, self.no_shows, bot.signup)
            case "slohyo":
                forms, sealed = await safe.form_sheets(bot), safe.sealed_parts(bot)
                return app.Slohyo(
                    forms, self.block, self.part_2_deadline, sealed, for_a_slohyo(bot)
                )
            case "sync":
                return app.Sync(self.basho or None, self.final, bot.signup)
            case "ready":
                return app.Ready(self.basho, bot.signup)
        return app.Undo()


def block_named(name: str | int) -> Block:
    return "playoff" if name == "playoff" else int(name)
