import pytest

from reglesdor.files.encodings import decode_text


@pytest.mark.parametrize("encoding", ["cp1252", "cp850", "mac_roman"])
@pytest.mark.parametrize(
    "text",
    [
        "Nom;Prénom\nLEFÈVRE;HÉLÈNE\nMARTIN;ANDRÉ\nMARTIN;FRANÇOIS",
        "NOM\nLEFÈVRE",
        "NOM\nANDRÉ",
        "NOM\nFRANÇOIS",
        "NOM\nJÉRÔME\nNOËL\nLOÏC",
        "Nom\nHélène\nÉmile",
        "Où est le dépôt ? À côté.",
    ],
)
def test_french_in_the_encodings_of_excel(text, encoding):
    assert decode_text(text.encode(encoding), "a.csv") == text


@pytest.mark.parametrize(
    "text",
    [
        "Muñoz",
        "MUÑOZ;LÓPEZ",
        "SIMÕES;João",
        "Müller;Öztürk",
        "SØREN",
        "CÔTE",
        "ANDRé;HéLèNE",
        "5 €",
        "l’eau…",
        "Šimon",
    ],
)
def test_windows_text_with_little_french_stays_windows(text):
    assert decode_text(text.encode("cp1252"), "a.csv") == text
