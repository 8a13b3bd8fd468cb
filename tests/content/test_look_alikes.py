"""Text that looks like part of a card, and is not."""

import pytest

from reglesdor import UserError
from reglesdor.content import load_pack
from reglesdor.content.formats.aiken import read_aiken


def test_headings_that_come_again_in_another_order_are_named(tmp_path):
    rows = [
        "Règle;Question;A;B;Corrigé",
        "1;Où ?;Ici;Là;A",
        "Règle;Question;B;A;Corrigé",
        "2;Combien ?;50;10;A",
    ]
    (path := tmp_path / "cartes.csv").write_text("\n".join(rows), "utf-8")
    with pytest.raises(UserError, match=r"Ligne 3.*autre ordre"):
        load_pack(path)


@pytest.mark.parametrize(("line", "question"), [("1. Vitesse ?", "Vitesse ?"), ("0.2 g/L ?", "0.2 g/L ?")])
def test_a_questions_number_is_not_part_of_it(line, question):
    assert f"question={question!r}" in repr(read_aiken(f"{line}\nA. Oui\nB. Non\nANSWER: A", "q.txt"))
