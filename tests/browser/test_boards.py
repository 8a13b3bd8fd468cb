import pytest
from playwright.sync_api import expect

from reglesdor import Session, load_board
from reglesdor.content.library import Library
from reglesdor.game import Square
from tests.browser.harness import PATIENCE_MS, button, ready
from tests.support import make_board


def own_boards():
    library = Library()
    return [library.board(entry.key) for entry in library.boards() if not entry.shipped]


def square(page, number, kind=""):
    return button(page, f"Case {number}, {kind}")


def brush(page, name):
    return page.locator(".painter-brushes").get_by_role("button", name=name)


def forecast(page):
    """Once it is computed."""
    expect(page.locator(".forecast:not(.forecast-pending) img")).to_be_visible(timeout=PATIENCE_MS)
    return page.locator(".forecast")


def test_every_kind_of_square_is_painted_by_its_brush_and_by_its_keys(visit):
    page, expected = visit(tab="boards"), []
    button(page, "Nouveau").click()
    expect(square(page, 1, "ZZZ")).to_be_focused()
    for kind in Square:
        if kind not in (Square.START, Square.FINISH):
            red, green, blue = bytes.fromhex(kind.about.colour[1:])
            expect(brush(page, kind.label)).to_have_css("background-color", f"rgb({red}, {green}, {blue})")
            brush(page, kind.label).click()
            for key in kind.about.keys:
                brush(page, kind.label).dispatch_event("keydown", {"key": key.lower()})
            expected += [kind] * (1 + len(kind.about.keys))
    expect(square(page, len(expected) + 1)).to_have_attribute("aria-current", "true")
    assert list(own_boards()[0].squares[1:-1]) == expected


def test_a_cardboard_board_is_typed_in_forecast_kept_over_a_reload_and_played(visit, store):
    page, typed = visit(tab="boards"), "?1zz?a2zz?1zaz?2zz?a1z?zz2a?z1"
    button(page, "Nouveau").click()
    expect(square(page, 1, "ZZZ")).to_be_focused()
    page.keyboard.type(typed)
    expect(page.get_by_text("32 cases, 7 questions")).to_be_visible()
    page.get_by_label("Nom", exact=True).fill("<b>Carton</b> $a$")
    expect(page.get_by_label("Plateau", exact=True)).to_have_value("<b>Carton</b> $a$")
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(forecast(page)).to_contain_text("2 équipes — L’Arrivée vient trop tôt")
    expect(page.locator(".painter-drawn")).to_have_count(32, timeout=PATIENCE_MS)

    page.reload()
    expect(ready(page).get_by_label("Nom", exact=True)).to_have_value("<b>Carton</b> $a$")
    expect(square(page, 6, "Accident")).to_be_visible()
    button(page, "Jouer", exact=True).click()
    expect(button(page, "Commencer la partie")).to_be_visible()
    page.get_by_label("Plateau", exact=True).select_option(label="<b>Carton</b> $a$")
    button(page, "Commencer la partie").click()
    expect(button(page, "Lancer le dé")).to_be_visible()
    played = Session.open(store, *store.session_ids()).game.board
    assert played.squares == make_board(typed.replace("a", "x")).squares


def test_editing_a_shipped_board_makes_a_copy_and_each_edit_can_be_undone(visit):
    page, shipped = visit(tab="boards"), load_board(teams=2)
    expect(button(page, "Supprimer")).to_be_disabled()
    square(page, 3).click()
    brush(page, "Accident").click()
    expect(page.get_by_text("Le plateau fourni reste intact")).to_be_visible()
    button(page, "Insérer une case").click()
    expect(square(page, len(shipped.squares), "Arrivée")).to_be_visible()
    square(page, 1).click()
    button(page, "Retirer la case").click()
    expect(square(page, 2, "Accident")).to_be_visible()
    (copy,) = own_boards()
    assert copy.name == f"{shipped.name} (copie)"
    assert copy.squares == ("start", shipped.squares[2], "accident", "rest", *shipped.squares[4:])
    button(page, "Annuler").click(click_count=3)
    expect(button(page, "Annuler")).to_be_disabled()
    assert [board.squares for board in own_boards()] == [shipped.squares]
    assert load_board(teams=2) == shipped


def test_the_forecast_shows_its_assumptions_and_follows_them(visit):
    page = visit(tab="boards")
    expect(forecast(page)).to_contain_text("2 équipes — Ce plateau convient.")
    expect(page.locator(".forecast")).to_contain_text(
        "8 s par lancer, 30 s par question, 45 s par explication"
    )
    button(page, "Hypothèses de la prévision").click()
    page.get_by_label("Partie (min)").fill("5")
    page.keyboard.press("Tab")
    expect(page.locator(".forecast")).to_contain_text("simulées de 5 min", timeout=PATIENCE_MS)
    expect(forecast(page)).to_contain_text("2 équipes — Le temps manque")
    assert forecast(page).locator("img").get_attribute("alt").count("Temps écoulé 100") == 3


def test_a_board_is_shared_as_a_file_and_deleted_after_a_confirmation(visit, tmp_path):
    key = Library().save_board(board := make_board("?12xz" * 2))
    page = visit(tab="boards", board=key)
    button(page, "Retirer la case").click()
    expect(page.get_by_text("Un plateau compte de 12 à 80 cases")).to_be_visible()
    with page.expect_download() as download:
        button(page, "Télécharger").click()
    download.value.save_as(path := tmp_path / download.value.suggested_filename)
    assert load_board(path) == board

    page.locator("input[type=file]").set_input_files(path)
    expect(page.get_by_label("Nom", exact=True)).to_have_value("Essai 2")
    path.write_text('squares = ["start", "piscine", "finish"]', encoding="utf-8")
    page.locator("input[type=file]").set_input_files(path)
    expect(page.get_by_text("n’est pas un type de case")).to_be_visible()
    button(page, "Supprimer", exact=True).click()
    assert len(own_boards()) == 2
    button(page, "Supprimer le plateau").click()
    expect(button(page, "Supprimer", exact=True)).to_be_disabled()
    assert own_boards() == [board]


@pytest.mark.parametrize("mishap", ["edited elsewhere", "cannot be written"])
def test_no_edit_is_lost_or_shown_unsaved(visit, store, mishap):
    key = Library().save_board(make_board("z" * 10))
    page = visit(tab="boards", board=key)
    expect(square(page, 1, "ZZZ")).to_be_visible()
    if mishap == "edited elsewhere":
        Library().save_board(make_board("1" * 10), key)
        brush(page, "+2").click()
        expect(page.get_by_text("a changé dans une autre fenêtre")).to_be_visible()
        expected = [make_board(middle).squares for middle in ("1" * 10, "2" + "z" * 9)]
        assert [board.squares for board in own_boards()] == expected
    else:
        folder = store.folder / "boards"
        folder.rename(store.folder / "ailleurs")
        folder.write_bytes(b"")
        brush(page, "+2").click()
        expect(page.locator(".rd-failed")).to_be_visible()
        expect(square(page, 1, "ZZZ")).to_have_attribute("aria-current", "true")
    forecast(page)


def test_a_damaged_board_says_why_and_does_not_hide_the_others(visit, store):
    (store.folder / "boards").mkdir()
    (store.folder / "boards" / "abime.toml").write_text("squares = [", encoding="utf-8")
    page = visit(tab="boards", board="abime")
    expect(page.locator(".boards .rd-problem")).to_contain_text("abime.toml")
    page.get_by_label("Plateau", exact=True).select_option(label=load_board(teams=4).name)
    expect(square(page, load_board(teams=4).last, "Arrivée")).to_be_visible()
    forecast(page)
