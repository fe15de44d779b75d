"""A Discord server on loopback, whose members use a real bot process and time what it does."""

import asyncio
import json
import time
from collections import defaultdict
from itertools import count

from aiohttp import web

from tests.support.mock_discord import ABOUT, APPLICATION, USER

SERVER, GYOJI_ROLE, FIRST_CHANNEL, CHANNELS = 1000, 1001, 2000, 51
_COMMAND, _CLICK, _COMPLETION = 2, 3, 4
_EVERYTHING = str(2**51 - 1)


def buttons_of(message):
    rows = message.get("components") or ()
    return {e["label"]: e["custom_id"] for row in rows for e in row["components"] if "label" in e}


class BusyDiscord:
    def __init__(self):
        self.posts = defaultdict(asyncio.Queue)  # By channel.
        self.stalls = []
        self.is_connected = asyncio.Event()
        self._ids, self._pongs = count(10**18), asyncio.Queue()
        self._acknowledged, self._answered = {}, {}  # Futures, by token.

    async def __aenter__(self):
        site = web.Application(client_max_size=2**25)
        site.add_routes([web.get("/", self._gateway), web.route("*", "/api/{path:.*}", self._api)])
        self._runner = web.AppRunner(site, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    async def slash(self, user, channel, name, **options):
        *group, name = name.split()
        data = {"name": name, "type": 1, "options": _options(options)}
        data = {"name": group[0], "type": 1, "options": [data]} if group else data
        return await self._interact(_COMMAND, user, channel, {"id": "1", **data})

    async def complete(self, user, channel, name, **typed):
        options = [each | {"focused": True} for each in _options(typed)]
        data = {"id": "1", "name": name, "type": 1, "options": options}
        return await self._interact(_COMPLETION, user, channel, data)

    async def click(self, user, channel, button):
        data = {"custom_id": button, "component_type": 2}
        return await self._interact(_CLICK, user, channel, data, message=self._message(channel))

    async def feel_the_pulse(self):
        """Only the bot's event loop can answer a ping, so a late answer is a stall."""
        while True:
            sent = time.perf_counter()
            await self._socket.ping()
            self.stalls.append(await self._pongs.get() - sent)
            await asyncio.sleep(0.02)

    async def _interact(self, kind, user, channel, data, **more):
        """Gives the answer, and the seconds until it was acknowledged and until it was answered."""
        id, loop = str(next(self._ids)), asyncio.get_running_loop()
        acknowledged = self._acknowledged[id] = loop.create_future()
        answered = self._answered[id] = loop.create_future()
        interaction = {"id": id, "token": id, "type": kind, "data": data, "version": 1, **more}
        interaction |= {"application_id": APPLICATION, "guild_id": SERVER, "member": _member(user)}
        interaction |= {"channel": _channel(channel), "app_permissions": _EVERYTHING}
        sent = time.perf_counter()
        await self._send("INTERACTION_CREATE", interaction | {"attachment_size_limit": 2**23})
        at, answer = await answered
        return answer, await acknowledged - sent, at - sent

    async def _api(self, request):
        now, body = time.perf_counter(), await _body_of(request)
        reply = {"users/@me": USER, "oauth2/applications/@me": ABOUT}.get(request.path[5:], [])
        match request.method, request.match_info["path"].split("/"):
            case "POST", ["interactions", id, token, "callback"]:
                self._acknowledged.pop(token).set_result(now)
                if body["type"] not in (5, 6):  # Those two only ask for more time.
                    self._answered.pop(token).set_result((now, body["data"]))
                reply = {"interaction": {"id": id}}
            case _, ["webhooks", _, token, *_]:
                if answered := self._answered.pop(token, None):
                    answered.set_result((now, body))
                reply = self._message(FIRST_CHANNEL)
            case "POST", ["channels", channel, "messages"]:
                self.posts[int(channel)].put_nowait(body)
                reply = self._message(channel)
        response = web.json_response(reply)
        response.charset = None  # discord.py wants the bare type.
        return response

    async def _gateway(self, request):
        self._socket, self._number = web.WebSocketResponse(autoping=False), count(1)
        await self._socket.prepare(request)
        await self._socket.send_json({"op": 10, "d": {"heartbeat_interval": 600_000}})
        async for message in self._socket:
            if message.type is web.WSMsgType.PONG:
                self._pongs.put_nowait(time.perf_counter())
            elif message.json()["op"] == 2:
                ready = {"user": USER, "guilds": [], "session_id": "1"}
                await self._send("READY", ready | {"resume_gateway_url": f"ws://{request.host}/"})
                await self._send("GUILD_CREATE", _server())
                self.is_connected.set()
        return self._socket

    async def _send(self, event, data):
        await self._socket.send_json({"op": 0, "s": next(self._number), "t": event, "d": data})

    def _message(self, channel):
        message = {"id": next(self._ids), "channel_id": channel, "author": USER, "content": ""}
        return message | {"type": 0, "attachments": [], "embeds": [], "edited_timestamp": None}


async def _body_of(request):
    if request.content_type.startswith("multipart"):
        return json.loads((await request.post())["payload_json"])
    return await request.json() if request.can_read_body else {}


def _options(values):
    return [{"name": name, "type": 3, "value": value} for name, value in values.items()]


def _member(user):
    """User 1 is the gyoji."""
    person = USER | {"id": user, "username": f"user{user}"}
    return {"user": person, "roles": [GYOJI_ROLE] * (user == 1), "flags": 0, "permissions": "0"}


def _channel(id):
    return {"id": id, "type": 0, "name": f"dohyo-{id}", "position": 0, "guild_id": SERVER}


def _server():
    roles = [{"id": SERVER, "name": "@everyone"}, {"id": GYOJI_ROLE, "name": "Gyoji"}]
    channels = [_channel(FIRST_CHANNEL + each) for each in range(CHANNELS)]
    server = {"id": SERVER, "name": "League", "roles": roles, "channels": channels}
    return server | {"members": [_member(APPLICATION)], "member_count": 1}
