import io
import re
import subprocess
import sys
from dataclasses import replace
from itertools import islice

import pdfplumber
import pypdfium2
import pytest

from reglesdor import UserError, load_board, load_pack
from reglesdor.cli import main
from reglesdor.game import Edition
from reglesdor.i18n import rulebook
from reglesdor.palette import TEAM_COLOURS
from reglesdor.people import records
from reglesdor.people.person import Person
from reglesdor.printing import kit as printing
from reglesdor.printing.deck import as_printed
from reglesdor.printing.sign_in_sheet import attendance_pdf
from tests.printing.packs import largest_pack
from tests.support import make_board, make_pack, started

MM = 72 / 25.4
LARGE = largest_pack(rules=2, cards=2)
TWELVE = largest_pack(cards=1)


def read(data):
    return pdfplumber.open(io.BytesIO(data)).pages


def printed(key, pack, board=None, **options):
    return printing.render(key, pack, [board or make_board("?12xz" * 2)], **options)


def pages(key, pack, board=None, **options):
    return read(printed(key, pack, board, **options))


def squeezed(text):
    return "".join(text.split())


def letters(*sheets):
    """In the order in which they were drawn, without spaces: wrapping makes no difference."""
    return squeezed("".join(char["text"] for page in sheets for char in page.chars))


def all_letters(pdf, first=None):
    """Many times quicker than `letters`, where no place, size or colour is needed."""
    texts = (page.get_textpage().get_text_range() for page in islice(pypdfium2.PdfDocument(pdf), first))
    return squeezed("".join(texts)).replace("\ufffe", "-")  # pdfium's mark for a hyphen that ends a line


def with_first_rule(pack, **changes):
    return replace(pack, rules=(replace(pack.rules[0], **changes), *pack.rules[1:]))


def millimetres(page):
    return round(page.width / MM), round(page.height / MM)


def test_the_command_writes_every_document_at_its_paper_size_with_the_example_notice(tmp_path):
    folder = tmp_path / "kit à imprimer"
    assert main(["print", str(folder), "--teams", "4"]) == 0
    first_pages = {path.name: read(path.read_bytes())[0] for path in folder.iterdir()}
    sizes = {name: millimetres(page) for name, page in first_pages.items()}
    assert sizes == {document.file_name: (210, 297) for document in printing.documents().values()} | {
        "livret-A5.pdf": (148, 210),
        "livret-a-plier-A4.pdf": (297, 210),
        "plateau-A3.pdf": (420, 297),
        "plateau-A4.pdf": (297, 210),
        "affiche-A3.pdf": (297, 420),
    }
    unmarked = [name for name in first_pages if "d’exemple" not in all_letters(folder / name, first=1)]
    assert sorted(unmarked) == ["cartons-de-reponse.pdf", "pions-et-de.pdf"]
    assert squeezed(load_board(teams=4).name) in all_letters(folder / "plateau-A3.pdf", first=1)


def test_a_folder_that_cannot_be_made_gives_a_message(tmp_path, capsys):
    (tmp_path / "pris").touch()
    assert main(["print", str(tmp_path / "pris")]) == 1
    assert "pris" in capsys.readouterr().err


def test_listing_the_documents_loads_nothing_heavy():
    code = "import sys, reglesdor.printing; print({'reportlab', 'matplotlib', 'pandas'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize("key", ["booklet", "board-a4", "cards", "answers", "scores", "attendance", "poster"])
def test_the_longest_texts_stay_readable_on_the_page_and_never_overlap(key):
    for page in pages(key, LARGE if key in ("cards", "answers") else TWELVE):
        assert min(char["size"] for char in page.chars) >= 5
        words = page.extract_words(use_text_flow=True, y_tolerance=1)
        edges = [(w["x0"], w["top"], page.width - w["x1"], page.height - w["bottom"]) for w in words]
        assert min(map(min, edges)) > 5 * MM
        words.sort(key=lambda word: word["top"])
        for index, word in enumerate(words):
            level = (other for other in words[index + 1 : index + 40] if other["top"] < word["bottom"] - 1)
            assert [o["text"] for o in level if o["x0"] < word["x1"] - 1 and word["x0"] < o["x1"] - 1] == []


