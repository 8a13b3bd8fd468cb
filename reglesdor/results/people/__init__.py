"""Attendance exports, found wherever results are, and as DataFrames. Nothing else here names people."""
