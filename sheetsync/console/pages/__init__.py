"""The console's pages. Each module is one area, with a blueprint named `pages`."""

from sheetsync.console.pages import (
    banzuke,
    bouts,
    discord,
    home,
    jobs,
    previews,
    problems,
    quitting,
    report,
    runs,
    sign_ups,
    start,
    tabs,
    unsaved,
    why,
)

BLUEPRINTS = (
    banzuke.pages,
    bouts.pages,
    discord.pages,
    home.pages,
    jobs.pages,
    previews.pages,
    quitting.pages,
    report.pages,
    start.pages,
    runs.pages,
    sign_ups.pages,
    problems.pages,
    tabs.pages,
    unsaved.pages,
    why.pages,
)

NAVIGATION = {
    "Home": "/",
    "Sign-ups": "/sign-ups",
    "Bouts": "/bouts",
    "Banzuke": "/banzuke",
    "Report": "/report/",
    "League": "/tabs/rikishi",
    "Jobs": "/jobs",
    "Discord": "/discord",
    "Problems": "/problems",
    "Runs": "/runs",
}
"""A template says which one it is under, with `{% set section = "Bouts" %}`."""
