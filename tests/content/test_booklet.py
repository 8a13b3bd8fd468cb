"""Booklets as Word saves them, and as Word and PDF readers put them on the clipboard."""

import io
import subprocess
import sys
import zipfile
from dataclasses import replace

import docx
import pytest
from docx.oxml import OxmlElement

from reglesdor import UserError
from reglesdor.content.booklet import Booklet, Role, holds_whole_rules, pasted_lines
from reglesdor.content.formats.word import read_word
from reglesdor.content.unfinished import split
from tests.support import make_pack

TITLES = ["Je porte mon gilet", "Je conduis sans téléphone", "J’alerte"]
BODY = "Pourquoi ?\nUn conducteur ne voit que ce qui brille :\n1. Je regarde.\n2. Je ralentis.\n3. Je passe."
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
Page 2 / 3
Transports de l’Est
qui brille, surtout la nuit.
\uf0b7 Je le mets avant de
descendre
\uf0b7 Je le garde fermé
RÈGLE N°2
Je conduis sans téléphone
Il est interdit de :
• Téléphoner au volant
• Lire un message
Contacts utiles
Régulation : poste 12
Page 3 / 3"""


def pasted(text):
    return Booklet(pasted_lines(text))


def at(booklet, text):
    return [line.text for line in booklet.lines].index(text)


def mark_alike(booklet, text, role):
    booklet.mark(booklet.like(at(booklet, text)), role)


def rules(booklet):
    return [(each.title, each.explanation, *each.key_points.values()) for each in booklet.rules()]


def saved(document):
    document.save(file := io.BytesIO())
    return file.getvalue()


def word_booklet():
    document = docx.Document()
    document.sections[0].footer.paragraphs[0].text = "Cars Bleus, mars"
    document.add_heading("Nos règles", 1)
    for title in TITLES:
        document.add_heading(title, 2)
        document.add_heading("Pourquoi ?", 3)
        document.add_paragraph("Un car surprend.")
        document.add_paragraph("Je regarde", "List Bullet")
    return document


@pytest.mark.parametrize(
    "style",
    ["Règle {n} : {t}", "Règle d’or n°{n} – {t}", "RULE #{n}\n{t}", "{n}.\t{t}", "{n} - {t}", "## {t}"],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n\r\n"])
def test_numbered_headings_are_told_from_lists_and_subheadings(style, newline):
    parts = [f"{style.format(n=n, t=title)}\n{BODY}" for n, title in enumerate(TITLES, 1)]
    booklet = pasted("\n".join(["Lisez ce livret.", *parts]).replace("\n", newline))
    assert rules(booklet) == [(title, BODY) for title in TITLES]
    assert booklet.taken_for()[0] == Role.LEFT_OUT and not booklet.questions()


def test_a_pdf_with_its_contents_page_margins_and_cut_lines():
    booklet = pasted(PDF)
    assert [booklet.lines[index].text for index in booklet.questions()] == ["Transports de l’Est"]
    assert not any(each.key_points for each in booklet.rules())
    mark_alike(booklet, "Transports de l’Est", Role.LEFT_OUT)
    mark_alike(booklet, "Je le garde fermé", Role.KEY_POINT)
    booklet.mark(booklet.until_next_title(at(booklet, "Contacts utiles")), Role.LEFT_OUT)
    assert rules(booklet) == [
        (
            "Je porte mon gilet dans la cour et à l’atelier",
            "Dans la cour, un conducteur qui manœuvre ne voit que ce qui brille, surtout la nuit.",
            "Je le mets avant de descendre",
            "Je le garde fermé",
        ),
        ("Je conduis sans téléphone", "Il est interdit de :\n- Téléphoner au volant\n- Lire un message"),
    ]


@pytest.mark.parametrize("footer", ["{n}", "- {n} -", "{n} Livret des Cars Bleus – mars 2026", "Page {n}/9"])
def test_page_numbers_are_left_out_and_a_repeated_point_is_not(footer):
    pages = [f"Règle {n} : {t}\n• Je regarde\n{footer.format(n=n + 2)}" for n, t in enumerate(TITLES, 1)]
    assert rules(pasted("\n".join(pages))) == [(title, "- Je regarde") for title in TITLES]


@pytest.mark.parametrize(("stop", "text"), [("", "Ma devise {n}"), (".", "Un risque. Un autre, {n}.")])
def test_unnumbered_titles_are_not_guessed_but_follow_the_first(stop, text):
    texts = [text.format(n=word) for word in ("ici", "là", "ailleurs")]
    booklet = pasted("\n".join(f"{t}{stop}\n{x}\n• Je regarde" for t, x in zip(TITLES, texts, strict=True)))
    assert not booklet.rules()
    mark_alike(booklet, TITLES[0] + stop, Role.TITLE)
    assert rules(booklet) == [(t + stop, f"{x}\n- Je regarde") for t, x in zip(TITLES, texts, strict=True)]


def test_a_cut_word_is_asked_unless_the_booklet_spells_it():
    booklet = pasted("Règle 1 : Équipement\nMon équi-\npement, l’après‐\nmidi.\nRègle 2 : B\nOui.")
    assert booklet.questions() == [2] and booklet.cut_words()[2] == ("l’aprèsmidi.", "l’après-midi.")
    booklet.spellings[2] = "l’après-midi."
    assert booklet.rules()[0].explanation == "Mon équipement, l’après-midi." and not booklet.questions()


def test_a_text_that_starts_on_its_title_s_line():
    text = "Une phrase bien assez longue. " * 4
    first, _second = pasted(f"1. Alcool : {text}\nSuite.\n2. Vitesse. {text}\nFin.").rules()
    assert (first.title, first.explanation) == ("Alcool", f"{text.strip()}\nSuite.")


def test_titles_alone_are_no_booklet():
    assert not holds_whole_rules("1. Gilet\n2. Alerte.\n3. Vitesse")
    assert holds_whole_rules("Gilet\nJe le porte.\nAlerte\nJ’appelle.")


@pytest.mark.parametrize("text", [" \n", "a" * 100_001], ids=["blank", "huge"])
def test_nothing_or_too_much_is_refused(text):
    with pytest.raises(UserError):
        pasted(text)


def test_word_knows_its_headings_lists_and_footers():
    booklet = Booklet(read_word(saved(word_booklet()), "a.docx"))
    assert rules(booklet) == [(title, "Pourquoi ?\nUn car surprend.\n- Je regarde") for title in TITLES]
    assert booklet.roles[at(booklet, "Cars Bleus, mars")] == Role.LEFT_OUT and not booklet.questions()


def test_word_is_read_as_it_shows_with_its_tables_and_tracked_changes():
    document = docx.Document()
    cells = document.add_table(1, 2).rows[0].cells
    paragraph = cells[0].merge(cells[1]).paragraphs[0]
    paragraph.add_run("30").font.strike = True
    paragraph.add_run("15 m")
    paragraph.add_run("2").font.superscript = True
    insertion = OxmlElement("w:ins")
    insertion.append(paragraph.add_run(" au plus").element)
    paragraph._p.append(insertion)
    assert [line.text for line in read_word(saved(document), "a.docx")] == ["15 m² au plus"]


def test_an_empty_or_damaged_word_file_is_refused_by_name():
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("word/document.xml", "<")
    for data in (saved(docx.Document()), file.getvalue(), saved(word_booklet())[:900]):
        with pytest.raises(UserError, match=r"a\.docx"):
            read_word(data, "a.docx")


def test_the_screen_does_not_load_the_word_library():
    code = "import sys, reglesdor.ui.screens.packs; sys.exit('docx' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_text_that_is_too_long_waits_without_its_rule():
    pack = make_pack(rules=3)
    first = replace(pack.rules[0], key_points=("a" * 77, "Je regarde"), explanation="a" * 1201)
    parts = split(replace(pack, rules=(first, *pack.rules[1:])))
    assert [rule.title for rule in parts.played.rules] == [rule.title for rule in pack.rules]
    assert parts.played.rules[0].key_points == ("Je regarde",)
    assert parts.caveat.endswith(": point clé 1 de la règle 1, explication de la règle 1.")
