"""The answers to the commands that anyone may give."""
