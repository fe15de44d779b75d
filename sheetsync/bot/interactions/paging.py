"""An answer of several pages. Its buttons say how to make it again, so it outlasts a restart."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace

from sheetsync.bot.interactions.actions import Action
from sheetsync.bot.interactions.call import Call
from sheetsync.reports.discord.message import Button, Message


class Pages:
    """Decorates `async def make(call, *arguments)`, which gives the pages as they are now.

    The arguments are short strings, such as IDs. Only the user who asked turns the pages in place.
    Anyone else gets a private copy, made with their own `call`.
    """

    def __init__(self, name: str, gyoji: bool = False) -> None:
        self._turning = Action(name, gyoji=gyoji)(self._turn)

    def __call__(self, make: Callable[..., Awaitable[Sequence[Message]]]) -> "Pages":
        self._make = make
        return self

    async def say(self, call: Call, *arguments: str) -> None:
        """Answers with the first page."""
        await call.say(await self._page(call, 0, arguments))

    async def _turn(self, call: Call, reader: str, number: str, *arguments: str) -> None:
        answer = call.show if int(reader) == call.user else call.say
        await answer(await self._page(call, int(number), arguments))

    async def _page(self, call: Call, number: int, arguments: Sequence[str]) -> Message:
        pages = await self._make(call, *arguments)
        last = len(pages) - 1
        number = min(number, last)  # There may be fewer than when the button was made.

        def button(label: str, to: int) -> Button:
            does = self._turning.on(call.user, to, *arguments)
            return Button(label, does, is_open=0 <= to <= last and to != number)

        row = (
            button("Previous", number - 1),
            button(f"{number + 1} of {len(pages)}", number),
            button("Next", number + 1),
        )
        page = pages[number]
        return replace(page, buttons=(row, *page.buttons)) if last else page
