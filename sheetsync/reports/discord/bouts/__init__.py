"""A live bout: what the channel sees, and what each player sees alone."""
