"""The banzuke board: opening it from the workbook, a turn at it, and saving it."""
