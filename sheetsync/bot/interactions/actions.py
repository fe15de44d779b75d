"""What buttons, menus and forms do. Each carries its action's name, so it outlasts a restart."""

from collections.abc import Awaitable, Callable
from enum import Enum, auto
from urllib.parse import unquote

from sheetsync.bot.registry import Registered

_LONGEST = 100  # Discord's limit for a custom ID.


class Answer(Enum):
    IN_PLACE = auto()  # `call.show` changes the message that was clicked on.
    APART = auto()  # `call.show` makes a new one, for the user alone.
    WITH_A_FORM = auto()  # A form must be the first response, so do not read the workbook.


class Action(Registered):
    """Decorates `async def handle(call, *arguments)`, whose arguments are strings."""

    def __init__(self, name: str, answer: Answer = Answer.IN_PLACE, gyoji: bool = False) -> None:
        super().__init__(name)
        self.answer, self.is_for_gyoji = answer, gyoji

    def __call__(self, handle: Callable[..., Awaitable[None]]) -> "Action":
        self.handle = handle
        return self

    def on(self, *arguments: str | int) -> str:
        """The text for a button's `does`, which calls this action with those arguments."""
        parts = (str(each).replace("%", "%25").replace("|", "%7C") for each in arguments)
        does = "|".join((self.name, *parts))
        assert len(does) <= _LONGEST, does
        return does

    @classmethod
    def find(cls, does: str) -> tuple["Action | None", list[str]]:
        name, *arguments = does.split("|")
        return cls.named.get(name), [unquote(each) for each in arguments]
