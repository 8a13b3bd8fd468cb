"""The refresher as one HTML file, which asks nothing of the network and teaches without scripts."""

import base64
from collections.abc import Iterable
from functools import cache
from hashlib import sha256
from pathlib import Path
from string import ascii_uppercase

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from markupsafe import Markup

from reglesdor import palette
from reglesdor.game import Pack, Picture
from reglesdor.i18n import _, in_language, labels, ngettext
from reglesdor.refresher.selection import lessons
from reglesdor.text import prose

_HERE = Path(__file__).parent
_SPEECH = _HERE.parent / "static" / "speech.js"


def refresher_html(pack: Pack, rules: Iterable[int], *, extra_script: str = "") -> str:
    """`rules` are numbers. `extra_script` runs before the page's own, and may set `window.refresherStore`."""
    taught = lessons(pack, rules)
    wordings = [question.card.wording for lesson in taught for question in lesson.questions]
    with in_language(pack.language):
        return _template().render(
            pack=pack,
            lessons=taught,
            total=len(wordings),
            fingerprint=sha256(" ".join([pack.id, *wordings]).encode()).hexdigest()[:10],
            notice=labels.example_notice() if pack.example else "",
            stylesheet=_source(_HERE / "static" / "refresher.css"),
            extra_script=Markup(extra_script.replace("</script", r"<\/script")),
            script=_source(_HERE / "static" / "refresher.js"),
            read_aloud=_source(_SPEECH) + _source(_HERE / "static" / "read_aloud.js"),
        )


def _source(path: Path) -> Markup:
    return Markup(path.read_text(encoding="utf-8"))


def _address(picture: Picture) -> str:
    return f"data:{picture.media_type};base64,{base64.b64encode(picture.data).decode()}"


@cache
def _template() -> Template:
    environment = Environment(
        loader=FileSystemLoader(_HERE),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(_=_, ngettext=ngettext, palette=palette, letters=ascii_uppercase)
    environment.filters.update(prose=prose, address=_address)
    return environment.get_template("page.html.j2")
