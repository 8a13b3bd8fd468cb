"""What a workbook's summary and a sign-in sheet say of a session that had no screen."""

from datetime import datetime

import pypdfium2

from reglesdor import Results
from reglesdor.offscreen import record_cardboard
from reglesdor.printing.sign_in_sheet import attendance_pdf
from reglesdor.results.workbook import summarise
from tests.support import TEAMS, make_pack, record_individual

ABOUT = {"pack": make_pack(), "rules": [2], "started_at": datetime(2026, 3, 4, 12), "site": "Sète"}


def test_a_summary_invents_no_ending_hour_or_success_rate(store):
    game = record_cardboard(store, TEAMS[:2], [12, -2], players=[3, None], **ABOUT)
    summary = summarise(game.results())
    assert summary.sections[0][2] == [["Bleus", 3, 12], ["Rouges", None, -2]] and "12 h" not in str(summary)
    welcome = record_individual(store, **ABOUT)
    ((_title, _header, rules),) = summarise(welcome.results()).sections
    assert rules[:2] == [("1. Titre 1", "Non"), ("2. Titre 2", "Oui")]
    both = str(summarise(Results.from_store(store)))
    assert "Partie sur carton" in both and "Accueil individuel" in both
    assert "Non terminée" not in both and "0 sur 8" not in both and "Jamais posée" not in both


def test_every_page_of_a_sign_in_sheet_says_when_and_where(store):
    game = record_cardboard(store, TEAMS, [1, 2, 3, 4], players=[8] * 4, **ABOUT)
    pages = pypdfium2.PdfDocument(attendance_pdf(store.folder, game.id))
    assert len(pages) > 1
    assert all("04/03/2026 · Sète" in page.get_textpage().get_text_bounded() for page in pages)
