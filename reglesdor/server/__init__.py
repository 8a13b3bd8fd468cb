"""Serving the dashboard. voila.json names the classes here, so that plain `voila` behaves the same."""
