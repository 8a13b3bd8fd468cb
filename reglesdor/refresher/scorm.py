"""The refresher as a SCORM 1.2 package: the same page, a script that talks to the LMS, and a manifest."""

import hashlib
import io
import json
import zipfile
from collections.abc import Sequence
from importlib.resources import files

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from reglesdor.game import Pack
from reglesdor.i18n import _, in_language, ngettext
from reglesdor.refresher.page import refresher_html

_LONGEST_TITLE = 200  # in the manifest's schema
_MANIFEST = Markup("""\
<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="{identifier}" version="1"
    xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2"
    xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata>
    <schema>ADL SCORM</schema>
    <schemaversion>1.2</schemaversion>
  </metadata>
  <organizations default="organization">
    <organization identifier="organization">
      <title>{title}</title>
      <item identifier="item" identifierref="page">
        <title>{title}</title>
      </item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="page" type="webcontent" adlcp:scormtype="sco" href="index.html">
      <file href="index.html"/>
    </resource>
  </resources>
</manifest>
""")


def scorm_zip(pack: Pack, rules: Sequence[int]) -> bytes:
    content = io.BytesIO()
    with in_language(pack.language), zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("imsmanifest.xml", _manifest(pack, rules))
        archive.writestr("index.html", refresher_html(pack, rules, extra_script=_script()))
    return content.getvalue()


def module_title(pack: Pack, rules: Sequence[int]) -> str:
    """It gives the rules, which whoever imports the completions will be asked for."""
    covered = ngettext("Règle {numbers}", "Règles {numbers}", len(rules))
    return covered.format(numbers=", ".join(map(str, rules))) + f" · {pack.title}"


def _manifest(pack: Pack, rules: Sequence[int]) -> str:
    title = "".join(each if each.isprintable() else " " for each in module_title(pack, rules))
    digest = hashlib.sha256(json.dumps([pack.id, list(rules)]).encode()).hexdigest()
    return _MANIFEST.format(identifier=f"reglesdor-{digest[:12]}", title=title[:_LONGEST_TITLE])


def _script() -> str:
    unsent = _(
        "Pas encore enregistré, faute de connexion. "
        "Si ce message reste quand elle revient, rouvrez cette page sur le même appareil."
    )
    source = files(__package__).joinpath("static/scorm.js").read_text(encoding="utf-8")
    return f"{source}\nconnectToLms({htmlsafe_json_dumps(unsent)});\n"
