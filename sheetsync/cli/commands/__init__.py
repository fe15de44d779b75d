"""The commands. Each imports its job when it runs, so that `--help` answers at once."""

from sheetsync.cli.commands import (
    adopt,
    banzuke,
    bot,
    bouts,
    careers,
    console,
    mahjong,
    queries,
    setup,
)

# In the order of docs/commands.md.
COMMANDS = (
    careers.sync,
    queries.budgets,
    careers.ready,
    queries.report,
    banzuke.banzuke,
    queries.register,
    queries.check,
    queries.why,
    careers.undo,
    careers.repair,
    setup.mirror,
    setup.init,
    setup.demo,
    adopt.adopt,
    bot.bot,
    console.console,
    mahjong.mahjong,
    mahjong.mahjong_hand,
    bouts.torikumi,
    bouts.slohyo,
    bouts.odds,
)
