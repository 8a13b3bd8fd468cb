"""What a board will do, as a chart and in words."""
