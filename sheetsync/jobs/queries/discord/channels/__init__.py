"""What the Discord bot posts in the league's channels, and what it reads there."""
