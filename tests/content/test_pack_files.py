"""TOML packs and boards, pictures, and `reglesdor check`."""

import io
import json
import re
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from PIL import Image

from reglesdor import UserError, load_board, load_pack
from reglesdor.cli import main
from reglesdor.content import limits
from reglesdor.content.checks import listed
from reglesdor.content.formats.archive import write_archive
from reglesdor.content.pictures import read_picture
from reglesdor.palette import RULE_COLOURS
from tests.content.content_support import HEADER, ROWS, as_csv, illustrated, image, pack_in, unzipped, zipped
from tests.support import make_pack

BRIEF = """
[[rules]]
title = "Un"
cards = [{ question = "Numéro ?", choices = [112, 17], answer = 112 }]
[[rules]]
title = "Deux"
colour = "Rouge"
[[rules.cards]]
question = "Sûr ?"
answer = true
"""


@pytest.fixture
def file(tmp_path):
    def write(content, name="mes règles.toml"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode("utf-8-sig"))
        return tmp_path / name

    return write


def test_hand_written_toml_gets_defaults(file):
    pack = load_pack(file(BRIEF))
    assert (pack.id, pack.title, pack.example) == ("mes-regles", "mes règles", False)
    assert [rule.colour for rule in pack.rules] == [RULE_COLOURS[1], RULE_COLOURS[0]]
    assert [rule.cards[0].choices for rule in pack.rules] == [("112", "17"), ("Vrai", "Faux")]


def test_every_mistake_in_a_toml_pack_is_listed(file):
    with pytest.raises(UserError) as caught:
        load_pack(
            file(BRIEF.replace("answer = 112", "answer = 18").replace('question = "S', 'questoin = "S'))
        )
    assert [problem.partition(".")[0] for problem in listed(caught.value.problems)] == [
        "Règle 2, carte 1 : clé inconnue, « questoin »",
        "Règle 1, carte 1, bonne réponse : « 18 » n’est aucun des choix",
        "Règle 2, carte 1, question : à remplir",
    ]


@pytest.mark.parametrize("load", [load_pack, load_board])
@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("format = 2", "plus récente"),
        pytest.param("[[rules]]\n" * 20_001, "trop long", id="endless"),
        ("\nname = Bus", "Ligne 2"),
    ],
)
def test_newer_or_broken_toml(file, load, text, message):
    with pytest.raises(UserError, match=message):
        load(file(text))


def test_toml_takes_pictures_from_its_own_folder_only(file, tmp_path):
    file(image(), "quai.png")
    assert load_pack(file(BRIEF + 'picture = "quai.png"')).rule(2).cards[0].picture.data == image()
    (tmp_path / "sous").mkdir()
    with pytest.raises(UserError, match="introuvable"):
        load_pack(file(BRIEF + 'picture = "../quai.png"', "sous/a.toml"))


def test_one_file_carries_the_pictures_even_when_zipped_again_with_its_folder():
    pack = illustrated(make_pack())
    again = zipped({f"dossier/{name}": data for name, data in unzipped(write_archive(pack)).items()})
    assert pack_in(write_archive(pack)) == pack_in(again) == pack


def test_a_phone_photo_is_turned_upright_shrunk_and_stripped():
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "Téléphone"
    picture = read_picture(image((4000, 3000), "JPEG", exif=exif), "photo.jpg")
    with Image.open(io.BytesIO(picture.data)) as result:
        assert (result.size, dict(result.getexif())) == ((960, 1280), {})
    assert read_picture(picture.data, "again") == picture


def test_a_logo_keeps_its_transparency_and_a_noisy_picture_still_fits():
    logo = read_picture(image((2000, 500), colour=(0, 0, 0, 0), mode="RGBA"), "logo.png")
    assert Image.open(io.BytesIO(logo.data)).getpixel((0, 0))[3] == 0
    noise = io.BytesIO()
    Image.frombytes("RGB", (900, 900), Random(1).randbytes(3 * 900 * 900)).save(noise, "BMP")
    assert len(read_picture(noise.getvalue(), "a.bmp").data) <= limits.STORED_PICTURE


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"<svg/>", "illisible"),
        (image(kind="JPEG")[:-40], "illisible"),
        (image((9000, 9000), mode="1"), "trop grande"),
    ],
    ids=["svg", "cut short", "huge"],
)
def test_unusable_pictures(data, message):
    with pytest.raises(UserError, match=message):
        read_picture(data, "a")


def test_every_mistake_on_a_board_is_listed(file):
    with pytest.raises(UserError) as caught:
        load_board(file('squares = ["rest", "start", "bonus", "finish"]'))
    assert [problem[:6] for problem in listed(caught.value.problems)] == [
        "Case 2",
        "Il fau",
        "Case 0",
        "Case 1",
    ]
    with pytest.raises(UserError, match="2, 3 ou 4"):
        load_board(teams=5)


def test_the_examples_in_the_manual_load(file):
    manual = (Path(__file__).parents[2] / "docs" / "formats.md").read_text(encoding="utf-8")
    pack, board = re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)
    assert len(load_pack(file(pack)).rules) == 2
    assert len(load_board(file(board)).squares) == 12


@pytest.mark.parametrize(
    ("content", "name", "playable", "first"),
    [
        (as_csv([HEADER, *ROWS]), "a.csv", True, [1, ROWS[0][2], "112", ["112", "17", "3615"]]),
        ("Q{=a ~b}", "a.txt", False, [None, "Q", "a", ["a", "b"]]),
        ("squares = " + json.dumps(["start", *["question"] * 10, "finish"]), "a.toml", True, None),
        (b"\x89PNG\0\0", "a.xlsx", False, None),
    ],
    ids=["pack", "quiz", "board", "junk"],
)
def test_check(file, capsys, content, name, playable, first):
    path = str(file(content, name))
    assert main(["check", path, "--json"]) == (0 if playable else 1)
    report = json.loads(capsys.readouterr().out)
    assert list(report) == ["playable", "cards", "problems"]
    assert (report["playable"], not report["problems"]) == (playable, playable)
    expected = [dict(zip(["rule", "question", "answer", "choices"], first, strict=True))] if first else []
    assert report["cards"][:1] == expected
    assert main(["check", path]) == (0 if playable else 1)
    assert ("Pas jouable" in capsys.readouterr().out) != playable


def test_opening_the_game_loads_no_heavy_reader():
    code = (
        "import sys, reglesdor; from reglesdor.content.library import Library;"
        "reglesdor.load_pack(); reglesdor.load_board(); Library().packs();"
        "print(*{'PIL', 'chardet', 'openpyxl', 'python_calamine', 'xlsxwriter'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b""
