"""What the Discord bot says, as plain records that need no Discord library."""
