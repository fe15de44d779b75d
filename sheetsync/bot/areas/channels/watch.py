"""Looks at the workbook now and then, as jobs are run in the console too.

It looks often while people are talking on the server, and less and less often when nobody is.
"""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from discord.utils import utcnow

from sheetsync.app import StoreError
from sheetsync.app.channels import News, NewsOf
from sheetsync.bot.areas.channels import news, records
from sheetsync.bot.keeping import notices
from sheetsync.bot.keeping.cabinet import Drawer
from sheetsync.bot.keeping.errands import Errand
from sheetsync.league.problem import WorkbookError

if TYPE_CHECKING:
    from sheetsync.bot.client import Bot

_OFTEN, _SELDOM = timedelta(minutes=2), timedelta(hours=1)
_SETTLING = 60  # Seconds for a gyoji to finish what they are changing, or to undo it.
_STIRRED = Drawer("last stir", datetime)
# `League` gives the very same answer until the workbook changes, so most looks end there.
_SEEN: "WeakKeyDictionary[Bot, News]" = WeakKeyDictionary()


async def begin(bot: "Bot") -> None:
    await bot.keep(_STIRRED.put("", utcnow()), _look.now())


async def stir(bot: "Bot") -> None:
    if utcnow() - bot.cabinet[_STIRRED].get("", utcnow()) > 2 * _OFTEN:
        await begin(bot)


@Errand("look at the workbook")
async def _look(bot: "Bot", _key: str) -> None:
    with suppress(StoreError, WorkbookError):
        found = await bot.reader.ask(NewsOf())
        if found is not _SEEN.get(bot) or bot.cabinet[notices.TOLD]:
            await records.follow_the_settings(bot)
            if await news.spread(bot, only_looks=True):
                await bot.keep(_STIRRED.put("", utcnow()), _post.after(_SETTLING))
            else:
                _SEEN[bot] = found
    quiet = utcnow() - bot.cabinet[_STIRRED][""]
    await bot.keep(_look.at(utcnow() + min(max(quiet / 4, _OFTEN), _SELDOM)))


@Errand("post the news")
async def _post(bot: "Bot", _key: str) -> None:
    with suppress(StoreError, WorkbookError):  # The next look finds it again.
        await news.spread(bot)
