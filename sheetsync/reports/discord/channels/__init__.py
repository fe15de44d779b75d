"""What the bot says in the league's channels, and to the gyoji who choose them."""
