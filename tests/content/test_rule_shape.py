"""Key points, pictograms, paragraphs and a fixed order, through every format."""

import io
import random
from dataclasses import replace

import openpyxl
import pytest
from PIL import Image

from reglesdor import load_pack
from reglesdor.content import limits
from reglesdor.content.changes import changes, without_losses
from reglesdor.content.formats.archive import write_archive
from reglesdor.content.formats.sheet_writer import write_workbook
from reglesdor.content.formats.toml_files import write_toml
from reglesdor.content.pictures import picture_name, read_picture
from reglesdor.content.tidying import tidy_long
from tests.content.content_support import (
    HEADER,
    ROWS,
    as_csv,
    as_ods,
    image,
    pack_in,
    read_content,
    unzipped,
    with_first_card,
    zipped,
)
from tests.support import make_pack

PICTOGRAM = read_picture(image(mode="RGBA", colour=(0, 0, 0, 0)), "picto.png")


def shaped():
    first, *others = make_pack().rules
    text = "Avant de partir :\n- les pneus ;\n- les feux.\nPuis je pars."
    first = replace(
        first, explanation=text, key_points=("Je regarde", "-5 °C : je ralentis"), picture=PICTOGRAM
    )
    return with_first_card(replace(make_pack(), rules=(first, *others)), fixed_order=True)


@pytest.mark.parametrize("write", [write_archive, write_workbook])
def test_a_file_carries_the_whole_shape(write):
    assert pack_in(write(shaped())) == shaped()


def test_a_workbook_saved_as_csv_finds_its_pictogram_beside_it(tmp_path):
    rows = openpyxl.load_workbook(io.BytesIO(write_workbook(shaped()))).worksheets[0].values
    (path := tmp_path / "règles.csv").write_bytes(as_csv(rows, encoding="cp1252", newline="\r\n"))
    (problem,) = read_content(path.read_bytes(), path.name).problems
    assert "ligne 2" in problem.place and "Pictogramme" in problem.place and "introuvable" in problem.reason
    (tmp_path / picture_name(PICTOGRAM)).write_bytes(PICTOGRAM.data)
    assert load_pack(path).rules == shaped().rules


def test_an_ods_cell_keeps_its_lines():
    data = as_ods([[*HEADER, "Livret", "Points clés"], [*ROWS[0], "Un.¶• deux", "A¶B"], *ROWS[1:]])
    members = unzipped(data)
    members["content.xml"] = members["content.xml"].replace("¶".encode(), b"</text:p><text:p>")
    rule = pack_in(zipped(members), "a.ods").rule(1)
    assert (rule.explanation, rule.key_points) == ("Un.\n- deux", ("A", "B"))


def test_a_plain_pack_is_written_without_the_keys_that_older_versions_refuse():
    assert not any(key in write_toml(make_pack()) for key in (b"key_points", b"picture", b"fixed_order"))


@pytest.mark.parametrize(
    ("heading", "cell", "cause"),
    [
        ("Points clés", "a\nb\nc\nd\ne\nf", "6 points clés"),
        ("Points clés", "a" * 71, "71 caractères"),
        ("Ordre fixe", "peut-être", "oui ou non"),
    ],
)
def test_a_bad_cell_is_named(heading, cell, cause):
    (problem,) = read_content(as_csv([[*HEADER, heading], [*ROWS[0], cell], *ROWS[1:]]), "a.csv").problems
    assert heading in problem.place and cause in problem.reason


def test_what_a_replacement_would_lose_is_shown_and_can_be_kept():
    plain = replace(make_pack(), rules=(replace(make_pack().rule(1), explanation=""), *make_pack().rules[1:]))
    lost = {change.what for change in changes(shaped(), plain) if change.grave}
    assert lost == {"Pictogramme", "Points clés", "Explication", "Ordre fixe des choix"}
    assert without_losses(shaped(), plain) == shaped()


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("Un.\r\n\r\n  Deux. ", "Un.\nDeux."),
        ("•\tun\n\uf0b7 deux\n– trois\n•\nquatre\n-5 °C", "- un\n- deux\n- trois\n- quatre\n-5 °C"),
        ("casque\ngants", "casque\ngants"),
        ("x" * 40 + " sans\ndemi-\ntour.\nfin", "x" * 40 + " sans demi-tour.\nfin"),
        ("x" * 40 + "\n1. un\n2. deux", "x" * 40 + "\n1. un\n2. deux"),
    ],
)
def test_a_long_text(typed, kept):
    assert tidy_long(typed) == kept == tidy_long(kept)


def test_a_heavy_pictogram_stays_transparent():
    picture = Image.new("RGBA", (700, 700))
    picture.paste(Image.frombytes("RGB", (500, 500), random.Random(1).randbytes(750_000)), (100, 100))
    picture.save(buffer := io.BytesIO(), "PNG")
    stored = read_picture(buffer.getvalue(), "a.png").data
    assert len(stored) <= limits.STORED_PICTURE and Image.open(io.BytesIO(stored)).getpixel((0, 0))[3] == 0


def test_key_points_in_a_table_without_rules_are_said_to_be_left_aside():
    quiz = read_content(as_csv([[*HEADER[2:], "Points clés"], [*ROWS[0][2:], "J’appelle"]]), "a.csv")
    assert ["Points clés" in note.place for note in quiz.notes] == [True]
