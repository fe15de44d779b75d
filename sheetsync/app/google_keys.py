"""The key file for Google: keeping one, and trying it. Slow to load."""

import hashlib
from dataclasses import dataclass

from sheetsync.stores import config
from sheetsync.stores.base import StoreError
from sheetsync.stores.google import account, address
from sheetsync.stores.google.connection import Connection, patiently
from sheetsync.stores.google.refusals import PassingError, SwitchedOffError
from sheetsync.stores.google.sign_in import SignedIn

# Google answers "not found" for this ID only if the Sheets API is switched on.
_NO_SHEET = "sheetsync-no-such-sheet"


@dataclass(frozen=True)
class KeyHolder:
    """All of a key that may be shown."""

    robot: str  # The address to share a sheet with. Empty if a gyoji signs in as themselves.
    must_sign_in: bool = False


def holder_of(file: str | None) -> KeyHolder:
    found = account.load_account(file)
    if isinstance(found, SignedIn):
        return KeyHolder("", must_sign_in=not found.has(account.READ))
    return KeyHolder(found.name)


def keep_key(contents: bytes) -> str:
    """Copy a key to a file that only this user can read."""
    account.account_in(contents, "that file")
    file = config.folder() / f"key-{hashlib.sha256(contents).hexdigest()[:12]}.json"
    config.write_privately(file, contents, "The key")
    return str(file)


def try_key(file: str | None) -> None:
    """Refuse a key that cannot reach the Sheets API. It may first wait for a sign-in."""
    found = account.load_account(file)
    if isinstance(found, SignedIn) and not found.has(account.WRITE):
        found.sign_in(account.WRITE)
    connection = Connection(_NO_SHEET, found, address.stand_in())
    patiently(connection.prepare_to_read)
    try:
        connection.get("spreadsheetId", [])
    except StoreError as fault:
        if isinstance(fault, SwitchedOffError | PassingError):
            raise
