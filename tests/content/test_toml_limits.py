import subprocess
import sys

import pytest

from reglesdor.content.formats.toml_files import parse_toml

CAPPED = """
import resource
from reglesdor import UserError
from reglesdor.content.formats.toml_files import parse_toml
resource.setrlimit(resource.RLIMIT_AS, (2**29, 2**29))
for part in ("a.", '"a.b" . ', "'a'."):
    for line in ("{}a = 1", "[{}a]", "[[{}a]]", "x = {{{}a = 1}}", "{}"):
        try:
            parse_toml(("format = 1\\n" + line.format(part * 20_000)).encode(), "a.toml", 1)
        except UserError as error:
            print("igne 2" in str(error) and "trop de points" in str(error))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on memory")
def test_a_very_deep_key_is_refused_in_little_memory():
    done = subprocess.run([sys.executable, "-c", CAPPED], capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["True"] * 15


def test_dots_in_a_text_are_no_key():
    text = "Voir, S.N.C.F.R.A.T.P. et " + "." * 200
    assert parse_toml(f'a.b = "{text}"'.encode(), "a.toml", 1) == {"a": {"b": text}}