def test_the_booklet_holds_every_rule_whole_and_no_card():
    content = all_letters(printed("booklet", LARGE))
    for rule in LARGE.rules:
        assert squeezed(rule.title) in content
        assert squeezed(rule.explanation) in content
        assert all(squeezed(point) in content for point in rule.key_points)
    assert "question" not in content
    assert "exemple" not in content


@pytest.mark.parametrize("rules", [2, 3, 8, 9])
def test_the_folded_booklet_reads_in_order(rules):
    pack = make_pack(rules)
    sides = [
        [letters(side.crop((x, 0, x + 420, 595))) for x in (0, 421)] for side in pages("booklet-folded", pack)
    ]
    going_in = [side[1 - index % 2] for index, side in enumerate(sides)]
    coming_out = [side[index % 2] for index, side in enumerate(sides)][::-1]
    assert len(sides) % 2 == 0
    assert going_in + coming_out == [letters(page) for page in pages("booklet", pack)]


@pytest.mark.parametrize(
    "pack", [load_pack(), LARGE, make_pack(2, 1), make_pack(3, 10)], ids=lambda pack: pack.id
)
def test_each_card_is_whole_inside_its_outline_with_its_own_back_behind_it(pack):
    sheets = pages("cards", pack, all_cards=True)
    deck = (
        (rule, card)
        for part in (slice(3), slice(3, None))
        for rule in pack.rules
        for card in rule.cards[part]
    )
    for front, back in zip(sheets[::2], sheets[1::2], strict=True):
        assert back.images == []
        for cut in (curve for curve in front.curves if curve["stroke"]):
            rule, card = next(deck)
            face = front.within_bbox((cut["x0"], cut["top"], cut["x1"], cut["bottom"]))
            assert all(squeezed(text) in letters(face) for text in (card.question, *card.choices))
            assert len(face.images) == bool(card.picture)
            behind = (front.width - cut["x1"], cut["top"], front.width - cut["x0"], cut["bottom"])
            assert letters(back.within_bbox(behind)) == f"RÈGLED’OR{rule.number}"
            colour = pytest.approx([byte / 255 for byte in bytes.fromhex(rule.colour[1:])], abs=0.01)
            assert any(
                shape["fill"]
                and list(shape["non_stroking_color"]) == colour
                and [shape[side] for side in ("x0", "top", "x1", "bottom")]
                == pytest.approx(
                    [edge + bleed * MM for edge, bleed in zip(behind, (-2.5, -2.5, 2.5, 2.5), strict=True)],
                    abs=0.1,
                )
                for shape in back.curves + back.rects
            )
    assert next(deck, None) is None


@pytest.mark.parametrize("key", ["cards", "board-a4", "scores"])
def test_what_lies_on_the_table_gives_nothing_away(key):
    content = all_letters(printed(key, LARGE))
    assert [
        secret for secret in ("titre", "reponse", "pourquoi", "explication", "essentiel") if secret in content
    ] == []


def test_the_right_choice_looks_like_the_others():
    card = replace(make_pack().rules[0].cards[0], fixed_order=True)
    pack = with_first_rule(make_pack(2, 1), cards=(card,))
    other = with_first_rule(pack, cards=(replace(card, answer=card.choices[2]),))
    first, second = (pages("cards", each)[0].page_obj.contents[0].get_data() for each in (pack, other))
    assert first == second


def test_the_trainers_sheet_has_the_rules_of_play_and_every_answer():
    content = all_letters(printed("answers", LARGE))
    expected = [text for _topic, text in rulebook.printed_rules() + rulebook.rulings()]
    for rule in LARGE.rules:
        expected += [
            rule.explanation,
            *rule.key_points,
            *(f"{card.question}{card.answer}" for card in rule.cards[1:]),
        ]
        expected.append(f"– {rule.cards[0].answer}")
    assert [text for text in expected if squeezed(text) not in content] == []


@pytest.mark.parametrize("explanation", ["W" * 1200, "a\n" * 599 + "z"], ids=["one word", "600 lines"])
@pytest.mark.parametrize("key", ["booklet", "answers"])
def test_text_that_cannot_wrap_as_usual_is_still_whole(key, explanation):
    pack = with_first_rule(make_pack(2, 1), explanation=explanation)
    drawn = [char["text"] for page in pages(key, pack) for char in page.chars if char["bottom"] < page.height]
    assert drawn.count(explanation[0]) >= explanation.count(explanation[0])


