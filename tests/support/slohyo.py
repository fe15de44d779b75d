"""A player's `/slohyo`, for tests of the bot."""

from tests.support.discord import answer, text_of

PART_ONE = {"tachiai": ["Powerful"], "kimarite": ["Y1"], "defense": ["D2"]}
PART_TWO = {"defense": ["D3"], "kimarite": ["K2", "N1"]}


def menus_of(message):
    items = (item for row in message.components for item in row["components"])
    return [each for each in items if "options" in each]


def menu_for(message, word):
    return next((each for each in menus_of(message) if word in each["placeholder"]), None)


def offered(message, word):
    menu = menu_for(message, word)
    return [each["value"] for each in menu["options"]] if menu else []


async def choose(player, message, word, value):
    custom_id = menu_for(message, word)["custom_id"]
    return answer(await player.select(message, [value], custom_id=custom_id))


async def press(player, message, label):
    return answer(await player.click(message, label=label))


async def open_bout(server, player, day=1):
    shown = answer(await server.slash(player, "slohyo"))
    if menu := menu_for(shown, "bout"):
        name = f"Day {day}:" if day else "Playoff:"
        [value] = (each["value"] for each in menu["options"] if each["label"].startswith(name))
        return await choose(player, shown, "bout", value)
    return shown


async def fill_in(server, player, part=1, day=1, **picks):
    """`picks` are lists of codes by question, and `die` a list such as ["tachiai:FOCUS"]."""
    shown = await open_bout(server, player, day)
    verb = "Send" if f"Send part {part}" in str(shown.components) else "Replace"
    shown = await press(player, shown, f"{verb} part {part}")
    for word, values in ((PART_ONE if part == 1 else PART_TWO) | picks).items():
        for value in values:
            shown = await choose(player, shown, word, value)
    return shown


async def send_form(server, player, part=1, day=1, **picks):
    sealed = await press(player, await fill_in(server, player, part, day, **picks), "Seal")
    assert "Your form is sealed" in text_of(sealed), text_of(sealed)
    return sealed
