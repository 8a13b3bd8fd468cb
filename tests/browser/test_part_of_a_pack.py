from playwright.sync_api import expect

from reglesdor import Session
from reglesdor.content.library import Library
from reglesdor.ui.screens.pack_choice import remember_pack
from tests.browser.harness import press, settle
from tests.support import make_pack


def test_set_up_ticks_eight_rules_of_twelve_and_the_piles_keep_their_numbers(store, visit):
    remember_pack(store, Library().save_pack(make_pack(12)))
    page = visit()
    expect(page.locator(".rd-rule-ticks input:checked")).to_have_count(8)
    for number in ("1", "11"):
        page.get_by_role("checkbox", name=number, exact=True).click()
    settle(page)
    press(page, "Commencer la partie")
    expect(page.locator(".rd-pile > b")).to_have_text(["2", "3", "4", "5", "6", "7", "8", "11"])
    assert Session.open(store, store.session_ids()[0]).game.rule == 2
