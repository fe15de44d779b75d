"""Finding a tab, its header and its rows, so that each fault has an address."""
