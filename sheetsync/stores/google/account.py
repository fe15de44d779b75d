"""Who sheetsync is to Google: a service account, or a gyoji who has signed in.

No message here quotes a key file or a token reply, or chains an exception that might.
"""

import json
import os
from pathlib import Path
from typing import Any, Protocol

from google.auth.credentials import Credentials
from google.oauth2 import service_account

from sheetsync.league.advice import Advice, Option
from sheetsync.stores import paths
from sheetsync.stores.base import StoreError
from sheetsync.stores.google.sign_in import SignedIn

READ = "https://www.googleapis.com/auth/spreadsheets.readonly"
WRITE = "https://www.googleapis.com/auth/spreadsheets"

NEW_KEY = (
    "In the Google Cloud console, open IAM & Admin > Service Accounts > your account > Keys > "
    "Add key > Create new key > JSON, and use the file that it downloads."
)


class Account(Protocol):
    name: str  # Finishes the sentence `Share the sheet with …`.

    def credentials(self, scope: str) -> Credentials: ...

    def rejected(self) -> StoreError:
        """What to say when Google will not give or take a token."""


class ServiceAccount:
    def __init__(self, key: dict[str, Any], file: str) -> None:
        self._credentials = service_account.Credentials.from_service_account_info(key)  # type: ignore[no-untyped-call]
        self._file = file
        self.name = str(key["client_email"])

    def credentials(self, scope: str) -> Credentials:
        scoped: Credentials = self._credentials.with_scopes([scope])
        return scoped

    def rejected(self) -> StoreError:
        return StoreError(
            f"Google does not accept the key in {self._file}. Check this computer's date and time. "
            f"If they are right, the key has been deleted or disabled. {NEW_KEY}"
        )


def load_account(file: str | os.PathLike[str] | None) -> Account:
    file = file or os.environ.get("GOOGLE_APPLICATION_CREDENTIALS")
    if not file:
        raise StoreError(
            Advice(
                "A Google Sheet needs credentials: add ",
                Option("credentials"),
                " with your key file. docs/google.md shows how to get one.",
            )
        )
    path = paths.meant(Path(file))
    # A key pasted in place of a file's name must not be echoed.
    is_a_name = path.suffix == ".json" and len(path.name) < 200 and "{" not in str(file)
    name = path.name if is_a_name else "the credentials file"
    try:
        return account_in(path.read_bytes(), name)
    except OSError as fault:
        raise StoreError(f"Could not read {name}: {fault.strerror}.") from None
    except ValueError:  # No file can have such a name.
        raise StoreError(f"Could not read {name}.") from None


def account_in(contents: bytes, name: str) -> Account:
    try:
        key = json.loads(contents)
        if "installed" in key:
            return SignedIn(key["installed"], read_scope=READ)
        if "web" in key:
            raise StoreError(
                f"{name} is for a web application. In the Google Cloud console, create an OAuth "
                "client of the type Desktop app, and use its file."
            )
        return ServiceAccount(key, name)
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise StoreError(f"There is no usable Google key in {name}. {NEW_KEY}") from None
