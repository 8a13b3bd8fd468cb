from types import SimpleNamespace

import pytest

from reglesdor.content.editing import new_pack, with_cards
from reglesdor.game import Card

QUIZ = "$CATEGORY: Gilet\n\nUn ?{T}\n\n$CATEGORY: Alerte\n\nDeux ?{F}\n\nRacontez.{}"


@pytest.fixture
def sorting(dashboard):
    screen = dashboard(tab="packs")
    pack = with_cards(new_pack("Dépôt", ["Quai", "Cour"]), [[Card("", "Un ?", "Vrai")], [Card("", "Q", "R")]])
    key = screen.app.window.library.save_pack(pack, None)
    picker = next(each for each in screen.widgets() if "rd-upload" in each._dom_classes)
    picker._handle_custom_msg({"names": ["quiz.gift"], "problem": ""}, [memoryview(QUIZ.encode())])
    task, future = screen.jobs[-1]
    future.set_result(task())
    screen.wait()
    fields = {getattr(each, "description", ""): each for each in screen.widgets()}
    menus = [fields[f"Règle de la question {n}"] for n in (1, 2)]
    return SimpleNamespace(screen=screen, key=key, target=fields["Ajouter les cartes à"], menus=menus)


def test_the_counts_are_shown(sorting):
    assert "<b>3</b> questions lues = <b>2</b> utilisées + <b>1</b> laissée" in sorting.screen.text
    assert "Racontez" in sorting.screen.text


def test_each_target_keeps_its_sorting(sorting):
    first, second = sorting.menus
    first.value = 1
    sorting.target.value = sorting.key
    assert (first.value, second.value) == (-1, -1)
    second.value = 0
    sorting.target.value = ""
    assert (first.value, second.value) == (1, 1)
    sorting.target.value = sorting.key
    assert (first.value, second.value) == (-1, 0)


def test_a_card_that_the_pack_already_has_is_named(sorting):
    asked = []
    sorting.screen.app.window.confirm = lambda question, *_rest: asked.append(question)
    sorting.target.value = sorting.key
    sorting.screen.press("Répartir dans l’ordre")
    sorting.screen.press("Créer les cartes")
    assert asked == ["1 question figure déjà dans sa règle et ne sera pas ajoutée : ligne 3, « Un ? »."]
