"""The review of a table's rows, as a screen that pastes some would use it."""

from functools import partial

from ipywidgets import Button, Checkbox, Dropdown

from reglesdor.files.rows import read_rows
from reglesdor.people.staff import STAFF
from reglesdor.ui.table_review import Review

PASTED = "Qui\tOù\tCode\nLéa Roy\tNice\t7\nAli Ben\tLyon\t8".encode()


def find(widget, kind, label):
    if isinstance(widget, kind) and label in widget.description:
        return widget
    return next(filter(None, (find(each, kind, label) for each in getattr(widget, "children", ()))), None)


def test_ticked_rows_come_back_and_one_more_column_adds_to_the_remembered_ones(dashboard):
    window, accepted = dashboard(tab="rules").app.window, []

    def opened():
        def read():
            rows = read_rows(PASTED, "collé", STAFF, screen.choices)
            screen.show(rows.layouts, rows.tally, "Ajouter", partial(accepted.append, rows))

        screen = Review(window, STAFF, "collé", read, [])
        read()
        return screen.widget

    review = opened()
    assert find(review, Button, "Ajouter").disabled
    find(review, Button, "Oui, ce sont les titres").click()
    find(review, Dropdown, "Colonne A").value = "full"
    find(review, Checkbox, "Léa Roy").value = False
    find(review, Button, "Ajouter").click()
    assert [each.cells for each in accepted.pop().records] == [{"full": "Ali Ben"}]

    review = opened()
    find(review, Dropdown, "Colonne B").value = "site"
    find(review, Button, "Ajouter").click()
    assert accepted.pop().records[0].cells == {"full": "Léa Roy", "site": "Nice"}
