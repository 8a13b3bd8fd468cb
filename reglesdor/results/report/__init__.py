"""The report: one HTML file that needs nothing else. `page` puts it together."""

from reglesdor.results.report.page import report_html

__all__ = ["report_html"]
