"""As much of Discord as a real process needs to sign in and connect, on loopback.

`python -m tests.support.mock_discord PORT ARGUMENTS` is sheetsync, pointed at that port.
"""

import asyncio
import base64
import sys
import threading
from contextlib import contextmanager

import discord
import yarl
from aiohttp import web

from sheetsync.cli import main

APPLICATION = 123456789012345678
SECRET = "s3cret" * 6
TOKEN = f"{base64.b64encode(str(APPLICATION).encode()).decode()}.abcdef.{SECRET}"
USER = {"id": str(APPLICATION), "username": "Yobidashi", "discriminator": "0", "avatar": None}
ABOUT = dict.fromkeys(("name", "description", "verify_key"), "") | {
    "id": str(APPLICATION),
    "icon": None,
    "bot_public": True,
    "bot_require_code_grant": False,
    "owner": USER,
}


class MockDiscord:
    def __init__(self):
        self.port = 0
        self.closes_with = None  # A code with which the gateway turns the bot away.
        self.grants_content = True
        self.has_gateway = True
        self.quotes_the_token = False  # In an error, as a careless proxy might.
        self.goodbyes = []  # The code with which the bot closed each connection.

    @property
    def command(self):
        return (sys.executable, "-m", __name__, str(self.port))

    async def api(self, request):
        given = request.headers["Authorization"]
        if self.quotes_the_token:
            return web.Response(status=418, text=given)
        if given != f"Bot {TOKEN}":
            return web.Response(status=401)
        answers = {"users/@me": USER, "oauth2/applications/@me": ABOUT}
        answer = web.json_response(answers.get(request.match_info["path"], []))
        answer.charset = None  # discord.py wants the bare type.
        return answer

    async def gateway(self, request):
        if not self.has_gateway:
            return web.Response(status=503)
        socket = web.WebSocketResponse(autoclose=False)  # A late reply could spoil the close code.
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 600_000}})
        async for message in socket:
            if self.closes_with:
                await socket.close(code=self.closes_with)
            elif message.json()["op"] == 2:
                intents = discord.Intents._from_value(message.json()["d"]["intents"])
                if intents.message_content and not self.grants_content:
                    await socket.close(code=4014)
                    continue
                ready = {"user": USER, "guilds": [], "session_id": "1"}
                ready["resume_gateway_url"] = f"ws://{request.host}/"
                await socket.send_json({"op": 0, "s": 1, "t": "READY", "d": ready})
        self.goodbyes.append(socket.close_code)
        await socket.close()
        return socket


@contextmanager
def mock_discord():
    mock, loop, site = MockDiscord(), asyncio.new_event_loop(), web.Application()
    site.add_routes([web.get("/", mock.gateway), web.route("*", "/api/{path:.*}", mock.api)])
    runner = web.AppRunner(site, shutdown_timeout=1)
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    asyncio.run_coroutine_threadsafe(runner.setup(), loop).result()
    asyncio.run_coroutine_threadsafe(web.TCPSite(runner, "127.0.0.1", 0).start(), loop).result()
    mock.port = runner.addresses[0][1]
    try:
        yield mock
    finally:
        asyncio.run_coroutine_threadsafe(runner.cleanup(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()


if __name__ == "__main__":
    port, *arguments = sys.argv[1:]
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/")
    main(arguments, "sheetsync")
