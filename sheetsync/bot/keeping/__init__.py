"""What the bot keeps through a restart, and delivers to the workbook or to Discord."""