def test_the_command_prints_three_cards_a_rule_unless_asked_for_all(tmp_path):
    def codes(*options):
        assert main(["print", str(tmp_path), "--only", "cards", "--pack", str(path), *options]) == 0
        return re.findall(r"Carte(\d\.\d)", all_letters(tmp_path / "cartes.pdf"))

    path = tmp_path / "pack.toml"
    card = '[[rules.cards]]\nquestion = "Cas {} ?"\nanswer = "Oui"\n'
    rule = '[[rules]]\ntitle = "Titre {0}"\nexplanation = "Texte."\n'
    piles = (rule.format(n) + "".join(card.format(f"{n}{each}") for each in "abcd") for n in (1, 2))
    path.write_text('format = 1\nid = "essai"\ntitle = "Essai"\n' + "".join(piles), encoding="utf-8")
    assert codes() == ["1.1", "1.2", "1.3", "2.1", "2.2", "2.3"]
    assert codes("--all-cards") == [*codes(), "1.4", "2.4"]


def right_answers_first(rules, cards):
    def worded(card):
        choices = tuple(f"Je pense que c’est {choice}" for choice in card.choices)
        return replace(card, answer=choices[0], choices=choices)

    pack = make_pack(rules, cards)
    return replace(pack, rules=tuple(replace(r, cards=tuple(map(worded, r.cards))) for r in pack.rules))


def test_right_answers_are_spread_over_the_letters_and_the_answer_sheet_agrees():
    pack = right_answers_first(4, 6)

    def right_letters(**options):
        found = re.findall(
            r"([A-F])Jepensequec’estJuste(\d\.\d)", all_letters(printed("cards", pack, **options))
        )
        return {code: letter for letter, code in found}

    kit, everything = right_letters(), right_letters(all_cards=True)
    assert "".join(sorted(kit.values())) == "AAAABBBBCCCC"
    assert kit.items() < everything.items()
    on_sheet = re.findall(r"([A-F])–Jepensequec’estJuste(\d\.\d)", all_letters(printed("answers", pack)))
    assert {code: letter for letter, code in on_sheet} == everything
    # Cards cut out last year must match a sheet printed today.
    assert "".join(kit.values()) == "CABBCBACABAC"


def test_a_card_that_must_keep_its_order_does_and_a_fixed_typo_moves_no_letter():
    pack = right_answers_first(3, 3)
    first, second, third = pack.rules[0].cards
    kept = (
        replace(first, fixed_order=True),
        replace(second, choices=("Vrai", "Faux"), answer="Vrai"),
        replace(third, choices=("30 km/h", "50 km/h", "70 km/h"), answer="30 km/h"),
    ) * 3
    assert as_printed(with_first_rule(pack, cards=kept)).rules[0].cards == kept
    fixed = with_first_rule(pack, cards=(replace(first, question="Autre ?"), second, third))
    before, after = ([c.choices for rule in as_printed(p).rules for c in rule.cards] for p in (pack, fixed))
    assert before == after


def test_each_team_has_one_sheet_of_large_answers_in_its_colour():
    sheets = pages("team-cards", LARGE)
    for seat, (sheet, colour) in enumerate(zip(sheets, TEAM_COLOURS, strict=True)):
        assert "".join(char["text"] for char in sheet.chars if char["size"] > 30 * MM) == "ABCDEFVRAIFAUX"
        assert letters(sheet).count(str(seat + 1)) == 1 + 8
        rgb = pytest.approx([byte / 255 for byte in bytes.fromhex(colour[1:])], abs=0.01)
        assert sum(not each["fill"] and list(each["stroking_color"]) == rgb for each in sheet.curves) == 8


@pytest.mark.parametrize(
    "pack", [TWELVE, LARGE, make_pack(7), load_pack()], ids=["12", "2", "bare", "example"]
)
def test_the_poster_has_every_pictogram_title_and_key_point(pack):
    sheets = pages("poster", pack)
    assert len(sheets) == (3 if pack is TWELVE else 1)
    content = "".join(map(letters, sheets))
    texts = [text for rule in pack.rules for text in (rule.title, *rule.key_points)]
    assert [text for text in texts if squeezed(text) not in content] == []
    pictures = sum(bool(rule.picture) for rule in pack.rules) + len(sheets) * bool(pack.logo)
    assert sum(len(page.images) for page in sheets) == pictures


