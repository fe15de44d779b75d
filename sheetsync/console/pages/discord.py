"""From no Discord application to a running bot. No form here is kept, as one holds the token."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from sheetsync.app import StoreError, discord_token
from sheetsync.app.bot_status import BotStatus
from sheetsync.console.desk import desk
from sheetsync.league.advice import message_of
from sheetsync.league.problem import NotFoundError

pages = Blueprint("discord", __name__, url_prefix="/discord")


@pages.get("")
def show(fault: str = "") -> str:
    return render_template("discord/page.html", **_as_it_stands(fault))


@pages.get("/state")
def state() -> str:
    return render_template("discord/state.html", **_as_it_stands())


def _as_it_stands(fault: str = "") -> dict[str, object]:
    """All that a template may know, which is never the token."""
    status, token = BotStatus(desk().book.location), None
    try:
        token = discord_token.find()
    except (NotFoundError, StoreError) as refusal:
        fault = fault or message_of(refusal)
    application = token and discord_token.application_in(token.secret)
    waiting, refused = status.outbox()
    return {
        "fault": fault,
        "has_token": bool(token),
        "is_from_variable": token and token.source == discord_token.VARIABLE,
        "invite": application and discord_token.invite_link(application),
        "permissions": list(discord_token.PERMISSIONS),
        "pulse": status.pulse(),
        "waiting": waiting,
        "refused": refused,
        "log": status.log,
    }


@pages.post("/token")
def keep_token() -> ResponseReturnValue:
    try:
        discord_token.keep(request.form.get("token", ""))
    except (NotFoundError, StoreError) as refusal:
        return show(message_of(refusal)), 422
    again = " Stop the bot and start it again to use it." if desk().bot.is_running else ""
    desk().tell(f"The token is kept.{again}")
    return _back()


@pages.post("/forget")
def forget_token() -> ResponseReturnValue:
    try:
        discord_token.forget()
    except StoreError as refusal:
        return show(message_of(refusal)), 422
    desk().tell("The token is deleted from this computer.")
    return _back()


@pages.post("/start")
def start() -> ResponseReturnValue:
    desk().bot.start(desk().book)
    return _back()


@pages.post("/stop")
def stop() -> ResponseReturnValue:
    desk().progress("Stopping the bot")
    desk().bot.stop()
    return _back()


def _back() -> ResponseReturnValue:
    return redirect(url_for(".show"), 303)
