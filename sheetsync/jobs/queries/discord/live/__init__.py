"""What a live bout asks of the workbook: who steps up, and the row that it comes to."""
