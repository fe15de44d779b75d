"""What the bot says of the games between basho."""
