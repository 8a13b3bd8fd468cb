"""« Dossier partagé », and the menu of sites."""

import time
from datetime import date

import pytest
from ipywidgets import Button, Text

from reglesdor import UserError, jobs, load_pack, load_results
from reglesdor.content.editions import Editions
from reglesdor.sharing import layout, receive
from reglesdor.sharing.folders import PRESET_VARIABLE, names_folder, shared_folder
from reglesdor.sharing.site_list import Site, keep, kept
from reglesdor.store import Setting
from reglesdor.ui.screens.setup_fields import site_field


@pytest.fixture
def drive(tmp_path_factory):
    return tmp_path_factory.mktemp("Lecteur réseau")


@pytest.fixture
def shared(drive):
    (folder := drive / "Jeu").mkdir()
    layout.prepare(folder)
    return folder


def finish(screen):
    """The tab's own jobs, and those that they lead to."""
    screen.wait()
    for task, future in screen.jobs:
        if not future.done() and ".sync." not in getattr(task, "func", task).__module__:
            try:
                future.set_result(task())
            except UserError as error:
                future.set_exception(error)
            screen.wait()


def press(screen, label, nth=0):
    [each for each in screen.widgets() if isinstance(each, Button) and each.description == label][nth].click()
    finish(screen)


def paste(screen, path):
    [each for each in screen.widgets() if isinstance(each, Text)][-1].value = f'"{path}"'
    press(screen, "Utiliser ce dossier", -1)


def agree(screen):
    screen.app.window.shell._handle_custom_msg({"type": "confirmed"}, [])
    finish(screen)


def upload(screen, text):
    picker = next(each for each in screen.widgets() if "rd-upload" in each._dom_classes)
    picker._handle_custom_msg({"names": ["rh.csv"], "problem": ""}, [memoryview(text.encode())])


def opened(dashboard, store, shared):
    store.set_setting(Setting.SHARED_FOLDER, str(shared))
    finish(screen := dashboard(tab="sharing"))
    return screen


def test_a_new_folder_is_prepared_only_once_she_agrees(dashboard, store, drive):
    paste(screen := dashboard(tab="sharing"), drive)
    assert shared_folder(store) is None and not any(drive.iterdir())
    agree(screen)
    assert shared_folder(store) == drive and (drive / layout.MARKER).exists()
    assert "Aucune pour l’instant" in screen.text
    assert "pas encore de siège" in screen.text and not Editions(store.folder).is_head_office
    agree(screen)  # to the role, which is offered next
    assert "Cet ordinateur est le siège" in screen.text and (drive / layout.STATEMENT).exists()


def test_the_role_is_taken_after_a_warning_and_its_loss_is_told_until_read(dashboard, store, shared, drive):
    receive.claim(drive / "siège", shared, None)
    screen = opened(dashboard, store, shared)
    press(screen, "Reprendre ce rôle")
    assert "Le siège est l’ordinateur" in screen.text and not Editions(store.folder).is_head_office
    agree(screen)
    assert Editions(store.folder).is_head_office
    receive.exchange(drive / "siège", shared)
    receive.claim(drive / "siège", shared, Editions(store.folder).statement)
    receive.exchange(store.folder, shared)
    assert all("ne peut plus publier" in each.text for each in (dashboard(), dashboard(tab="packs")))
    press(opened(dashboard, store, shared), "J’ai compris")
    assert "ne peut plus publier" not in dashboard().text


def test_head_office_removes_the_list_for_good(dashboard, store, shared):
    (shared / "sites.csv").write_text("Brest\nLyon", encoding="utf-8")
    receive.claim(store.folder, shared, None)
    press(screen := opened(dashboard, store, shared), "Retirer")
    agree(screen)
    receive.exchange(store.folder, shared)
    assert (kept(store.folder), list(shared.glob("sites*"))) == ([], [])


@pytest.mark.parametrize("near", ["..", "resultats"])
def test_a_parent_or_a_child_leads_to_the_prepared_folder(dashboard, store, shared, near):
    paste(screen := dashboard(tab="sharing"), shared / near)
    assert "Vouliez-vous dire" in screen.text and shared_folder(store) is None
    press(screen, "Choisir")
    assert shared_folder(store) == shared


def test_folders_that_will_not_do_are_refused_with_the_reason(dashboard, store, shared):
    screen = dashboard(tab="sharing")
    (shared / "a.txt").touch()
    refusals = {
        store.folder: "propres données",
        store.folder.parent: "propres données",
        shared / "absent": "introuvable",
        shared / "a.txt": "est un fichier",
        "https://societe.sharepoint.com/x": "lien vers un site web",
    }
    for path, reason in refusals.items():
        paste(screen, path)
        assert reason in screen.text and shared_folder(store) is None


def test_names_never_go_inside_a_shared_folder_whichever_is_chosen_first(dashboard, store, drive, shared):
    screen = dashboard(tab="sharing")
    press(screen, "Choisir un second dossier")
    for path in (shared, shared / "resultats"):
        paste(screen, path)
        assert "ne doit pas être dans" in screen.text and names_folder(store) is None
    (names := drive / "Autre" / "RH").mkdir(parents=True)
    paste(screen, names)
    paste(screen, names.parent)
    assert "ne doit pas être dans" in screen.text
    paste(screen, shared)
    assert (shared_folder(store), names_folder(store)) == (shared, names)
    assert [path.name for path in names.iterdir()] == [layout.NAMES_MARKER]


