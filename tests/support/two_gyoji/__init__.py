"""Two gyoji who can be given the same work: one has only the console, the other a terminal."""
