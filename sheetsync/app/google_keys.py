"""The key file for Google: keeping one, and trying it. Slow to load."""

import hashlib
import os
from dataclasses import dataclass

from sheetsync.stores import config
from sheetsync.stores.base import StoreError
from sheetsync.stores.google import account, address
from sheetsync.stores.google.connection import Connection, patiently
from sheetsync.stores.google.sign_in import SignedIn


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
    """Copy a key to a file that only this user can read, once Google has accepted it."""
    found = account.account_in(contents, "that file")
    if not isinstance(found, SignedIn):
        patiently(Connection("", found, address.stand_in()).prepare_to_read)
    file = config.folder() / f"key-{hashlib.sha256(contents).hexdigest()[:12]}.json"
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with os.fdopen(os.open(file, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as kept:
            kept.write(contents)
    except OSError as fault:
        raise StoreError(f"The key could not be kept in {file.parent}: {fault.strerror}.") from None
    return str(file)


def sign_in(file: str | None) -> None:
    """Open Google's sign-in in a browser, and wait for it. A robot needs none."""
    if isinstance(found := account.load_account(file), SignedIn):
        found.sign_in(account.WRITE)
