"""Lists of the rows that gyoji type, and the forms that add, change and remove them."""

from sheetsync.console.pages.tabs import lists, newcomer, pasting, rows, settings
from sheetsync.console.pages.tabs.parts import pages

__all__ = ["lists", "newcomer", "pages", "pasting", "rows", "settings"]
