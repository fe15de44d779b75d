"""The public API, which `sheetsync` hands on."""

from sheetsync.api.functions import (
    budgets,
    check,
    demo,
    discord_bot,
    mirror,
    odds,
    plan_adopt,
    plan_banzuke,
    plan_init,
    plan_mahjong,
    plan_ready,
    plan_repair,
    plan_slohyo,
    plan_sync,
    plan_torikumi,
    plan_undo,
    register,
    report,
    tables,
    why,
)
from sheetsync.api.plan import Plan
from sheetsync.app import Budgets, Odds, Receipt, StoreError, Story
from sheetsync.league.change import Change
from sheetsync.league.problem import NotFoundError, Problem, WorkbookError
from sheetsync.reports.publishing import Report

__all__ = [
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
