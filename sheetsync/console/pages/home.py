"""Where the basho stands, what is waiting, and the next step."""

from flask import Blueprint, render_template

from sheetsync.app import TimelineOf
from sheetsync.console.desk import desk

pages = Blueprint("home", __name__)


@pages.get("/")
def show() -> str:
    timeline = desk().ask(TimelineOf(desk().book.signup))
    desk().title = timeline.league
    return render_template("home.html", timeline=timeline)
