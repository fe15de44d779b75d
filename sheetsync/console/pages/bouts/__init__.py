"""Bouts: the torikumi by day, and results that are pasted from Discord."""

from flask import Blueprint

from sheetsync.console.pages.bouts import days, paste, teach

pages = Blueprint("bouts", __name__)
pages.register_blueprint(days.pages)
pages.register_blueprint(paste.pages)
pages.register_blueprint(teach.pages)
