"""The report names every site that plays anything but head office's edition."""

from dataclasses import replace

import pytest

from reglesdor import load_results
from reglesdor.content.editions import Editions
from reglesdor.results import analysis
from reglesdor.results.report import editions
from reglesdor.sharing import receive
from tests.content.test_editions import DAY, revised
from tests.results.test_shared_folder import send, short_game
from tests.sharing.test_head_office import OFFICIAL, TRIAL, dropped, prepared


@pytest.fixture
def shared(tmp_path):
    return prepared(tmp_path / "partage")


def answer(store, shared, **played):
    for site, pack in played.items():
        short_game(store, site=site, pack=pack)
    send(store, shared)
    found = editions.answer(editions.played_editions(load_results(shared, progress=False), None))
    return [found.headline, *found.sentences]


def test_another_pack_and_a_withdrawn_or_foreign_edition_are_named_and_make_nobody_old(
    store, shared, tmp_path
):
    trial, office = dropped(shared, TRIAL), Editions(tmp_path / "siège")
    receive.claim(office.data_folder, shared, None)
    first, second = office.publish(OFFICIAL, DAY), office.publish(revised(OFFICIAL), DAY)
    office.withdraw(office.in_force())
    receive.exchange(office.data_folder, shared)
    rival = dropped(shared, revised(OFFICIAL, "Chez nous ?"), after=[first, second])
    variant = replace(second, title="Autre")
    assert answer(store, shared, Albi=first, Brest=trial, Caen=second, Dax=rival, Évry=variant) == [
        "Non : 4 sites à mettre à jour.",
        "Sur un autre contenu que celui en vigueur : Brest.",
        "Sur une édition retirée, ou que le siège n’a pas publiée : Caen et Dax.",
        "Sur une variante : Évry.",
    ]
    table = analysis.editions(load_results(shared, progress=False))
    assert table[["site", "status", "newest", "in_force"]].to_numpy().tolist() == [
        ["Albi", "current", 1, True],
        ["Brest", "current", 1, False],
        ["Caen", "invalid", 1, True],
        ["Dax", "invalid", 1, True],
        ["Évry", "variant", 1, True],
    ]


def test_with_no_head_office_sites_on_different_packs_are_not_said_to_agree(store, shared):
    official, trial = dropped(shared, OFFICIAL), dropped(shared, TRIAL)
    assert answer(store, shared, Albi=official, Brest=trial, Caen=official) == [
        "Non : les sites jouent 2 contenus différents.",
        "Sur « Pack d’essai » : Albi et Caen.",
        "Sur « Essai de Lyon » : Brest.",
    ]
