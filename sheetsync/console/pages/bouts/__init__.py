"""Bouts: the torikumi by day, and results that are pasted from Discord."""

from flask import Blueprint

from sheetsync.console.pages.bouts import days, paste, saving, teach

pages = Blueprint("bouts", __name__)
for part in (days, saving, paste, teach):
    pages.register_blueprint(part.pages)
