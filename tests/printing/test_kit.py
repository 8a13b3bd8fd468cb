import io
import subprocess
import sys
from dataclasses import replace

import pdfplumber
import pytest

from reglesdor import UserError, load_board, load_pack, printing
from reglesdor.attendance import records
from reglesdor.attendance.person import Person
from reglesdor.cli import main
from reglesdor.i18n import rulebook
from reglesdor.printing.sign_in_sheet import attendance_pdf
from tests.printing.packs import largest_pack
from tests.support import make_board, make_pack, started

MM = 72 / 25.4
LARGE = largest_pack(rules=2, cards=2)
TWELVE = largest_pack(cards=1)


def read(data):
    return pdfplumber.open(io.BytesIO(data)).pages


def pages(key, pack, board=None):
    return read(printing.render(key, pack, [board or make_board("?12xz" * 2)]))


def squeezed(text):
    return "".join(text.split())


def letters(*sheets):
    """In the order in which they were drawn, without spaces: wrapping makes no difference."""
    return squeezed("".join(char["text"] for page in sheets for char in page.chars))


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
    }
    unmarked = [name for name, page in first_pages.items() if "d’exemple" not in letters(page)]
    assert unmarked == ["pions-et-de.pdf"]
    assert squeezed(load_board(teams=4).name) in letters(first_pages["plateau-A3.pdf"])


def test_a_folder_that_cannot_be_made_gives_a_message(tmp_path, capsys):
    (tmp_path / "pris").touch()
    assert main(["print", str(tmp_path / "pris")]) == 1
    assert "pris" in capsys.readouterr().err


def test_listing_the_documents_loads_nothing_heavy():
    code = "import sys, reglesdor.printing; print({'reportlab', 'matplotlib', 'pandas'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize("key", ["booklet", "board-a4", "cards", "answers", "scores", "attendance"])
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
    content = letters(*pages("booklet", LARGE))
    for rule in LARGE.rules:
        assert squeezed(rule.title) in content
        assert squeezed(rule.explanation) in content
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
    sheets = pages("cards", pack)
    deck = iter((rule, card) for rule in pack.rules for card in rule.cards)
    for front, back in zip(sheets[::2], sheets[1::2], strict=True):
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
    content = letters(*pages(key, LARGE))
    assert [secret for secret in ("titre", "reponse", "pourquoi", "explication") if secret in content] == []


def test_the_right_choice_looks_like_the_others():
    pack = make_pack(2, 1)
    card = pack.rules[0].cards[0]
    other = with_first_rule(pack, cards=(replace(card, answer=card.choices[2]),))
    first, second = (pages("cards", each)[0].page_obj.contents[0].get_data() for each in (pack, other))
    assert first == second


def test_the_trainers_sheet_has_the_rules_of_play_and_every_answer():
    content = letters(*pages("answers", LARGE))
    expected = [text for _topic, text in rulebook.printed_rules() + rulebook.rulings()]
    for rule in LARGE.rules:
        expected += [rule.explanation, f"E – {rule.cards[0].answer}", rule.cards[1].answer]
    assert [text for text in expected if squeezed(text) not in content] == []


@pytest.mark.parametrize("explanation", ["W" * 1200, "a\n" * 599 + "z"], ids=["one word", "600 lines"])
@pytest.mark.parametrize("key", ["booklet", "answers"])
def test_text_that_cannot_wrap_as_usual_is_still_whole(key, explanation):
    pack = with_first_rule(make_pack(2, 1), explanation=explanation)
    drawn = [char["text"] for page in pages(key, pack) for char in page.chars if char["bottom"] < page.height]
    assert drawn.count(explanation[0]) >= explanation.count(explanation[0])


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
