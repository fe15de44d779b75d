"""Puts the console together: its guard, its pages, and what every template can use."""

import mimetypes
import secrets
from importlib.resources import files

import jinja2
from flask import Flask, Response, request, send_from_directory

from sheetsync.console.desk import Desk
from sheetsync.console.faults import show_faults
from sheetsync.console.guard import guard
from sheetsync.console.pages import BLUEPRINTS, NAVIGATION
from sheetsync.console.wording import advice, link_to
from sheetsync.league.words import counted, listed
from sheetsync.reports.text.layout import value


def application(desk: Desk, token: str, port: int) -> Flask:
    # Windows' registry may call these plain text, which a browser would then refuse to use.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    site = Flask(__package__)
    site.extensions["desk"] = desk
    site.jinja_options = {
        "undefined": jinja2.StrictUndefined,
        "trim_blocks": True,
        "lstrip_blocks": True,
    }
    site.jinja_env.filters |= {
        "advice": advice,
        "link_to": link_to,
        "value": value,
        "counted": counted,
        "listed": listed,
    }
    site.jinja_env.globals |= {
        "desk": desk,
        "request": request,
        "navigation": NAVIGATION,
        "nonce": lambda: secrets.token_hex(8),
    }
    guard(site, token, port)
    show_faults(site)
    for each in BLUEPRINTS:
        site.register_blueprint(each)
    site.teardown_request(lambda _: desk.progress(""))
    site.add_url_rule("/progress", "progress", lambda: list(desk.stages.copy().values()))
    site.add_url_rule("/assets/<name>", "asset", _asset_of_the_report)
    return site


def _asset_of_the_report(name: str) -> Response:
    return send_from_directory(str(files("sheetsync.reports.site") / "assets"), name)
