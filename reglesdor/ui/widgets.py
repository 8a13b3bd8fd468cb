"""Plain widgets in the dashboard's style. Those that act come from `Window`, which reports their errors.

They all share one Layout and one style, since each is a round trip to the browser: never set
`.layout` or `.style` on them. Give them a class, and a rule in static/*.css.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

import ipywidgets
from ipywidgets import Widget
from markupsafe import escape

_shared: set[Widget] = set()


@cache
def _one(kind: type[Widget]) -> Widget:
    _shared.add(instance := kind())
    return instance


def make(kind: Any, classes: str = "", **traits: Any) -> Any:
    """Any ipywidgets class, with the shared layout and the space-separated CSS `classes`."""
    if style := kind.class_traits().get("style"):
        traits["style"] = _one(style.klass)
    return kind(layout=_one(ipywidgets.Layout), _dom_classes=classes.split(), **traits)


def html(content: str = "", classes: str = "") -> ipywidgets.HTML:
    """A plain str is escaped. Build markup with `Markup("<b>{}</b>").format(text)`."""
    return make(ipywidgets.HTML, classes, value=str(escape(content)))


def set_html(widget: ipywidgets.HTML, content: str) -> None:
    widget.value = str(escape(content))


def row(*children: Widget, classes: str = "") -> ipywidgets.Box:
    return make(ipywidgets.Box, f"rd-row {classes}", children=children)


def column(*children: Widget, classes: str = "") -> ipywidgets.Box:
    return make(ipywidgets.Box, f"rd-column {classes}", children=children)


def text_field(label: str, value: str = "", classes: str = "", **traits: Any) -> ipywidgets.Text:
    return make(ipywidgets.Text, f"rd-field {classes}", description=label, value=value, **traits)


def text_area(label: str, value: str = "", classes: str = "", **traits: Any) -> ipywidgets.Textarea:
    return make(ipywidgets.Textarea, f"rd-field {classes}", description=label, value=value, **traits)


def dropdown(
    label: str, options: Sequence[tuple[str, Any]], value: Any = None, classes: str = ""
) -> ipywidgets.Dropdown:
    """`options` are (label, value). The first is chosen when `value` is not among them."""
    index = next((n for n, option in enumerate(options) if option[1] == value), 0 if options else None)
    return make(ipywidgets.Dropdown, f"rd-field {classes}", description=label, options=options, index=index)


def checkbox(label: str, value: bool = False, classes: str = "") -> ipywidgets.Checkbox:
    return make(ipywidgets.Checkbox, f"rd-check {classes}", description=label, value=value, indent=False)


def set_class(widget: Widget, name: str, present: bool) -> None:
    (widget.add_class if present else widget.remove_class)(name)


def show(widget: Widget, visible: bool) -> None:
    """A hidden widget still sends its text to the page: this keeps no secret."""
    set_class(widget, "rd-hidden", not visible)


def _tree(widget: Widget) -> list[Widget]:
    return [widget, *(each for child in getattr(widget, "children", ()) for each in _tree(child))]


def replace(box: ipywidgets.Box, children: Iterable[Widget]) -> None:
    """Set a box's children and close those that it no longer holds, which would otherwise live for ever."""
    before = _tree(box)
    box.children = tuple(children)
    kept = set(_tree(box)) | _shared
    for widget in before:
        if widget not in kept:
            for part in (widget, getattr(widget, "layout", None), getattr(widget, "style", None)):
                if part is not None and part not in kept:
                    part.close()
