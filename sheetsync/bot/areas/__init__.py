"""The bot's commands, by who they are for."""

# isort: off
# `/help` lists a gyoji's commands in the order in which they are imported.
from sheetsync.bot.areas import look_ups, players, slohyo, bouts, degeiko, runs, channels

AREAS = [each.AREA for each in (look_ups, players, slohyo, bouts, degeiko, runs, channels)]
