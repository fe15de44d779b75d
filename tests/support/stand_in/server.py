"""The HTTP side: tokens, scopes, sharing, a log of calls, and faults to order."""

import base64
import json
import re
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlencode, urlsplit

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from tests.support.stand_in.schema import ApiError
from tests.support.stand_in.spreadsheet import Spreadsheet

EMAIL = "sheetsync@league.example"
FULL_SCOPE = "https://www.googleapis.com/auth/spreadsheets"


@cache
def private_key():
    key = rsa.generate_private_key(65537, 2048)
    pem, pkcs8 = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    return key.private_bytes(pem, pkcs8, serialization.NoEncryption()).decode()


@dataclass
class Call:
    kind: str  # token, read or write
    key: str = ""
    scope: str = ""
    body: bytes = b""
    query: dict = field(default_factory=dict)


class HangUpError(Exception):
    """Close the connection with no reply."""


class Google:
    """`meddle(call, serve)` may answer in place of `serve()`, or act before or after it."""

    def __init__(self):
        self.books, self.calls = {}, []
        self.meddle = lambda _call, serve: serve()
        self.stopping = threading.Event()
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._http.google = self
        self.url = f"http://127.0.0.1:{self._http.server_port}"
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()

    def stop(self):
        self.stopping.set()
        self._http.shutdown()
        self._http.server_close()

    def host(self, sheet=None, key="master"):
        self.books[key] = Spreadsheet(key.title(), sheet)
        return f"https://docs.google.com/spreadsheets/d/{key}/edit#gid=0"

    def key_file(self, path):
        key = {"type": "service_account", "client_email": EMAIL, "private_key": private_key()}
        path.write_text(json.dumps(key | {"token_uri": f"{self.url}/token"}))
        return path

    def keep_replies(self):
        """For a long test in which only requests change a sheet: a read is worked out once."""
        kept, lock = {}, threading.Lock()

        def meddle(call, serve):
            with lock:
                if call.kind != "read":
                    kept.clear()
                    return serve()
                if (asked := repr(call)) not in kept:
                    kept[asked] = json.dumps(serve())
                return kept[asked]

        self.meddle = meddle

    def count(self, kind):
        return sum(call.kind == kind for call in self.calls)

    def serve(self, call):
        if call.kind == "token":
            token = f"secret-token {call.scope}".replace(" ", "|")
            return {
                "access_token": token,
                "expires_in": 3600,
                "token_type": "Bearer",
                "refresh_token": "secret-refresh",
            }
        if not call.scope:
            raise ApiError(401, "Request had invalid authentication credentials.")
        if call.key not in self.books:
            raise ApiError(404, "Requested entity was not found.")
        book = self.books[call.key]
        if call.kind == "write" and call.scope != FULL_SCOPE:
            raise ApiError(403, "Request had insufficient authentication scopes.")
        if book.role not in ("editor", "viewer" if call.kind == "read" else "editor"):
            raise ApiError(403, "The caller does not have permission")
        if call.kind == "read":
            return book.get(call.query.get("fields", [""])[0], call.query.get("ranges", []))
        if len(call.body) > 10_000_000:
            raise ApiError(400, "Request payload size exceeds the limit: 10485760 bytes.")
        return {"spreadsheetId": call.key} | book.batch_update(json.loads(call.body))


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        return None

    def do_GET(self):
        url = urlsplit(self.path)
        if url.path == "/consent":  # The person at the browser says yes.
            query = {name: values[0] for name, values in parse_qs(url.query).items()}
            self.server.google.calls.append(Call("consent", scope=query["scope"]))
            self.send_response(302)
            self.send_header(
                "Location",
                f"{query['redirect_uri']}?{urlencode({'code': 'c', 'state': query['state']})}",
            )
            self.end_headers()
        else:
            self.answer(self.call())

    do_POST = do_GET  # noqa: N815

    def call(self):
        url, body = urlsplit(self.path), self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if url.path == "/token":
            form = {name: values[0] for name, values in parse_qs(body.decode()).items()}
            if "assertion" in form:
                form = json.loads(base64.urlsafe_b64decode(form["assertion"].split(".")[1] + "=="))
            return Call("token", scope=form.get("scope", ""))
        suffix = ":batchUpdate" if self.command == "POST" else ""
        [key] = re.fullmatch(rf"/v4/spreadsheets/([\w-]+){suffix}", url.path).groups()
        scope = self.headers.get("Authorization", "").partition("Bearer secret-token|")[2]
        return Call("write" if suffix else "read", key, scope, body, parse_qs(url.query))

    def answer(self, call):
        google = self.server.google
        google.calls.append(call)
        try:
            status, reply = 200, google.meddle(call, lambda: google.serve(call))
        except ApiError as fault:
            status, reply = fault.code, fault.body
        except HangUpError:
            return
        content = reply.encode() if isinstance(reply, str) else json.dumps(reply).encode()
        with suppress(ConnectionError):
            self.send_response(status)
            self.send_header("Content-Type", "application/json; charset=UTF-8")
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(content)
