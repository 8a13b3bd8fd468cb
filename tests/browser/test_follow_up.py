"""A lone trainer replies to a field note, and the site's next game opens with it."""

import time
from datetime import date

from playwright.sync_api import expect

from reglesdor import Session
from reglesdor.store.follow_ups import follow_up, untold_replies
from reglesdor.ui.play.showing import Showing
from tests.browser.games import words
from tests.browser.harness import button, press, ready
from tests.support import started


def test_a_reply_opens_the_next_game_once(store, visit):
    past = started(store, site="Lyon")
    past.stop()
    late = past.add_note(None, "L’éclairage du parking est en panne.")
    past.add_note(2, words(300))
    past.add_note(1, "Le quai <B> glisse quand il pleut.", urgent=True)
    follow_up(store, late.id, status="in_progress", responsible="Services généraux", due=date(2020, 3, 2))
    page = visit()
    press(page, "Plus")
    press(page, "Remontées")
    expect(page.get_by_text("Ouvertes : 3 sur 3 · Urgentes : 1 · En retard : 1")).to_be_visible(
        timeout=30_000
    )
    page.get_by_role("button", name="Répondre").first.click()
    page.get_by_label("Réponse au site").fill("Un tapis antidérapant est posé.")
    page.get_by_label("État").select_option(label="Fait")
    press(page, "Enregistrer")
    expect(page.get_by_text("Réponse à dire à la prochaine séance")).to_be_visible()
    game = Session.start(store, ["Bleus", "Rouges"], site="Lyon", clock=time.time)
    Showing(game.id).write(store)
    page.reload()
    expect(ready(page).get_by_text("Le quai <B> glisse")).to_be_visible()
    press(page, "Continuer")
    expect(button(page, "Lancer le dé")).to_be_visible()
    assert untold_replies(store, "Lyon") == []
