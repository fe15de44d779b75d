"""Whether a player may still answer the sign-up for themselves."""

from sheetsync.jobs.queries.sign_up_list import SignUpList, Standing


def why_closed(found: SignUpList, key: str) -> str:
    """Empty if it is open to that rikishi."""
    if (player := found.players.get(key)) is None:
        return f"Sign-up for {found.basho} is not open" + " to that rikishi" * bool(found.players)
    fought = player.planner.circumstances.basho.fought
    is_late = player.standing is Standing.SILENT and key not in fought
    is_mendable = player.standing is Standing.FAULTY and not player.planner.is_locked
    if fought and not (is_late or is_mendable):
        return (
            f"Sign-up for {found.basho} has closed, as its bouts have begun. The next one opens "
            "once it has been settled"
        )
    if player.awaits_dice:
        return (
            f"Sign-up is not open to {player.rikishi.shikona} yet. A gyoji first has to run ready, "
            "which rolls what they have to spend"
        )
    return ""
