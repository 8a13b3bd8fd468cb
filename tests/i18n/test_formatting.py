import subprocess
import sys
from dataclasses import replace
from datetime import date

import pytest

from reglesdor import i18n, load_pack
from reglesdor.content.formats.cell_formats import shown
from reglesdor.content.formats.gift import write_gift
from reglesdor.files.tables import cell_text
from reglesdor.i18n import formatting


def samples():
    texts = [
        formatting.number(1234567.891, 2),
        formatting.number(2.5, 2, padded=True),
        formatting.number(1200.04, 1),
        formatting.number(-0.2),
        formatting.percent(0.636),
        formatting.percent(0.5, 1, padded=True),
        formatting.day(date(2026, 3, 1)),
        formatting.day(date(2026, 3, 11)),
    ]
    return [text.replace("\u00a0", "_") for text in texts]


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("fr", ["1_234_567,89", "2,50", "1_200", "0", "64_%", "50,0_%", "1er mars 2026", "11 mars 2026"]),
        ("en", ["1,234,567.89", "2.50", "1,200", "0", "64%", "50.0%", "1 March 2026", "11 March 2026"]),
    ],
)
def test_numbers_and_dates_follow_the_language(code, expected):
    i18n.set_language(code)
    assert samples() == expected


@pytest.fixture
def german(monkeypatch):
    monkeypatch.setitem(i18n.SPOKEN, "de", i18n.Language("Deutsch", "de_DE", ("Wahr", "Falsch")))
    monkeypatch.setitem(i18n.LANGUAGES, "de", "Deutsch")
    i18n.set_language("de")


def test_a_pack_in_another_language_has_its_own_words_and_numbers(german):
    assert [cell_text(cell, "de") for cell in (True, 0.5)] == ["Wahr", "0,5"]
    assert shown(1234.5, "#,##0.00", "de") == "1.234,50"
    assert "Expected answer" in write_gift(replace(load_pack(), language="de")).decode()


def test_another_language_takes_its_numbers_and_dates_from_its_entry(german):
    assert {"1.234.567,89", "50,0_%", "11. März 2026"} <= set(samples())


def test_the_first_screen_does_not_wait_for_babel():
    script = """
import asyncio, sys
from reglesdor.ui.app import dashboard

async def load():
    dashboard()
    print("reglesdor.ui.screens.setup" in sys.modules, "babel" in sys.modules)

asyncio.run(load())
"""
    said = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert said.stdout.split()[-2:] == ["True", "False"]
