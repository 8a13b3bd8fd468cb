"""A trainer at the controller, with no browser: she presses buttons by their labels."""

from dataclasses import replace

from reglesdor.ui.play.commands import Command, Verb
from reglesdor.ui.play.controller import Controller, Timekeeper
from reglesdor.ui.play.showing import Showing
from tests.support import make_pack


def dealt_pack(rules=8):
    """make_pack's choices hold numbers, so they keep their order. These are dealt."""
    pack, words = make_pack(rules, 4), {"answer": "Juste", "choices": ("Juste", "Faux", "Pire")}

    def worded(rule):
        cards = (replace(card, explanation=f"Raison {card.id}", **words) for card in rule.cards)
        return replace(rule, cards=tuple(cards))

    return replace(pack, rules=tuple(map(worded, pack.rules)))


class Trainer:
    def __init__(self, store, session, clock):
        self.session, self.clock = session, clock
        self.asked, self.said, self.exported, self.left = [], [], 0, False
        keeper = Timekeeper(session, store.folder, clock)
        self.controller = Controller(store, session, Showing(session.id), keeper, self)

    @property
    def labels(self):
        return [offer.label for offer in self.controller.offers if offer.enabled]

    @property
    def at(self):
        return self.controller.showing.step, self.controller.showing.rule

    def aim(self, label):
        """The click, to be delivered when the test chooses."""
        command = next(offer.command for offer in self.controller.offers if offer.label == label)
        revision = self.controller.revision
        return lambda: self.controller.submit(command, revision)

    def press(self, *labels):
        for label in labels:
            self.aim(label)()

    def aim_in_grid(self, seat, shown):
        """`shown` is the index of a choice, a verdict, or None."""
        verbs = {True: Verb.TEAM_RIGHT, False: Verb.TEAM_WRONG, None: Verb.TEAM_SILENT}
        command = (
            Command(Verb.TEAM_CHOSE, shown, seat) if type(shown) is int else Command(verbs[shown], None, seat)
        )
        revision = self.controller.revision
        return lambda: self.controller.submit(command, revision)

    def note(self, shown_by_seat):
        for seat, shown in shown_by_seat.items():
            self.aim_in_grid(seat, shown)()

    def answer(self, choice):
        """Every team not yet noted gave this choice."""
        self.press(choice, "Révéler")

    def yellow(self):
        (offer,) = (each for each in self.controller.offers if "rd-main" in each.classes)
        return offer

    def read_lesson(self):
        while self.session.game.phase == "explanation":
            self.press("Continuer")

    def confirm(self):
        self.asked.pop()[1]()

    def wait(self, seconds):
        for _second in range(seconds):
            self.clock.now += 1
            self.controller.keep_time(watched=True)

    def ask(self, question, on_yes):
        self.asked.append((question.text, on_yes))

    def say(self, text):
        self.said.append(text)

    def export(self):
        self.exported += 1

    def open_field_notes(self, rule):
        self.noting = rule

    def leave(self):
        self.left = True
