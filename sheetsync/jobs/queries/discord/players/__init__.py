"""What a player may ask for on Discord, and what it would come to."""
