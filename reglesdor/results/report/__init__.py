"""The report: one HTML file that needs nothing else. `page` puts it together."""

from reglesdor.results.report.page import is_report, report_html

__all__ = ["is_report", "report_html"]
