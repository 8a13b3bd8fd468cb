import zipfile
from dataclasses import replace
from io import BytesIO
from xml.etree import ElementTree

import pytest

from reglesdor.cli import main
from reglesdor.refresher.scorm import scorm_zip
from tests.support import make_pack


@pytest.mark.parametrize("name", ["révision.html", "révision.ZIP"])
def test_it_replaces_its_own_file_and_no_other_unless_forced(name, tmp_path, capsys):
    out = tmp_path / name
    command = ["refresher", str(out), "--rules"]
    assert main([*command, "2"]) == main([*command, "4,1,4"]) == 0
    assert "Règles 1, 4" in capsys.readouterr().out
    assert zipfile.is_zipfile(out) == name.endswith("ZIP")
    out.write_bytes(edited := out.read_bytes() + b"mine")
    assert main([*command, "2"]) == 1
    assert "--force" in capsys.readouterr().err and out.read_bytes() == edited
    assert main([*command, "2", "--force"]) == 0 and out.read_bytes() != edited


@pytest.mark.parametrize(
    ("name", "rules", "said"),
    [("r.pdf", "1", ".zip"), ("r.zip", "1,9", "de 1 à 8"), ("r.html", "0", "de 1 à 8")],
)
def test_a_wrong_name_or_rule_is_explained(name, rules, said, tmp_path, capsys):
    assert main(["refresher", str(tmp_path / name), "--rules", rules]) == 1
    assert said in capsys.readouterr().err and not (tmp_path / name).exists()


def test_the_manifest_names_one_sco_and_keeps_a_title_as_text():
    pack = replace(make_pack(2, 3), title='R&D <b>"{x}"\x0b' + "é" * 300)
    package = zipfile.ZipFile(BytesIO(scorm_zip(pack, [1, 2])))
    manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
    (item,), (resource,) = manifest.findall(".//{*}item"), manifest.findall(".//{*}resource")
    assert manifest.findtext(".//{*}schemaversion") == "1.2"
    assert item.get("identifierref") == resource.get("identifier")
    assert resource.get("{http://www.adlnet.org/xsd/adlcp_rootv1p2}scormtype") == "sco"
    assert package.namelist() == ["imsmanifest.xml", resource.get("href")]
    assert item.findtext("{*}title") == 'Règles 1, 2 · R&D <b>"{x}" '.ljust(200, "é")
