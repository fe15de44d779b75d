"""What is played between basho. A game knows each rikishi by shikona, as a newcomer has no ID."""
