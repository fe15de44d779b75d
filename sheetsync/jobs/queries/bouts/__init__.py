"""A basho's bouts, and pasted results, as a gyoji is shown them."""
