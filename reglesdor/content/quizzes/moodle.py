"""What Moodle's formats share: HTML text and category paths."""

import re
from html.parser import HTMLParser

from reglesdor.text import tidy

_BREAKS = {"p", "br", "div", "li", "tr", "td", "th", "ul", "ol", "hr", "h1", "h2", "h3", "h4", "h5", "h6"}
_MEDIA = {"img", "audio", "video", "iframe", "object", "embed"}
_TAG = re.compile(
    rf"</?(?:{'|'.join(_BREAKS | _MEDIA)}|b|i|u|a|em|strong|span|font|su[bp]|script)\b[^<>]*>|&#?\w+;", re.I
)
_DIGITS = {
    "sup": str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"),
    "sub": str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"),
}
_SHORTEST_EXPLANATION = 40
_LONGEST_HTML = 1_000_000
_CONTAINER = re.compile(r"\$\w+\$|top|(?:default for|défaut pour|par défaut pour) .*", re.IGNORECASE)


class _Text(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self.media: list[str] = []
        self.inside = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _MEDIA:
            self.media.append(dict(attrs).get("src") or "")
        if tag in ("script", "style", *_DIGITS):
            self.inside = tag
        self.parts.append(" " if tag in _BREAKS else "")

    def handle_endtag(self, tag: str) -> None:
        if tag == self.inside:
            self.inside = ""
        self.parts.append(" " if tag in _BREAKS else "")

    def handle_data(self, data: str) -> None:
        if self.inside not in ("script", "style"):
            self.parts.append(data.translate(_DIGITS.get(self.inside, {})))


def plain_text(text: str, markup: str) -> tuple[str, list[str]]:
    """The text without its markup, and the address of each picture or other medium that it shows."""
    if markup.startswith("plain") or (markup != "html" and not _TAG.search(text)):
        if markup == "markdown":
            text = re.sub(r"(\*\*|__|\*|`)(?=[^\s_*])(.{1,300}?)(?<=\S)\1", r"\2", text)
        return tidy(text), []
    parser = _Text()
    # HTMLParser takes quadratic time over a run of tags that never close, and raises on some declarations.
    parser.feed(re.sub(r"<(?![^<>]*>)(?!!--)|<(?=!\[)", "&lt;", text[:_LONGEST_HTML]))
    parser.close()
    return tidy("".join(parser.parts)), parser.media


def explanation_of(general: str, when_right: str) -> str:
    """The right answer's feedback serves only if it is more than praise."""
    return general or (when_right if len(when_right) >= _SHORTEST_EXPLANATION else "")


def category_name(path: str) -> str:
    """The last part of a path, unless it is only where Moodle puts questions by default."""
    parts = [tidy(part.replace("\0", "/")) for part in path.replace("//", "\0").split("/")]
    last = next(filter(None, reversed(parts)), "")
    return "" if _CONTAINER.fullmatch(last) else last
