"""What the download is made of."""

from dataclasses import dataclass
from pathlib import Path

PYTHON = "3.11"
CHECKOUT = Path(__file__).parent.parent


@dataclass(frozen=True)
class Part:
    """One package. Every file of the download comes from a part, so none escapes its licence."""

    name: str
    version: str
    terms: str  # The licence's name.
    licences: dict[str, Path]  # Its texts, by the names that they get.
    files: dict[str, Path]  # By their paths in the download.
