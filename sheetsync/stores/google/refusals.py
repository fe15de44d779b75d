"""Turns Google's errors into messages that tell the user what to do."""

from contextlib import suppress
from typing import Any

from requests import Response

from sheetsync.league.words import tidy
from sheetsync.stores.base import StoreError
from sheetsync.stores.google.account import Account
from sheetsync.stores.google.address import XLSX_IN_DRIVE

UNPROTECT = "In the sheet, open Data > Protect sheets and ranges, and let {} edit it."
_PASSING = (408, 409, 499)  # Timed out, clashed with another change, and cancelled.


class PassingError(StoreError):
    """A temporary fault, which is worth another try.

    If `may_have_landed`, the write may have been applied, so check that before sending it again.
    """

    def __init__(self, message: str, may_have_landed: bool = False, is_quota: bool = False) -> None:
        super().__init__(message)
        self.may_have_landed, self.is_quota = may_have_landed, is_quota


class BadRequestError(StoreError):
    """Google refused the request and applied none of it, perhaps because the sheet changed."""


class SwitchedOffError(StoreError):
    """The key's project has not enabled the Sheets API."""


def unreachable(may_have_landed: bool = False) -> PassingError:
    return PassingError(
        "Google could not be reached, or did not answer in time. Check the internet connection, "
        "then try again.",
        may_have_landed,
    )


def explain(response: Response, account: Account, key: str, is_write: bool) -> StoreError:
    status, error = response.status_code, _error_of(response)
    said = tidy(str(error.get("message", "")))[:300]
    if status == 429 or "ratelimitexceeded" in str(error).lower():
        return PassingError(
            "Google's quota is used up. Wait a minute, then try again.", is_quota=True
        )
    if status >= 500 or status in _PASSING:
        return PassingError(f"Google is having trouble (error {status}). Try again later.", True)
    if status == 404:
        return StoreError(
            f"Google has no sheet with {key} in its link. Open the sheet, and copy the whole "
            f"link from the "
            "browser's address bar."
        )
    if "SERVICE_DISABLED" in str(error) or "has not been used in project" in said:
        return SwitchedOffError(
            "The Google Sheets API is switched off for these credentials. In the Google Cloud "
            "console, open APIs & Services > Library > Google Sheets API, click Enable, and wait a "
            "minute."
        )
    if "protected" in said:
        return StoreError(f"A cell that must change is protected. {UNPROTECT.format(account.name)}")
    share = f"In the sheet, click Share, and make {account.name} an Editor"
    if status == 403 and is_write:
        return StoreError(f"sheetsync can view the sheet but not edit it. {share}.")
    if status == 403:
        return StoreError(
            f"sheetsync cannot open the sheet with {key} in its link. {share}. For a sign-up "
            "sheet, Viewer is enough."
        )
    if error.get("status") == "FAILED_PRECONDITION":
        return StoreError(XLSX_IN_DRIVE)
    return BadRequestError(f"Google refused the request (error {status}): {said}")


def _error_of(response: Response) -> dict[str, Any]:
    with suppress(ValueError, KeyError, TypeError):  # A proxy's page is no JSON.
        return dict(response.json()["error"])
    return {}
