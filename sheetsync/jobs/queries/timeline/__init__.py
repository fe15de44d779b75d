"""Where a basho stands, what it is waiting for, and the next step."""
