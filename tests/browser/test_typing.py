"""What is typed is never handed to a browser's spelling or writing service."""

import pytest
from playwright.sync_api import expect

from reglesdor.ui.play.showing import Showing, Step
from tests.browser.games import on_screen
from tests.browser.harness import button, press
from tests.support import started

FIELDS = "input[type=text], textarea"


def assert_private(page):
    """These properties give what the browser will do, whichever element it inherits that from."""
    expect(page.locator(FIELDS).first).to_be_attached()
    states = page.locator(FIELDS).evaluate_all(
        "all => all.map(f => `${f.spellcheck} ${f.writingSuggestions}`)"
    )
    assert set(states) == {"false false"}


@pytest.mark.parametrize("tab", ["setup", "cardboard", "welcome"])
def test_the_fields_of_a_form(visit, tab):
    assert_private(visit(tab=tab))


def test_the_fields_that_come_later_for_participants(store, visit):
    started(store).stop()
    page = visit(tab="attendance")
    button(page, "afficher les noms").click()
    expect(page.get_by_label("Liste des participants")).to_be_visible()
    assert_private(page)


def test_the_field_of_a_note_over_the_game(store, visit):
    session = on_screen(store)
    session.stop()
    Showing(session.id, Step.DEBRIEF, 2).write(store)
    page = visit()
    press(page, "Remontée terrain")
    assert_private(page)
