"""Booklets as Word and PDF readers put them on the clipboard."""

import pytest

from reglesdor import UserError
from reglesdor.content.booklet import Booklet

TITLES = ["Je porte mon gilet", "Je conduis sans téléphone", "J’alerte"]
BODY = "Pourquoi ?\nUn conducteur ne voit que ce qui brille.\n1. Je regarde.\n2. Je ralentis.\n3. Je passe."
PDF = """LIVRET SÉCURITÉ
Sommaire
Règle 1 : Gilet ........ 2
Règle 2 : Téléphone ........ 3
Page 1 / 3
Transports de l’Est
RÈGLE N°1
Je porte mon gilet dans la cour
et à l’atelier
Dans la cour, un conducteur qui manœuvre ne voit que ce
qui brille, surtout la nuit.
\uf0b7 Je le mets avant de descendre
\uf0b7 Je le garde fermé
Page 2 / 3
Transports de l’Est
RÈGLE N°2
Je conduis sans téléphone
Il est interdit de :
• Téléphoner au volant
• Lire un message
Contacts utiles
Régulation : poste 12
Page 3 / 3"""


@pytest.mark.parametrize(
    "style",
    [
        "Règle {n} : {t}",
        "Règle d’or n°{n} – {t}",
        "RULE #{n}\n{t}",
        "{n}.\t{t}",
        "{n} - {t}",
        "{n}\n{t}",
        "## {t}",
        "{t}",
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n\r\n"])
def test_headings_are_told_from_lists_and_subheadings(style, newline):
    parts = [f"{style.format(n=n, t=title)}\n{BODY}" for n, title in enumerate(TITLES, 1)]
    booklet = Booklet("\n".join(["Lisez ce livret.", *parts]).replace("\n", newline))
    assert [(each.title, each.explanation) for each in booklet.rules()] == [(t, BODY) for t in TITLES]
    assert booklet.opening == range(1)


def test_a_pdf_with_its_contents_page_margins_and_cut_lines():
    booklet = Booklet(PDF)
    first, second = booklet.rules()
    assert first.title == "Je porte mon gilet dans la cour et à l’atelier"
    assert (
        first.explanation
        == "Dans la cour, un conducteur qui manœuvre ne voit que ce qui brille, surtout la nuit."
    )
    assert first.key_points == ("Je le mets avant de descendre", "Je le garde fermé")
    # Projected alone, this list would say the opposite of the rule.
    assert second.explanation == "Il est interdit de :\n- Téléphoner au volant\n- Lire un message"
    assert not second.key_points
    placed = [*booklet.opening, *(index for each in booklet.sections() for index in each.lines)]
    assert {*(booklet.lines[index] for index in placed), *booklet.margins} == set(PDF.splitlines())


def test_capitals_are_headings_and_an_introduction_is_no_rule():
    booklet = Booklet("INTRODUCTION\nBonjour.\nALCOOL\nEn bref\nJamais.\nVITESSE\nJe ralentis.")
    assert [each.title for each in booklet.rules()] == ["ALCOOL", "VITESSE"]


def test_a_text_that_starts_on_its_title_s_line():
    text = "Une phrase bien assez longue. " * 4
    first, _second = Booklet(f"1. Alcool : {text}\nSuite.\n2. Vitesse. {text}\nSuite.").rules()
    assert (first.title, first.explanation) == ("Alcool", f"{text.strip()}\nSuite.")


def test_no_heading_is_invented():
    booklet = Booklet("Une phrase.\nUne autre.")
    assert not booklet.sections() and booklet.opening == range(2)


@pytest.mark.parametrize("text", [" \n", "a" * 100_001], ids=["blank", "huge"])
def test_nothing_or_too_much_is_refused(text):
    with pytest.raises(UserError):
        Booklet(text)


def test_bare_numbers_of_the_overview_the_pages_and_the_rules():
    footer = "Transports de l’Est, édition de mars."
    overview = [f"{n}\n{title}" for n, title in enumerate(TITLES, 1)]
    pages = [f"{heading}\nTexte {n}.\n{footer}\n{n}" for n, heading in enumerate(overview, 2)]
    booklet = Booklet("\n".join(["1\n2\n3\nEn bref", *overview, *pages]))
    expected = [(title, f"Texte {n}.") for n, title in enumerate(TITLES, 2)]
    assert [(each.title, each.explanation) for each in booklet.rules()] == expected
    assert booklet.margins == [footer, "2", "3", "4"]
