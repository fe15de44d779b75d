"""Where the basho stands, and the next step."""

from flask import Blueprint, render_template

from sheetsync.app import WhatNext
from sheetsync.console.desk import desk

pages = Blueprint("home", __name__)


@pages.get("/")
def show() -> str:
    return render_template("home.html", now=desk().ask(WhatNext()))
