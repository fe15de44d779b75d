"""Builds the Windows download. `download/` has the files that go into it as they are."""
