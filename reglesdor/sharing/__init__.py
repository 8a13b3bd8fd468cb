"""The folder that a company shares: where things go in it, and head office's list of sites."""
