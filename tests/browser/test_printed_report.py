import io
from datetime import date

import pdfplumber

from reglesdor import Results
from reglesdor.results import demo
from reglesdor.results.report import report_html
from tests.results.companies import crowded


def test_the_directors_page_is_one_sheet_however_crowded(store, context):
    demo.fill(store, demo.demo_games(250, seed=7, last_day=date(2026, 12, 31)))
    results = crowded(Results.from_store(store))
    with context.new_page() as page:
        page.set_content(report_html(results, ", ".join(results.site_list["site"])))
        printed = page.pdf(prefer_css_page_size=True, page_ranges="1-2")
    with pdfplumber.open(io.BytesIO(printed)) as document:
        first, second = (sheet.extract_text() for sheet in document.pages)
    assert "Que retiennent" in first and "Vérifier l’édition" in first and "Site par site" not in first
    assert second.startswith("Site par site")
