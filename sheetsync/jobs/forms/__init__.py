"""What a front end needs for forms: their fields, the rows of a tab, and where a problem lies."""
