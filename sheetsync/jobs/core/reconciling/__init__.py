"""Checks that the roster, the hidden tabs, Runs, the Ledger and History agree.

`verdict` asks each module here in turn, and `sealing` records what the next run will ask about.
"""