def test_the_poster_splits_no_long_word():
    (page,) = pages("poster", with_first_rule(make_pack(), title="Anticonstitutionnellement"))
    assert "Anticonstitutionnellement" in page.extract_text()


def test_a_rules_page_has_its_pictogram_and_keeps_paragraphs_and_lists():
    explanation = "Avant de partir :\n- les pneus\n- les feux\n\nPar -5 °C aussi."
    pack = with_first_rule(make_pack(2, 1), explanation=explanation, picture=LARGE.rules[0].picture)
    page = pages("booklet", pack)[2]
    assert len(page.images) == 1
    for each in (page, pages("answers", pack)[-1]):
        assert "Avant de partir : | • les pneus | • les feux | Par -5 °C aussi." in " ".join(
            each.extract_text().replace("\n", " | ").split()
        )


def test_the_board_is_drawn_as_vectors_square_by_square():
    (short,), (long,) = (pages("board-a3", make_pack(), make_board("z" * count)) for count in (10, 78))
    rests = [
        sum(
            curve["non_stroking_color"] == pytest.approx((0.812, 0.886, 1), abs=0.001)
            for curve in page.curves
        )
        for page in (short, long)
    ]
    assert rests[1] - rests[0] >= 68
    assert long.images == []


def test_characters_that_the_font_lacks_are_pointed_out():
    assert printing.font_warning(LARGE) == ""
    assert printing.font_warning(replace(LARGE, title="安全")).endswith("安 全")
    assert printing.font_warning(with_first_rule(LARGE, key_points=("安",))).endswith("安")


def test_the_attendance_sheet_has_names_and_covered_rules_but_no_team_or_score(store):
    session = started(store, site="Saint-Étienne", trainer="Zoé Şahin")
    session.roll(1)
    session.answer(True)
    session.proceed()
    session.stop()
    session.debrief(3)
    records.set_participants(store, session.id, [[Person("Łukasz <b>Roy</b>", "00731")], [Person("W" * 80)]])
    (page,) = read(attendance_pdf(store.folder, session.id))
    content = letters(page)
    expected = [
        "Łukasz<b>Roy</b>00731",
        "W" * 80,
        "ZoéŞahin",
        "Saint-Étienne",
        "Sensibilisation",
        "Signature",
    ]
    assert [text for text in [*expected, "☑1.", "☐2.", "☑3."] if text not in content] == []
    assert [text for text in ("Bleus", "point", "score") if text in content] == []


@pytest.mark.parametrize("key", ["scores", "attendance"])
def test_sheets_to_fill_in_keep_to_one_page(key):
    assert len(pages(key, TWELVE)) == 1


def test_a_rehearsal_has_no_attendance_sheet(store):
    with pytest.raises(UserError, match="répétition"):
        attendance_pdf(store.folder, started(store, rehearsal=True).id)


def test_text_is_in_the_games_font_and_what_it_lacks_in_another():
    pack = with_first_rule(make_pack(2, 1), title="Ł★", explanation="Şœ Ա")
    chars = [char for page in pages("booklet", pack) for char in page.chars]
    assert {char["text"] for char in chars if "SourceSansPro" not in char["fontname"]} == {"★", "Ա"}
    assert printing.font_warning(pack) == ""


@pytest.mark.parametrize("key", sorted(printing.documents().keys() - {"team-cards", "pieces"}))
def test_whatever_carries_rules_names_its_edition(key):
    pack = replace(make_pack(), title="Un très long titre " * 5, organisation="Une longue régie " * 5)
    edition = replace(pack, edition=Edition(12, "2026-03-02", pack.fingerprint))
    assert "Édition12du" in all_letters(printed(key, edition))
    variant = all_letters(printed(key, replace(edition, organisation="", example=True)))
    assert "Variantedel’édition12du" in variant and "exemple" in variant


def test_twelve_full_rules_take_more_posters_rather_than_small_type():
    points = tuple(
        f"Je préviens toujours mon exploitation avant de quitter le dépôt n° {n}" for n in range(5)
    )
    pack = make_pack(rules=12)
    pack = replace(pack, rules=tuple(replace(rule, key_points=points) for rule in pack.rules))
    sheets = pages("poster", pack)
    assert [page.extract_text().count("préviens") for page in sheets] == [30, 30]
    assert min(each["size"] for page in sheets for each in page.chars if each["text"] == "v") >= 12
