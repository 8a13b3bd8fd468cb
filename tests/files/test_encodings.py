import json

import pytest

from reglesdor import UserError, load_attendance, match_staff
from reglesdor.cli import main
from reglesdor.files.choices import Choices
from reglesdor.files.encodings import decode_text, possible_encodings
from reglesdor.sharing.site_list import read_site_list
from tests.people.test_loading import RELEASED

# Too few accents for the detector, which takes this for Windows text.
STAFF_FROM_DOS = "NOM;PRENOM\nLEFÈVRE;JEAN\n".encode("cp850")


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252", "cp850", "mac_roman"]
)
@pytest.mark.parametrize(
    "text", ["Nom;Prénom\nLEFÈVRE;HÉLÈNE\nMARTIN;ANDRÉ\nMARTIN;FRANÇOIS", "Où est le dépôt ? À côté."]
)
def test_french_in_the_encodings_of_excel(text, encoding):
    assert decode_text(text.encode(encoding), "a.csv") == text


@pytest.mark.parametrize("text", ["Muñoz", "SIMÕES;João", "Müller;Öztürk", "ANDRé;HéLèNE", "5 €", "l’eau…"])
def test_windows_text_with_little_french_stays_windows(text):
    assert decode_text(text.encode("cp1252"), "a.csv") == text


def test_an_accent_far_down_a_file_counts():
    assert decode_text(("a;b\n" * 100_000 + "Zoé").encode(), "a.csv").endswith("Zoé")


def test_a_byte_that_the_encoding_lacks_is_placed_and_never_replaced():
    with pytest.raises(UserError, match=r"a\.csv, ligne 2 : .* UTF-8"):
        decode_text("Nom\nZoé\n".encode("cp1252"), "a.csv", "utf-8")


def test_a_menu_offers_only_the_encodings_that_can_be_read():
    assert possible_encodings("Zoé;".encode("cp1252")) == ["cp1252", "cp850", "mac-roman"]
    assert possible_encodings("Zoé".encode("utf-16")) == possible_encodings("Zoé".encode("utf-8-sig")) == []


@pytest.mark.parametrize(
    ("name", "text"), [("a.csv", "Question;Answer\nLA CÔTE ?;OUI\n"), ("a.gift", "LA CÔTE ? {=OUI ~NON}\n")]
)
def test_check_names_the_encoding_and_takes_another(tmp_path, capsys, name, text):
    (path := tmp_path / name).write_bytes(text.encode("cp850"))
    main(["check", str(path), "--json", "--encoding", "IBM850"])
    out, err = capsys.readouterr()
    assert json.loads(out)["cards"][0]["question"] == "LA CÔTE ?" and "Encodage : DOS (cp850)" in err
    assert main(["check", str(path), "--encoding", "base64"]) == 1
    assert "Encodage inconnu : base64" in capsys.readouterr().out


def test_a_staff_list_is_read_in_the_encoding_given(tmp_path, capsys):
    (staff := tmp_path / "personnel.csv").write_bytes(STAFF_FROM_DOS)
    line = [
        "attendance",
        str(out := tmp_path / "bilan.csv"),
        "--staff",
        str(staff),
        "--with",
        str(RELEASED / "attendance.csv"),
    ]
    assert main(line) == 0 and "Encodage : Windows (cp1252)" in capsys.readouterr().err
    assert main([*line, "--encoding", "cp850"]) == 0
    assert "LEFÈVRE JEAN" in out.read_text(encoding="utf-8-sig")
    matched = match_staff(load_attendance(RELEASED / "attendance.csv"), staff, encoding="cp850")
    assert "LEFÈVRE JEAN" in set(matched["name"])


def test_a_single_column_of_sites_keeps_the_encoding_chosen():
    data = "SITE\nSÈTE, Port\nLYON\n".encode("cp850")
    found = read_site_list(data, "sites.csv", Choices(encoding="cp850"))
    assert [each.site for each in found.sites] == ["SÈTE, Port", "LYON"]
    assert found.layouts[0].encodings[0] == "cp850"