def hang(*_folders):
    time.sleep(10)


def test_a_folder_that_hangs_is_given_up(dashboard, store, shared, monkeypatch):
    monkeypatch.setattr(jobs, "DEADLINE_SECONDS", 0.1)
    monkeypatch.setattr("reglesdor.ui.screens.sharing.examine", hang)
    paste(screen := dashboard(tab="sharing"), shared)
    assert "ne répond pas" in screen.text and shared_folder(store) is None
    assert screen.app.window.shell.busy == ""


def test_stopping_turns_down_the_preset_and_the_menu_of_sites(dashboard, store, drive, shared, monkeypatch):
    (drive / "dossiers.txt").write_text(f"partage={shared}", encoding="utf-8")
    monkeypatch.setenv(PRESET_VARIABLE, str(drive / "dossiers.txt"))
    keep(store.folder, [Site("Lyon")])
    press(screen := dashboard(tab="sharing"), "Arrêter")
    assert shared_folder(store) == shared
    agree(screen)
    assert (shared_folder(store), kept(store.folder)) == (None, [])


def test_it_shows_what_the_folder_holds_and_what_was_not_read(dashboard, store, shared):
    editions = Editions(store.folder)
    editions.publish(load_pack(), date(2026, 2, 1))
    editions.paths()[0].rename(shared / "editions" / "a.reglesdor")
    (shared / "editions" / "desktop.ini").touch()
    (shared / "sites.csv").write_text("Site;Effectif\n<b>Lyon;12\nTotal;12", encoding="utf-8")
    (shared / "sites-PC.csv").write_text("Brest", encoding="utf-8")
    text = opened(dashboard, store, shared).text
    assert all(words in text for words in ("édition 1 du", "&lt;b&gt;Lyon", "ligne de total", "sites-PC.csv"))
    assert "desktop.ini" not in text


def test_a_folder_that_is_away_or_unmarked_says_so_and_can_be_mended(dashboard, store, drive):
    keep(store.folder, [Site("Lyon")])
    screen = opened(dashboard, store, drive / "Jeu")
    assert "hors d’atteinte" in screen.text and "Lyon" in screen.text
    (drive / "Jeu").mkdir()
    press(screen, "Réessayer")
    press(screen, "Le préparer")
    agree(screen)
    assert (drive / "Jeu" / layout.MARKER).exists()
    assert "pas encore de siège" in screen.text and not Editions(store.folder).is_head_office


def test_a_list_is_checked_then_replaces_the_others_which_are_kept_aside(dashboard, store, shared):
    (shared / "sites.csv").write_text("Brest\nLyon", encoding="utf-8")
    screen = opened(dashboard, store, shared)
    upload(screen, "Dépôt;Effectif 2025;Effectif 2026\nLyon;1;1 200\nTotal;1;1 200")
    assert "en jaune" in screen.text and "n’y est plus : Brest" in screen.text
    next(
        each for each in screen.widgets() if getattr(each, "description", "") == "Colonne C"
    ).value = "headcount"
    assert not (shared / "sites.xlsx").exists()
    press(screen, "Déposer cette liste")
    results = load_results(shared)
    assert results.site_list.to_numpy().tolist() == [["Lyon", 1200]] and results.problems.empty
    assert kept(store.folder) == [Site("Lyon", 1200)] and "Vérifier la lecture" not in screen.text
    assert [path.read_text() for path in (shared / layout.FORMER_LISTS).iterdir()] == ["Brest\nLyon"]


@pytest.mark.parametrize("asked", [[], ["Direction"]])
def test_a_column_that_may_name_somebody_is_shared_only_if_ticked(dashboard, store, shared, asked):
    screen = opened(dashboard, store, shared)
    upload(screen, "Site;Effectif;Région;Direction\nLyon;12;Est;Inès Roux\nPau;9;Sud;Luc Ly")
    for each in screen.widgets():
        if getattr(each, "description", "") in asked:
            each.value = True
    press(screen, "Déposer cette liste")
    listed = load_results(shared).site_list
    assert list(listed) == ["site", "headcount", "Région", *asked] and listed["Région"].tolist() == [
        "Est",
        "Sud",
    ]
    assert list(kept(store.folder)[0].details) == ["Région", *asked]


def test_the_site_is_free_text_without_a_list_and_a_menu_with_one(dashboard, store):
    window = dashboard(tab="rules").app.window
    assert isinstance(site_field(window, "Lyon"), Text)
    keep(store.folder, [Site("Saint-Denis"), Site("Évry"), Site("Évry 10"), Site("Évry 2")])
    menu = site_field(window, "").children[0]
    assert menu.label == "Choisissez un site"
    assert [label for label, _site in menu.options[1:-1]] == ["Évry", "Évry 2", "Évry 10", "Saint-Denis"]
    assert site_field(window, "st denis").value == "Saint-Denis"

    field, seen = site_field(window, "Brest"), []
    window.on_change(field, seen.append)
    menu, typed = field.children
    assert (field.value, menu.label, typed.value) == ("Brest", "Autre site…", "Brest")
    menu.label = "Évry"
    assert "rd-hidden" in typed._dom_classes
    menu.label = "Autre site…"
    typed.value = "Nice"
    field.value = "Saint-Denis"
    assert seen == ["Évry", "Brest", "Nice", "Saint-Denis"] and menu.label == "Saint-Denis"
