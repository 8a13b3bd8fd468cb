"""Results as files: the workbook, CSV and Parquet."""
