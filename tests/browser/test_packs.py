"""The content screen, as a trainer uses it."""

import io

import openpyxl
from playwright.sync_api import expect

from reglesdor import load_pack
from reglesdor.content import limits
from reglesdor.content.library import Library
from tests.browser.harness import button, ready
from tests.content.content_support import HEADER, ROWS, as_csv, image, saved
from tests.support import make_pack


def upload(page, name, data):
    with page.expect_file_chooser() as chooser:
        page.locator(".rd-upload button").click()
    chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})


def download(page, label):
    with page.expect_download() as received:
        button(page, label).first.click()
    return received.value


def field(page, label):
    return page.get_by_label(label, exact=True)


def only_pack():
    (pack,) = Library().own_packs().values()
    return pack


def test_from_a_booklet_to_a_game_with_a_reload_on_the_way(visit):
    page = visit(tab="packs")
    button(page, "Nouveau contenu").click()
    field(page, "Titres des règles, un par ligne").fill("1. Je porte mon gilet\n\nRègle n°2 : J’alerte")
    button(page, "Créer le contenu").click()
    field(page, "Question").press_sequentially("Où est le <b>danger</b> ?")
    field(page, "Choix A").fill("Au sol")
    field(page, "Choix B").fill("Au plafond")
    expect(page.locator(".rd-preview")).to_contain_text("Au plafond")
    expect(page.get_by_text("indiquez le bon choix")).to_be_visible()
    expect(page.get_by_text("Enregistré ·")).to_be_visible()

    page.reload()
    button(ready(page), "Modifier").click()
    expect(field(page, "Question")).to_have_value("Où est le <b>danger</b> ?")
    field(page, "Bon choix").nth(1).check()
    field(page, "Bon choix").nth(0).check()
    upload(page, "quai.png", image())
    expect(page.locator(".rd-preview img")).to_be_visible()
    button(page, "Point suivant").click()
    expect(field(page, "Question")).to_have_value("")
    field(page, "Question").fill("J’attends pour signaler un choc.")
    field(page, "Type de carte").select_option("Vrai ou faux")
    field(page, "Bonne réponse").select_option("Faux")
    expect(page.get_by_text("Enregistré · prêt à jouer")).to_be_visible()
    assert [(r.title, r.cards[0].answer, bool(r.cards[0].picture)) for r in only_pack().rules] == [
        ("Je porte mon gilet", "Au sol", True),
        ("J’alerte", "Faux", False),
    ]

    button(page, "Jouer", exact=True).click()
    field(page, "Règles et cartes").select_option("Nos règles d’or")
    button(page, "Commencer la partie").click()
    expect(button(page, "Lancer le dé")).to_be_visible()


def test_a_workbook_goes_out_and_comes_back(visit, tmp_path):
    Library().save_pack(make_pack())
    page = visit(tab="packs")
    book = openpyxl.load_workbook(io.BytesIO(download(page, "Classeur Excel").path().read_bytes()))
    book.active["C2"], book.active["J3"] = None, "Z"
    upload(page, "essai.xlsx", saved(book))
    expect(page.locator(".rd-problem li")).to_contain_text(["ligne 2, colonne C", "ligne 3, colonne J"])
    assert only_pack() == make_pack()

    book.active["C2"], book.active["J3"] = "Reformulée ?", "B"
    upload(page, "essai.xlsx", saved(book))
    button(page, "C’est bien lu").click()
    button(page, "Remplacer").click()
    shared = download(page, "Fichier à partager")
    assert shared.suggested_filename == "Pack d’essai.reglesdor"
    assert load_pack(shared.path()) == only_pack()
    assert only_pack().rule(1).cards[0].question == "Reformulée ?"

    button(page, "Supprimer").click()
    button(page, "Oui, supprimer").click()
    expect(button(page, "Modifier")).to_have_count(0)
    (tmp_path / "énorme.csv").write_bytes(bytes(limits.FILE + 1))
    page.locator("input[type=file]").set_input_files(tmp_path / "énorme.csv")
    expect(page.get_by_text("dépasse la limite de 40 Mo")).to_be_visible()
    upload(page, "dépôt.csv", as_csv([HEADER, *ROWS]))
    button(page, "C’est bien lu").click()
    expect(page.get_by_text("« dépôt » est prêt à jouer")).to_be_visible()


def test_unknown_headings_are_mapped_once_and_remembered(visit):
    page = visit(tab="packs")
    sheet = "Sujet;Demande;La bonne réponse du formateur\nGilet;Où ?;Dans la cour\nAlerte;Qui ?;Le PC\n"
    upload(page, "maison.csv", sheet.encode())
    expect(button(page, "C’est bien lu")).to_be_disabled()
    button(page, "Oui, ce sont les titres").click()
    expect(button(page, "Oui, ce sont les titres")).to_have_count(0)
    expect(page.locator(".rd-doubtful")).to_contain_text("À choisir : Bonne réponse ?")
    for letter, meaning in (("C", "Bonne réponse"), ("B", "Question"), ("A", "Règle")):
        field(page, f"Colonne {letter}").select_option(meaning)
        expect(page.locator(".rd-columns > :not(.rd-unused, .rd-doubtful)")).to_have_count(
            "CBA".index(letter) + 1
        )
    expect(page.locator(".rd-tally")).to_contain_text("3 lignes lues = 2 utilisées + 1 de titres + 0")
    button(page, "C’est bien lu").click()
    expect(button(page, "Modifier")).to_be_visible()
    assert [rule.cards[0].answer for rule in only_pack().rules] == ["Dans la cour", "Le PC"]
    upload(page, "autre.csv", sheet.replace("Le PC", "La régulation").encode())
    expect(page.get_by_role("cell", name="La régulation")).to_be_visible()


def test_a_quiz_is_sorted_into_rules(visit):
    page = visit(tab="packs")
    quiz = "Libre ?{T}\n\nOubliée ?{F}\n\n$CATEGORY: Gilet\n\nOù ?{=Cour ~Bureau}\n\nRacontez.{}"
    upload(page, "moodle.txt", quiz.encode())
    expect(page.locator(".rd-left-out")).to_contain_text("Racontez")
    expect(field(page, "Titres des règles, un par ligne")).to_have_value("Gilet")
    field(page, "Titres des règles, un par ligne").fill("Alerte\nGilet")
    field(page, "Règle de la question 1").select_option("1. Alerte")
    button(page, "Créer les cartes").click()
    expect(page.get_by_text("1 question n’a pas de règle")).to_be_visible()
    button(page, "Importer quand même").click()
    expect(page.get_by_text("Enregistré · prêt à jouer")).to_be_visible()
    assert [(rule.title, [card.question for card in rule.cards]) for rule in only_pack().rules] == [
        ("Alerte", ["Libre ?"]),
        ("Gilet", ["Où ?"]),
    ]


def test_the_example_is_copied_and_rearranged(visit):
    page, example = visit(tab="packs"), load_pack()
    button(page, "Copier et adapter").first.click()
    button(page, example.rule(2).title).click()
    button(page, "Monter").click()
    expect(button(page, "Monter")).to_have_count(0)
    button(page, "Carte 1").click()
    button(page, "Supprimer la carte").click()
    button(page, "Oui, supprimer").click()
    expect(button(page, "Carte 6")).to_have_count(0)
    button(page, "Terminer").click()
    button(page, "Non, c’est encore un exemple").click()
    expect(button(page, "Modifier")).to_be_visible()
    copy = only_pack()
    assert (copy.rule(1).cards, copy.rule(2).title) == (example.rule(2).cards[1:], example.rule(1).title)
    assert copy.example and copy.id != example.id
