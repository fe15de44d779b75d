"""A gyoji's jobs on Discord, for tests of the bot."""

from unittest.mock import AsyncMock, patch

from tests.support.discord import answer, labels_of, text_of


async def preview(server, job, member=None, **options):
    return answer(await server.slash(member or server.gyoji, f"gyoji {job}", **options))


async def confirm(server, shown, member=None):
    """All that the gyoji is then told."""
    return text_of(await (member or server.gyoji).click(shown, label="Confirm"))


async def run_job(server, job, **options):
    shown = await preview(server, job, **options)
    assert labels_of(shown) == ["Confirm", "Cancel"], text_of(shown)
    told = await confirm(server, shown)
    assert "Written, as run" in told, told
    return told


async def file_of(message):
    [attached] = message.attachments
    return (await attached.read()).decode()


async def double_click(server, member, message, label, then=None):
    """The second click is on its way before the bot has seen the first."""
    with patch.object(server.env, "_settle_internal", AsyncMock()):
        await member.click(message, label=label)
    return await member.click(message, label=then or label)
