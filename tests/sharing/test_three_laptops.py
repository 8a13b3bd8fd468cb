"""A laptop, its copy and its replacement do anything in any order. Head office's totals follow a model."""

import copy
import secrets
import warnings
from dataclasses import dataclass, field
from random import Random

import pytest

from reglesdor import Session, load_attendance
from reglesdor.backup import automatic, bundle
from reglesdor.backup.restoration import restore
from reglesdor.game import Story
from reglesdor.people import erasure, records
from reglesdor.people.person import Person
from tests.sharing.laptops import Laptop, text_in
from tests.support import walk_through

STEPS = 40


@dataclass
class Game:
    """What one laptop believes of a session."""

    site: str
    people: set
    aside: bool = False
    actions: tuple = ()
    corrections: tuple = ()

    def continues(self, other):
        pairs = (self.actions, other.actions), (self.corrections, other.corrections)
        return all(ours[: len(theirs)] == theirs for ours, theirs in pairs)

    def correct(self, step, **changes):
        vars(self).update(changes)
        self.corrections += (step,)

    @property
    def revision(self):
        return len(self.actions) + len(self.corrections)


@dataclass
class Belief:
    games: dict = field(default_factory=dict)
    erased: set = field(default_factory=set)


class Machine:
    def __init__(self, company, seed):
        self.company, self.rng, self.step = company, Random(seed), 0
        self.beliefs = {company.laptop(): Belief()}
        self.saved, self.sent, self.erased_in_folder = [], {}, set()
        self.copied = self.replaced = False

    def use(self, laptop):
        self.laptop, self.belief = laptop, self.beliefs[laptop]

    def advance(self):
        self.step += 1
        self.use(self.rng.choice(list(self.beliefs)))
        actions = [self.play, self.correct, self.set_aside, self.add_latecomer, self.debrief, self.erase]
        actions += [self.talk]
        actions += [self.back_up, self.restore, self.copy, self.replace, self.send, self.send, self.send]
        self.rng.choice(actions if self.belief.games else [self.play, self.talk])()

    def somebody(self, first_name):
        return Person(f"{first_name} Nom{''.join(chr(97 + int(digit)) for digit in str(self.step))}x")

    def pick(self):
        key = self.rng.choice(list(self.belief.games)[:3])  # the first ones, which the laptops share
        return self.laptop.open(key), self.belief.games[key]

    def play(self):
        people, site = [self.somebody("Jean"), self.somebody("Lise")], f"Site {self.step}"
        session = self.laptop.play(
            self.rng.choice([3, 4]),
            people=([people[0]], [people[1]]),
            teams=(people[0].name, "Rouges"),
            site=site,
        )
        self.belief.games[session.id] = Game(site, set(people))

    def talk(self):
        person, site = self.somebody("Jean"), f"Site {self.step}"
        session = Session.start_talk(
            self.laptop.store, [person.name], rules=[2], site=site, story=Story("Un choc.")
        )
        records.set_participants(self.laptop.store, walk_through(session).id, [[person]])
        self.belief.games[session.id] = Game(site, {person})

    def correct(self):
        session, game = self.pick()
        session.correct(site=f"Site {self.step}")
        game.correct(self.step, site=f"Site {self.step}")

    def set_aside(self):
        session, game = self.pick()
        session.set_aside(not game.aside)
        game.correct(self.step, aside=not game.aside)

    def add_latecomer(self):
        session, game = self.pick()
        present = [each.person for each in records.participants(self.laptop.store, session.id)]
        no_team = [[] for _team in session.teams]
        records.set_participants(self.laptop.store, session.id, no_team, [*present, self.somebody("Tard")])
        game.correct(self.step, people=game.people | {self.somebody("Tard")})

    def debrief(self):
        session, game = self.pick()
        session.hand_out_booklets(not session.game.debrief.booklets)
        game.actions += (self.step,)

    def erase(self):
        session, _game = self.pick()
        if present := records.participants(self.laptop.store, session.id):
            person = self.rng.choice(present).person
            assert not erasure.erase(self.laptop.store, [person]).unreached
            self.belief.erased.add(person)
            self.check_laptop()

    def back_up(self):
        assert automatic.check_and_back_up(self.laptop.folder)
        self.saved.append((bundle.save(self.laptop.folder), copy.deepcopy(self.belief)))

    def restore(self, take_over=False):
        if not self.saved:
            return self.back_up()
        data, theirs = self.rng.choice(self.saved)
        report, diverged = restore(self.laptop.folder, data, "clé", take_over=take_over), 0
        for key, game in copy.deepcopy(theirs.games).items():
            if game.continues(ours := self.belief.games.get(key, game)):
                self.belief.games[key] = game
            diverged += not (game.continues(ours) or ours.continues(game))
        assert sum("sur les deux ordinateurs" in line for line in report.left) == diverged
        self.belief.erased |= theirs.erased
        return self.check_laptop()

    def copy(self):
        if not self.copied:
            self.copied = True
            self.beliefs[self.company.laptop(copy_of=self.laptop)] = copy.deepcopy(self.belief)

    def replace(self):
        if self.saved and not self.replaced:
            self.replaced = True
            if self.rng.random() < 0.5:  # or else somebody goes on using it
                del self.beliefs[self.laptop]
            self.laptop, self.belief = Laptop(self.company.root / "remplaçant"), Belief()
            self.company.laptops.append(self.laptop)
            self.beliefs[self.laptop] = self.belief
            self.restore(take_over=True)

    def send(self):
        assert self.laptop.sync()
        assert not any(self.laptop.status(part).is_behind for part in ("results", "names"))
        for key, game in copy.deepcopy(self.belief.games).items():
            self.sent.setdefault(key, []).append(game)
        self.erased_in_folder |= self.belief.erased
        self.check_head_office()

    def check_laptop(self):
        everything = text_in(self.laptop.folder)
        assert [person for person in self.belief.erased if person.name.lower() in everything] == []

    def check_head_office(self):
        results = self.company.results()
        sites = dict(results.sessions[["session_id", "site"]].to_numpy())
        with warnings.catch_warnings(action="ignore"):
            came = load_attendance(self.company.names)
        conflicts, any_diverged = 0, False
        for key, copies in self.sent.items():
            latest = [g for g in copies if not any(h.continues(g) and not g.continues(h) for h in copies)]
            diverged = any(not each.continues(latest[0]) for each in latest)
            any_diverged |= diverged
            conflicts += diverged and not all(each.aside for each in latest)
            found = sites.get(key), set(came["name"][came["session_id"] == key])
            highest = [game for game in latest if game.revision == max(each.revision for each in latest)]
            assert found in [self.expected(game) for game in highest]
        assert sites.keys() <= self.sent.keys()
        assert len(results.problems) >= conflicts and (any_diverged or results.problems.empty)
        assert "jean" not in text_in(self.company.shared)
        everything = text_in(self.company.names)
        assert [person for person in self.erased_in_folder if person.name.lower() in everything] == []

    def expected(self, game):
        present = {person.name for person in game.people - self.erased_in_folder}
        return (None, set()) if game.aside else (game.site, present)


@pytest.mark.parametrize("seed", range(10))
def test_totals_equal_the_models_no_correction_is_lost_unlisted_and_no_erased_name_comes_back(
    company, seed, monkeypatch
):
    monkeypatch.setattr(secrets, "randbelow", Random(seed).randrange)  # the marks decide between equal copies
    machine = Machine(company, seed)
    for _step in range(STEPS):
        machine.advance()
    for laptop in [*machine.beliefs] * 2:
        machine.use(laptop)
        machine.send()
    settled = company.files()
    assert all(laptop.sync() for laptop in machine.beliefs) and company.files() == settled
