"""The refresher's address, from head office to a depot's paper."""

import io
import json

import pdfplumber
import pypdfium2
import pytest
from reportlab.graphics.barcode.qr import QrCodeWidget

from reglesdor import UserError, load_pack
from reglesdor.cli import main
from reglesdor.content.editions import Editions
from reglesdor.content.statement import Statement, parse_statement, to_bytes
from reglesdor.printing import kit
from tests.content.test_editions import DAY
from tests.printing.packs import largest_pack
from tests.sharing.test_head_office import Laptop
from tests.support import make_pack

ADDRESS = "https://intra.example/revision?a=<b>&c=1"


def pages(pdf):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf)]


@pytest.mark.parametrize("key", ["booklet", "booklet-folded", "poster"])
def test_the_address_is_printed_and_adds_no_page(key):
    plain, coded = (pages(kit.render(key, largest_pack(), [], refresher=each)) for each in ("", ADDRESS))
    assert len(coded) == len(plain)
    assert ADDRESS in "".join("".join(coded).split())
    assert "Révisez" not in "".join(plain)


def test_the_squares_on_paper_are_those_of_the_address():
    expected = QrCodeWidget(ADDRESS, barLevel="M").qr
    expected.make()
    with pdfplumber.open(io.BytesIO(kit.render("poster", make_pack(), [], refresher=ADDRESS))) as poster:
        bars = [each for each in poster.pages[0].rects if each["height"] < 4 and each["top"] < 170]
    left, top, side = min(b["x0"] for b in bars), min(b["top"] for b in bars), bars[0]["height"]
    dark = {
        (round((bar["top"] - top) / side), round((bar["x0"] - left) / side) + step)
        for bar in bars
        for step in range(round(bar["width"] / side))
    }
    assert dark == {(r, c) for r, row in enumerate(expected.modules) for c, on in enumerate(row) if on}


def test_a_depot_hears_the_address_and_that_it_is_taken_back(tmp_path):
    (shared := tmp_path / "shared").mkdir()
    office, depot = Laptop(tmp_path / "office", shared).claim(), Laptop(tmp_path / "depot", shared)
    pack = office.send(make_pack())
    for typed, heard in ((f" {ADDRESS}\n", ADDRESS), ("", "")):
        office.give_refresher_address(pack.id, typed)
        office.sync()
        assert depot.playing() == pack
        assert (depot.refresher_address(pack.id), depot.refresher_address("other")) == (heard, "")
    with pytest.raises(UserError, match="pas le siège"):
        depot.give_refresher_address(pack.id, ADDRESS)


@pytest.mark.parametrize(
    "typed",
    [
        "intra.example",
        "S:\\Jeu",
        "ftp://a.example",
        "https://",
        "http://[",
        "http://a/b c",
        "http://" + "a" * 250,
    ],
)
def test_anything_but_a_web_address_is_refused(tmp_path, typed):
    office = Editions(tmp_path)
    office.claim_alone(DAY)
    office.give_refresher_address("p", ADDRESS)
    with pytest.raises(UserError, match=r"adresse web|trop longue"):
        office.give_refresher_address("p", typed)
    assert office.refresher_address("p") == ADDRESS


def test_an_unsound_address_in_the_shared_folder_is_left_out():
    fields = json.loads(to_bytes(Statement().claimed(DAY)))
    fields["refreshers"] = [["a", "ftp://a.example"], ["b", ADDRESS]]
    assert parse_statement(json.dumps(fields).encode(), "x").refreshers == (("b", ADDRESS),)


@pytest.mark.parametrize(
    ("option", "printed"), [([], ADDRESS), (["--refresher", "http://b.example"], "b.example")]
)
def test_the_command_prints_head_offices_address_unless_given_another(tmp_path, option, printed):
    office = Editions()
    office.claim_alone(DAY)
    office.give_refresher_address(load_pack().id, ADDRESS)
    assert main(["print", str(tmp_path), "--only", "booklet", *option]) == 0
    assert printed in pages((tmp_path / "livret-A5.pdf").read_bytes())[-1]
