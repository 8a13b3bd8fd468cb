"""The trainer's main job, from set-up to the download."""

import pytest
from pandas.testing import assert_frame_equal
from playwright.sync_api import expect

from reglesdor import load_pack, load_results
from reglesdor.game import Phase
from reglesdor.store import Setting, draft
from reglesdor.ui.play import offers
from tests.browser.games import eventually, on_screen, on_screen_now, scores, status
from tests.browser.harness import answer_card, button, press, ready, settle
from tests.support import make_board, make_pack


def download(page, name, folder):
    with page.expect_download() as started:
        press(page, name, exact=True)
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path


def test_a_whole_game_with_a_reload_in_the_middle_and_the_download_at_the_end(visit, store, tmp_path):
    names = ["=1+1", "NA", "<b>x</b>", "$a$"]
    page = visit()
    for number, name in enumerate(names, 1):
        page.get_by_label(f"Nom de l’équipe {number}").fill(name)
    page.get_by_label("Site").fill("Saint-Étienne")
    press(page, "Commencer la partie")
    expect(page.locator(".rd-team-name")).to_have_text(names)
    expect(page.locator(".rd-heading")).to_contain_text("responsable sécurité")
    expect(page.get_by_alt_text("Plateau de jeu")).to_be_visible()

    reloaded = False
    while (game := on_screen_now(store).game).phase != Phase.OVER:
        assert scores(page) == list(game.scores)
        if game.card and not reloaded:
            before = page.locator(".rd-panel").inner_text()
            page.reload()
            expect(ready(page).locator(".rd-panel")).to_have_text(before, use_inner_text=True)
            reloaded = True
        if game.card:
            answer_card(page, right=len(game.answers) % 3 > 0)
        else:
            press(page, "Continuer" if game.phase == Phase.EXPLANATION else "Lancer le dé")
    expect(page.locator(".rd-podium h2")).to_contain_text(names[game.outcome.winners[0]])

    press(page, "Passer la manche")
    for rule in offers.debrief_rules(game):
        for answer in game.play.attempts(rule):
            expect(page.locator(".rd-recall")).to_have_text(answer.card.question)
            press(page, "Continuer")
        expect(page.locator(".rd-booklet h2")).to_have_text(game.pack.rule(rule).title)
        press(page, "Continuer")
    press(page, "Livrets remis")
    session = on_screen_now(store)
    assert session.game.debrief.booklets
    exports = [download(page, "Exporter (Excel)", tmp_path)]

    press(page, "Groupe suivant")
    expect(page.get_by_label("Site")).to_have_value("Saint-Étienne")
    press(page, "Parties")
    press(page, "Autre format d’export")
    for results in map(load_results, [*exports, download(page, "Tout en CSV", tmp_path)]):
        assert list(results.teams["team"]) == names
        assert results.rules["explained"].all()
        assert_frame_equal(results.answers, session.results().answers)
    assert list(load_results(download(page, "Exporter", tmp_path)).teams["points"]) == list(game.scores)
    press(page, "Rouvrir")
    expect(page.locator(".rd-podium")).to_be_visible()


def test_names_that_differ_only_by_case_or_spaces_are_refused(visit, store):
    page = visit()
    page.get_by_label("Nom de l’équipe 2").fill("Maintenance & carrosserie (nuit)")
    expect(page.get_by_text("30 caractères au plus")).to_be_visible()
    page.get_by_label("Nom de l’équipe 2").fill(" bleus ")
    press(page, "Commencer la partie")
    expect(page.locator(".rd-failed")).to_contain_text("Les équipes 1 et 2 portent le même nom")
    press(page, "Fermer")  # it fails if the message lies under the page
    assert store.session_ids() == []


def test_a_revealed_choice_can_be_accepted_or_undone(visit, store):
    on_screen(store).roll(1)
    page = visit()
    press(page, "Faux 1.")
    press(page, "Révéler")
    expect(status(page)).to_contain_text("mauvaise réponse")
    press(page, "Accepter la réponse")
    press(page, "Oui, pour toutes")
    assert scores(page) == [5, 0]
    expect(page.locator(".rd-team").first.get_by_role("img", name="Règle 1")).to_be_visible()
    (answer,) = on_screen_now(store).game.answers
    assert (answer.correct, answer.choice) == (True, 1)
    press(page, "Annuler")
    assert scores(page) == [0, 0]
    expect(button(page, "Bonne réponse")).to_be_visible()


def test_the_team_on_the_finish_wins_with_fewer_points_and_the_podium_says_why(visit, store):
    session = on_screen(store, board=make_board("2zzzzzzzzz"))
    for die in (6, 1):
        session.roll(die)
    page = visit()
    press(page, "5", exact=True)
    expect(page.locator(".rd-podium")).to_contain_text("Victoire : Bleus")
    expect(page.locator(".rd-podium")).to_contain_text("quel que soit son score")
    expect(page.get_by_role("img", name="Dé : 5")).to_be_visible()
    expect(status(page)).to_contain_text("Bleus : 5 au dé. Pile sur l’Arrivée")
    assert scores(page) == [0, 2]


def test_time_runs_out_by_itself_and_a_minute_can_be_added(visit, store):
    session = on_screen(store, board=make_board("z" * 30))
    session.roll(1)
    page = visit()
    session.restore_clock(3)
    expect(page.locator(".rd-clock")).to_contain_text("Dernière minute")
    expect(page.locator(".rd-podium")).to_contain_text("Le temps est écoulé")
    press(page, "+ 1 min")
    press(page, "Oui, rouvrir")
    expect(button(page, "Lancer le dé")).to_be_visible()


