"""A new version of nbconvert could slow each page load down with no other sign."""

import sys

import pytest
from jinja2 import Environment


def test_a_second_page_compiles_no_template(monkeypatch):
    monkeypatch.setitem(sys.modules, "rfc3987_syntax", None)  # as the server does: it takes seconds to import
    from nbconvert.exporters import HTMLExporter, templateexporter

    from reglesdor.server import templates

    monkeypatch.setattr(templateexporter, "JINJA_EXTENSIONS", list(templateexporter.JINJA_EXTENSIONS))
    templates.compile_once()
    first = HTMLExporter().template
    monkeypatch.setattr(Environment, "compile", lambda *_arguments, **_options: pytest.fail("compiled again"))
    assert HTMLExporter().template.name == first.name
