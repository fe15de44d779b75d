"""What only the Discord bot asks of the workbook."""
