"""The board on which the banzuke team arranges a draft by hand."""
