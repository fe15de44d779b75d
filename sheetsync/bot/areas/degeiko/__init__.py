"""What is played between basho: maezumo, the gauntlet, alter-egos, moshi-ai and the hill."""

from sheetsync.app.live import LiveBout
from sheetsync.bot.area import Area
from sheetsync.bot.areas.bouts.spar import VARIATIONS, Variation
from sheetsync.bot.areas.degeiko import alter_egos, challenges, hill, moshi_ai, trials
from sheetsync.bot.interactions.call import Call


async def _vary(call: Call, spar: LiveBout) -> LiveBout:
    bout = await trials.as_a_trial(call, spar)
    return alter_egos.in_disguise(call, bout) if bout.occasion == spar.occasion else bout


VARIATIONS.append(Variation(alter_egos.unmasked, _vary))
AREA = Area(
    [trials.maezumo, trials.gauntlet, alter_egos.GROUP, moshi_ai.moshi_ai, hill.hill],
    on_ready=challenges.allow_for_downtime,
)