def test_the_closing_round_records_the_ticks_and_leaves_the_score(visit, store):
    on_screen(store, ["A", "B", "C", "D"], pack=make_pack(2)).stop()
    page = visit()
    press(page, "Manche finale")
    expect(page.locator(".rd-answer")).to_have_count(0)
    press(page, "Juste 1.")
    press(page, "C : B")
    expect(button(page, "C : B")).to_have_attribute("aria-pressed", "true")
    press(page, "Révéler")
    expect(page.locator(".rd-answer")).to_contain_text("Juste 1.")
    expect(status(page)).to_contain_text("Voici la réponse")
    press(page, "Continuer")
    press(page, "Faux 2.")
    press(page, "Révéler")
    press(page, "Continuer")
    expect(status(page)).to_contain_text("Débriefing, étape 1 sur 2")
    game = on_screen_now(store).game
    assert [answer.correct for answer in game.debrief.closing] == [(True, True, False, True), (False,) * 4]
    assert game.scores == (0, 0, 0, 0)


def test_a_rehearsal_gives_tips_and_stays_out_of_the_results(visit, store):
    page = visit()
    press(page, "Répétition")
    expect(page.locator(".rd-tip")).to_contain_text("Lancez le dé")
    press(page, "Arrêter")
    press(page, "Oui, arrêter")
    expect(page.locator(".rd-podium")).to_be_visible()
    expect(button(page, "Exporter")).to_have_count(0)
    assert store.session_ids() == []


def test_leaving_a_game_pauses_it_and_the_list_resumes_it(visit, store):
    on_screen(store).roll(1)
    page = visit()
    press(page, "Accueil")
    press(page, "Revenir à cette partie")
    press(page, "Accueil")
    press(page, "Parties")
    press(page, "Reprendre")
    expect(status(page)).to_contain_text("Partie en pause")


def test_a_name_is_corrected_during_the_game_and_a_trial_is_set_aside_and_put_back(visit, store):
    session = on_screen(store, ["Bleus", "Ruoges"], site="Lion")
    store.set_setting(Setting.SETUP, {"site": "Lion"})
    session.roll(1)
    page = visit()
    for name in ("Accueil", "Parties", "Corriger"):
        press(page, name)
    page.get_by_label("Site").fill("Lyon")
    page.get_by_label("Nom de l’équipe 2").fill("bleus")
    press(page, "Enregistrer")
    expect(page.locator(".rd-failed")).to_contain_text("portent le même nom")
    page.get_by_label("Nom de l’équipe 2").fill("Rouges")
    for name in ("Enregistrer", "Corriger", "mettre de côté"):
        press(page, name)
    assert (store.session_ids(), store.record(session.id).site) == ([], "Lyon")
    assert store.setting(Setting.SETUP) == {"site": "Lyon"}
    page.reload()
    press(ready(page), "Remettre dans les résultats")
    press(page, "Reprendre")
    expect(page.locator(".rd-team-name")).to_have_text(["Bleus", "Rouges"])


def test_pasted_participants_are_stored_and_never_on_the_game_screen(visit, store):
    page = visit()
    press(page, "Noter les participants")
    press(page, "afficher les noms")
    page.locator(".rd-extra textarea").fill("Ada Zorglub 007\nBea Yquem\nCyd Xénon\nDan Wagram")
    press(page, "Former les équipes")
    expect(button(page, "Commencer la partie")).to_be_hidden()
    press(page, "Garder ces équipes")
    page.get_by_label("Nom de l’équipe 1").fill("Les Rois")
    eventually(page, lambda: "Les Rois" in str(draft.read(store)))
    page.reload()
    expect(button(ready(page), "4 participants notés")).to_be_visible()
    expect(page.get_by_label("Nom de l’équipe 1")).to_have_value("Les Rois")
    press(page, "Commencer la partie")
    assert sum(on_screen_now(store).record.players) == 4
    assert ("007",) in store.database.execute("SELECT staff_number FROM participants")
    assert "Zorglub" not in page.content()
    assert draft.read(store) == {}

    press(page, "Accueil")  # before any move: the game goes, and its names are back in the form
    expect(button(page, "4 participants notés")).to_be_visible()
    expect(page.get_by_label("Nom de l’équipe 1")).to_have_value("Les Rois")
    assert store.session_ids() == []


@pytest.mark.parametrize("way", ["switch", "address"])
def test_english_reaches_the_screen_and_the_example_pack(visit, store, way):
    page = visit(lang="en") if way == "address" else visit()
    if way == "switch":
        press(page, "English")
    button(page, "Start the game").click()
    settle(page)
    page.reload()
    expect(button(ready(page), "Roll the die")).to_be_visible()
    expect(page.locator("html")).to_have_attribute("lang", "en")
    eventually(page, lambda: on_screen_now(store).game.pack.language == "en")
    assert on_screen_now(store).game.pack != load_pack()

    page.route("**/voila/static/**", lambda route: route.fulfill(body=""))  # the loading screen stays
    page.reload()
    expect(page.locator(".splash-title")).to_have_text("The Golden Rules Game", use_inner_text=True)
    assert page.title() == "The Golden Rules Game"
