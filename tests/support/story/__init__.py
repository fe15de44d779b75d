"""A whole basho on simcord, and all that can go wrong in it."""
