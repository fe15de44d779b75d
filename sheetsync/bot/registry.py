"""Finds a drawer, an action or an errand by the name that the bot's file or a button holds."""

from typing import ClassVar, Self


class Registered:
    """Each subclass lists its own instances in `named`. A name is stored, so must never change."""

    named: ClassVar[dict[str, Self]]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.named = {}

    def __init__(self: Self, name: str) -> None:
        assert name not in self.named, name
        self.name = name
        self.named[name] = self
