"""The people on a `Server`: what they can see, and what they can do about it."""

import re
from functools import partial

from simcord.results import ResponseMessage

from tests.support.discord import labels_of, messages_of, text_of
from tests.support.story.mishaps import calm

_TRY_AGAIN = re.compile(r"try again|Confirm\*\* again", re.IGNORECASE)


class People:
    """Whoever gets no answer, or is told to, tries the same again."""

    def __init__(self, server):
        self.server, self.env = server, server.env
        self.befalls = calm

    async def slash(self, member, name, channel="general", /, **options):
        act = partial(member.slash, self.server.channels[channel], name, **options)
        return await self._step(act)

    async def press(self, member, message, label):
        return await self._step(partial(member.click, message, label=label), message)

    async def choose(self, member, message, menu, option):
        act = partial(member.select, message, [option["value"]], custom_id=menu["custom_id"])
        return await self._step(act, message)

    async def say(self, member, channel, text):
        async with self.befalls(self.server):
            return await member.send(self.server.channels[channel], text)

    async def _step(self, act, clicked=None):
        before = clicked and (text_of(clicked), clicked.components)
        async with self.befalls(self.server):
            result = await act()
        if self.befalls is not calm:
            shown = [each for each in messages_of(result) if not each.flags.loading]
            answers = [each for each in shown if (text_of(each), each.components) != before]
            if not answers or _TRY_AGAIN.search(text_of(answers[0])):
                result = await act()
        return messages_of(result)[0]

    async def wait(self, seconds):
        await self.env.advance_time(seconds)

    def seen(self, member, channel, since=0):
        """The newest first. With no member, what everyone can see."""
        for each in reversed(self.env.backend.messages[self.server.channels[channel].id].values()):
            if each.id <= since:
                return
            if each.visible_to(member.id) if member else not each.is_ephemeral:
                yield ResponseMessage(self.env, each)

    def find(self, member, label, channel, since=0):
        shown = list(self.seen(member, channel, since))
        found = [each for each in shown if label in labels_of(each) and not each.ephemeral]
        assert found, (label, [text_of(each) for each in shown[:5]])
        return found[0]

    def read(self, channel):
        """All that everyone can read there, oldest first."""
        return [text_of(each) for each in self.seen(None, channel)][::-1]
