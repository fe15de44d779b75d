"""Single cells: their parsers, and the ways in which a league may spell a value."""
