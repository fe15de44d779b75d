"""The application layer: `League`, and all that a front end can ask of it.

What only mahjong or the console needs is in modules beside this one, so that no other command
waits for it to load.
"""

from sheetsync.app import memory
from sheetsync.app.league import League, this_user
from sheetsync.app.proposal import AppliedError, Proposal, StaleError
from sheetsync.jobs.banzuke.job import Banzuke, BanzukePreview
from sheetsync.jobs.bouts.card import Card, card_of
from sheetsync.jobs.bouts.current_basho import Block
from sheetsync.jobs.bouts.slohyo.job import Slohyo
from sheetsync.jobs.bouts.torikumi import Torikumi
from sheetsync.jobs.careers.overview import SyncPreview
from sheetsync.jobs.careers.ready import Ready
from sheetsync.jobs.careers.repair import Repair
from sheetsync.jobs.careers.sync import Sync
from sheetsync.jobs.careers.undo import Undo
from sheetsync.jobs.core.preview import NewRoll, Preview
from sheetsync.jobs.core.request import Author, Books, OnProgress, Query, Request, quietly
from sheetsync.jobs.entries.records import (
    BoutCorrection,
    BoutEntry,
    Entered,
    Entry,
    EntryResult,
    EntryStatus,
    EventEntry,
    LiveResult,
    NewRow,
    RowChange,
    RowClearing,
    RowMove,
    SettingChange,
    SignUpEntry,
    SparEntry,
    kind_named,
)
from sheetsync.jobs.entries.shown_rows import ShownRow
from sheetsync.jobs.queries.budgets import Budgets, BudgetsFor
from sheetsync.jobs.queries.check import Check, CheckPreview
from sheetsync.jobs.queries.first_look import FirstLook
from sheetsync.jobs.queries.job_choices import JobChoices, JobChoicesOf
from sheetsync.jobs.queries.odds import Odds, OddsOf
from sheetsync.jobs.queries.register import RegisterLines
from sheetsync.jobs.queries.situation import Situation, WhatNext
from sheetsync.jobs.queries.survey import SurveyOf
from sheetsync.jobs.queries.timeline.job import TimelineOf
from sheetsync.jobs.queries.why import Story, Why
from sheetsync.jobs.setup.adopt.into_request import AdoptInto
from sheetsync.jobs.setup.adopt.job import Adopt
from sheetsync.jobs.setup.adopt.moving_in import (
    NO_BASHO,
    QUESTION,
    AdoptAnswers,
    AdoptPreview,
    MovingIn,
)
from sheetsync.jobs.setup.init import Init
from sheetsync.jobs.setup.mirror import Mirror
from sheetsync.stores import config, paths
from sheetsync.stores.base import Receipt, StoreError
from sheetsync.stores.keyboard import is_attended
from sheetsync.stores.opening import FilePath, Location, is_link
from sheetsync.stores.text import Paste

__all__ = [
    "NO_BASHO",
    "QUESTION",
    "Adopt",
    "AdoptAnswers",
    "AdoptInto",
    "AdoptPreview",
    "AppliedError",
    "Author",
    "Banzuke",
    "BanzukePreview",
    "Block",
    "Books",
    "BoutCorrection",
    "BoutEntry",
    "Budgets",
    "BudgetsFor",
    "Card",
    "Check",
    "CheckPreview",
    "Entered",
    "Entry",
    "EntryResult",
    "EntryStatus",
    "EventEntry",
    "FilePath",
    "FirstLook",
    "Init",
    "JobChoices",
    "JobChoicesOf",
    "League",
    "LiveResult",
    "Location",
    "Mirror",
    "MovingIn",
    "NewRoll",
    "NewRow",
    "Odds",
    "OddsOf",
    "OnProgress",
    "Paste",
    "Preview",
    "Proposal",
    "Query",
    "Ready",
    "Receipt",
    "RegisterLines",
    "Repair",
    "Request",
    "RowChange",
    "RowClearing",
    "RowMove",
    "SettingChange",
    "ShownRow",
    "SignUpEntry",
    "Situation",
    "Slohyo",
    "SparEntry",
    "StaleError",
    "StoreError",
    "Story",
    "SurveyOf",
    "Sync",
    "SyncPreview",
    "TimelineOf",
    "Torikumi",
    "Undo",
    "WhatNext",
    "Why",
    "card_of",
    "config",
    "is_attended",
    "is_link",
    "kind_named",
    "memory",
    "paths",
    "quietly",
    "this_user",
]
