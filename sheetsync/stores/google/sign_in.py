"""Signing in as oneself, in a browser, for gyoji who cannot make a service account."""

import contextlib
import hashlib
import json
import sys
from typing import Any

from google.auth.credentials import Credentials
from google.oauth2 import credentials as user

from sheetsync.league.advice import Advice, NextStep
from sheetsync.stores import config
from sheetsync.stores.base import StoreError
from sheetsync.stores.keyboard import is_attended

_SECONDS_TO_SIGN_IN = 300


class SignedIn:
    name = "the Google account that you signed in with"

    def __init__(self, client: dict[str, Any], read_scope: str) -> None:
        self._client = client
        self._read_scope = read_scope  # Always asked for, so that one sign-in serves previews too.
        self._secrets = {key: client[key] for key in ("client_id", "client_secret", "token_uri")}
        digest = hashlib.sha256(client["client_id"].encode()).hexdigest()[:12]
        self._file = config.folder() / f"sign-in-{digest}.json"

    def credentials(self, scope: str) -> Credentials:
        token = self._remembered(scope) or self._sign_in_if_attended(scope)
        # A token for this scope alone, whatever else has been granted.
        return user.Credentials(None, refresh_token=token, scopes=[scope], **self._secrets)  # type: ignore[no-untyped-call]

    def rejected(self) -> StoreError:
        self._file.unlink(missing_ok=True)
        return StoreError("Your Google sign-in has run out. Try again to sign in anew.")

    def _remembered(self, scope: str) -> str | None:
        with contextlib.suppress(OSError, ValueError, KeyError, TypeError):
            saved = json.loads(self._file.read_bytes())
            if scope in saved["scopes"]:
                return str(saved["refresh_token"])
        return None

    def has(self, scope: str) -> bool:
        return bool(self._remembered(scope))

    def _sign_in_if_attended(self, scope: str) -> str:
        if not is_attended():
            raise StoreError(
                Advice(
                    "Signing in to Google takes a person at a browser. Run ",
                    NextStep("check"),
                    " once in a terminal, or use a service account.",
                )
            )
        return self.sign_in(scope)

    def sign_in(self, scope: str) -> str:
        from google_auth_oauthlib.flow import InstalledAppFlow

        scopes = sorted({self._read_scope, scope})
        try:
            flow = InstalledAppFlow.from_client_config({"installed": self._client}, scopes)
            request = flow.oauth2session.request
            flow.oauth2session.request = lambda *args, **more: request(
                *args, **more | {"timeout": 60}
            )
            with contextlib.redirect_stdout(sys.stderr):
                granted = flow.run_local_server(
                    host="127.0.0.1",
                    port=0,
                    timeout_seconds=_SECONDS_TO_SIGN_IN,
                    prompt="consent",
                    authorization_prompt_message="Sign in to Google in your browser: {url}",
                    success_message="sheetsync is signed in. You can close this tab.",
                )
        except Exception:  # Refused, timed out, no browser: the cure is the same.
            raise StoreError(
                "The Google sign-in was not completed. Try again, tick every box, and "
                "click Continue. If Google says access is blocked, add your address under Google "
                "Auth Platform > Audience > Test users in the Cloud console."
            ) from None
        saved = json.dumps({"refresh_token": granted.refresh_token, "scopes": scopes})
        config.write_privately(self._file, saved.encode(), "The sign-in")
        return str(granted.refresh_token)
