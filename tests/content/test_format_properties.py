from contextlib import suppress

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from reglesdor import UserError
from reglesdor.content.checks import check_pack
from reglesdor.content.formats.archive import read_draft, write_archive
from reglesdor.content.formats.gift import write_gift
from reglesdor.content.formats.quiz import Quiz
from reglesdor.content.formats.sheet_writer import write_workbook
from reglesdor.content.formats.toml_files import write_toml
from reglesdor.content.parsed_pack import Reading
from reglesdor.content.tidying import tidy_pack
from reglesdor.game import Card, Pack, Rule
from reglesdor.text import tidy
from tests.content.content_support import (
    HEADER,
    ROWS,
    as_csv,
    as_ods,
    illustrated,
    pack_in,
    read_content,
    unzipped,
    zipped,
)
from tests.support import make_pack

AWKWARD = [
    "A",
    "b",
    "2",
    "007",
    "1,5",
    "VRAI",
    "Faux",
    "=1+1",
    "NA",
    "<b>x</b>",
    "<r>x</r>",
    "$a$",
    "_x000D_",
]
AWKWARD += [
    "%50% a",
    "[html]a",
    "a{b}~c#d:e\\n",
    "&amp;",
    "// a",
    "- a",
    "Choix A",
    "A. b",
    "Question",
    "a/b",
]
texts = st.sampled_from(AWKWARD) | st.text(st.characters(categories="LNPSZ"), min_size=1, max_size=20).filter(
    tidy
)
optional = st.just("") | texts


@st.composite
def cards(draw):
    choices = draw(st.just([]) | st.lists(texts, min_size=2, max_size=6, unique=True))
    answer = draw(st.sampled_from(choices) if choices else texts)
    return Card("", draw(texts), answer, tuple(choices), draw(optional), fixed_order=draw(st.booleans()))


def tuples(elements, least, most):
    return st.lists(elements, min_size=least, max_size=most).map(tuple)


colours = st.sampled_from(["", "vert", "#123456"])
long_texts = tuples(optional, 0, 3).map("\n".join)
points = tuples(texts, 0, 2)
rules = st.builds(Rule, st.just(0), texts, colours, long_texts, tuples(cards(), 1, 2), points, points)
languages = st.sampled_from(["fr", "en"])
drafts = st.builds(Pack, optional, texts, tuples(rules, 2, 3), languages, optional, example=st.booleans())
packs = drafts.map(tidy_pack).filter(lambda pack: not check_pack(pack))


@settings(max_examples=100)
@given(packs)
def test_writing_then_reading_gives_the_same_pack(pack):
    for write in (write_toml, write_archive, write_workbook):
        assert pack_in(write(pack), "a") == pack


@given(drafts)
def test_a_draft_comes_back_as_it_was_typed(pack):
    assert tidy_pack(read_draft(write_archive(pack), "a")) == tidy_pack(pack)


@given(packs)
def test_gift_keeps_every_card(pack):
    assume(pack.language == "fr" and len({rule.title for rule in pack.rules}) == len(pack.rules))
    quiz = read_content(write_gift(pack), "a.gift")
    assert [(each.card.wording, each.card.explanation) for each in quiz.questions] == [
        (card.wording, card.explanation) for rule in pack.rules for card in rule.cards
    ]


SMALL = illustrated(make_pack(2, 1))
XML = b'<quiz><question type="truefalse"><questiontext><text>Q</text></questiontext>'
XML += b'<answer fraction="100"><text>true</text></answer></question></quiz>'
ARCHIVES = [write_workbook(SMALL), write_archive(SMALL), as_ods([HEADER, *ROWS])]
FILES = [
    *ARCHIVES,
    write_toml(SMALL),
    write_gift(SMALL),
    as_csv([HEADER, *ROWS]),
    XML,
    b"Q\nA) a\nB) b\nANSWER: A",
]
names = st.sampled_from(["a", "a.csv", "a.toml", "a.gift", "a.xml", "a.xlsx"])


@st.composite
def spoiled(draw, data):
    start = draw(st.integers(0, len(data)))
    insert = draw(st.binary(max_size=4) | st.text('09"<>{}=;[]\n-', max_size=6).map(str.encode))
    return data[:start] + insert + data[start + draw(st.integers(0, 8)) :]


@st.composite
def spoiled_inside(draw):
    members = unzipped(draw(st.sampled_from(ARCHIVES)))
    name = draw(st.sampled_from(sorted(members)))
    return zipped(members | {name: draw(spoiled(members[name]))})


@settings(max_examples=500)
@given(st.binary() | st.sampled_from(FILES).flatmap(spoiled) | spoiled_inside(), names)
def test_any_bytes_give_a_pack_or_a_proper_error(data, name):
    with suppress(UserError):
        found = read_content(data, name)
        reading = found.reading() if isinstance(found, Quiz) else found
        assert isinstance(reading, Reading)
        assert reading.problems or not check_pack(reading.pack)
