"""The settings, in groups."""

from collections import defaultdict
from collections.abc import Mapping

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from sheetsync.app import EntryStatus, SettingChange
from sheetsync.app.forms import AllSettings, ShownSetting
from sheetsync.console.desk import desk
from sheetsync.console.guard import local, once, typed
from sheetsync.console.pages.tabs.parts import Faults, pages, tell_done
from sheetsync.league.words import fold, some

_WAS = "was "


@pages.get("/settings")
def settings() -> str:
    return _page({}, Faults())


@pages.post("/settings")
def save_settings() -> ResponseReturnValue:
    was = {name.removeprefix(_WAS): text for name, text in typed() if name.startswith(_WAS)}
    changes = {name: text for name, text in typed() if was.get(name, text) != text}
    [result] = desk().enter([SettingChange(once(), desk().author(), changes, was)]).results
    if result.status is EntryStatus.REFUSED:
        return _page(changes, Faults().add(result.faults, changes)), 422
    if changes:
        tell_done(f"Saved: {some(list(changes))}.", [result])
    else:
        desk().tell("Nothing was changed.")
    return redirect(local(request.form.get("back"), url_for("tabs.settings")), 303)


def _page(changes: Mapping[str, str], faults: Faults) -> str:
    search = request.args.get("q", "")
    groups: dict[str, list[ShownSetting]] = defaultdict(list)
    for each in desk().ask(AllSettings()):
        words = fold(f"{each.group} {each.field.name} {each.field.help}")
        if each.field.name in changes or all(word in words for word in fold(search).split()):
            groups[each.group].append(each)
    return render_template(
        "tabs/settings.html",
        tab="Settings",
        groups=groups,
        changes=changes,
        faults=faults,
        search=search,
    )
