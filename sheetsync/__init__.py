"""Keeps the Master Sheet of the Road to Yokozuna sumo league.

The names in `__all__` are the public API; see docs/api.md. They are imported on first use, so
that `sheetsync --help` has nothing to wait for.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sheetsync.api import *  # noqa: F403

__all__ = [  # noqa: F405
    "Budgets",
    "Change",
    "NotFoundError",
    "Odds",
    "Plan",
    "Problem",
    "Receipt",
    "Report",
    "StoreError",
    "Story",
    "WorkbookError",
    "budgets",
    "check",
    "demo",
    "discord_bot",
    "mirror",
    "odds",
    "plan_adopt",
    "plan_banzuke",
    "plan_init",
    "plan_mahjong",
    "plan_ready",
    "plan_repair",
    "plan_slohyo",
    "plan_sync",
    "plan_torikumi",
    "plan_undo",
    "register",
    "report",
    "tables",
    "why",
]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'sheetsync' has no attribute {name!r}")
    return getattr(import_module("sheetsync.api"), name)
