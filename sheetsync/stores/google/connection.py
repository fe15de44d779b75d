"""Single calls to the Sheets API, each with a time limit, and the policy for trying again."""

import time
from collections.abc import Callable
from typing import Any, TypeVar

import requests
import tenacity
from google.auth import exceptions
from google.auth.credentials import Credentials
from google.auth.transport.requests import Request
from gspread.exceptions import APIError
from gspread.http_client import HTTPClient
from gspread.urls import SPREADSHEET_BATCH_UPDATE_URL
from requests.adapters import HTTPAdapter

from sheetsync.stores.google import address
from sheetsync.stores.google.account import READ, WRITE, Account
from sheetsync.stores.google.refusals import PassingError, explain, unreachable

T = TypeVar("T")

# To connect, and then between bytes. Google gives up on a request after 180 seconds, and one that
# was sent again sooner would race the first.
TIMEOUT = (10.0, 200.0)
_TOKEN_TIMEOUT = (10.0, 60.0)
TRIES = 4
TRIES_FOR_QUOTA = 7  # The waits add up to the minute after which a quota is refilled.
pause = time.sleep


def patiently(attempt: Callable[[], T]) -> T:
    """Call `attempt`, and after a `PassingError` try again in 1, 2, 4… seconds, up to a limit."""

    def is_enough(state: tenacity.RetryCallState) -> bool:
        fault = state.outcome.exception() if state.outcome else None
        is_quota = isinstance(fault, PassingError) and fault.is_quota
        return state.attempt_number >= (TRIES_FOR_QUOTA if is_quota else TRIES)

    return tenacity.Retrying(
        retry=tenacity.retry_if_exception_type(PassingError),
        wait=tenacity.wait_exponential(max=30) + tenacity.wait_random(0, 0.5),
        stop=is_enough,
        sleep=pause,
        reraise=True,
    )(attempt)


class _StandInAdapter(HTTPAdapter):
    def __init__(self, url: str) -> None:
        super().__init__()
        self._url = url

    def send(
        self, request: requests.PreparedRequest, *args: Any, **options: Any
    ) -> requests.Response:
        request.url = str(request.url).replace(address.GOOGLE_API, self._url, 1)
        return super().send(request, *args, **options)


class Connection:
    """Reads go out with a read-only token. One that can write is fetched only for a write."""

    def __init__(self, key: str, account: Account, stand_in: str | None) -> None:
        self._key, self.account = key, account
        self._credentials: dict[str, Credentials] = {}
        self._session, self._token_session = requests.Session(), requests.Session()
        self._session.headers["User-Agent"] = (
            "sheetsync (gzip)"  # Google compresses only if asked so.
        )
        self._session.auth = lambda request: request  # Or a .netrc file would replace the token.
        if stand_in:
            self._session.mount(f"{address.GOOGLE_API}/", _StandInAdapter(stand_in))
            self._session.trust_env = self._token_session.trust_env = False  # No proxy.
        self._client = HTTPClient(None, self._session)  # type: ignore[arg-type]
        self._client.set_timeout(TIMEOUT)

    def get(self, fields: str, ranges: list[str]) -> Any:
        """Read from the sheet, with retries, since reading twice does no harm."""
        params: Any = {"fields": fields, "ranges": ranges, "prettyPrint": "false"}
        return patiently(
            lambda: self._call(READ, lambda: self._client.fetch_sheet_metadata(self._key, params))
        )

    def prepare_to_read(self) -> None:
        self._token(READ)

    def prepare_to_write(self) -> None:
        """Fetch the write token ahead of time.

        Signing in can take minutes, in which the sheet could change after it was last checked.
        """
        self._token(WRITE)

    def batch_update(self, body: bytes) -> None:
        """Send a batch with no retry, since only the caller can tell whether one is safe."""
        url, headers = (
            SPREADSHEET_BATCH_UPDATE_URL % self._key,
            {"Content-Type": "application/json"},
        )
        # A captive portal's 200 is not JSON, and so is not taken for success.
        self._call(
            WRITE, lambda: self._client.request("post", url, data=body, headers=headers).json()
        )

    def _call(self, scope: str, call: Callable[[], T]) -> T:
        self._session.headers["Authorization"] = f"Bearer {self._token(scope)}"
        try:
            return call()
        except APIError as fault:
            if fault.response.status_code != 401:
                raise explain(
                    fault.response, self.account, self._key, is_write=scope == WRITE
                ) from None
            del self._credentials[scope]
            raise PassingError("Google does not accept the access token that it gave.") from None
        except requests.RequestException:
            raise unreachable(may_have_landed=True) from None

    def _token(self, scope: str) -> str:
        if scope not in self._credentials:
            self._credentials[scope] = self.account.credentials(scope)
        credentials = self._credentials[scope]
        try:
            if not credentials.valid:
                credentials.refresh(self._token_request)  # type: ignore[no-untyped-call]
        # TypeError means that a web page came back in place of JSON.
        except (exceptions.TransportError, TypeError):
            raise unreachable() from None
        except exceptions.RefreshError as fault:
            raise (unreachable() if fault.retryable else self.account.rejected()) from None
        return str(credentials.token)

    def _token_request(self, *args: Any, **options: Any) -> Any:
        """Make google-auth's token request, with our time limit and our handling of outages.

        Left alone, it would wait two minutes for an answer, and take a 502 for a bad key.
        """
        response = Request(self._token_session)(*args, **options | {"timeout": _TOKEN_TIMEOUT})
        if response.status >= 500 or response.status in (408, 429):
            raise PassingError(f"Google's sign-in is having trouble (error {response.status}).")
        return response
