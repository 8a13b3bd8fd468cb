"""Filling the dashboard's forms by their labels."""

from ipywidgets import Button


def fields(screen, label):
    found = (each for each in screen.widgets() if not isinstance(each, Button))
    return [each for each in found if getattr(each, "description", "").startswith(label)]


def fill(screen, label, *values):
    for field, value in zip(fields(screen, label)[: len(values)], values, strict=True):
        field.value = value


def buttons(screen):
    return {each.description: each for each in screen.widgets() if isinstance(each, Button)}


def questions(screen):
    """Those asked from now on, each with what « oui » does."""
    asked = []
    screen.app.window.confirm = lambda text, _yes, then: asked.append((text, screen.app.window.guard(then)))
    return asked
