"""A trainer edits, adds, reloads, imports, deletes and restores, in any order."""

from dataclasses import replace
from itertools import count
from tempfile import TemporaryDirectory

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from reglesdor.content.editing import Editing, bring_back_pack
from reglesdor.content.formats.archive import read_draft
from reglesdor.content.importing import earlier_version
from reglesdor.content.library import Library
from tests.support import make_pack

INDEX = st.integers(0, 11)


def texts(pack):
    return [(each.title, [(card.question, card.answer) for card in each.cards]) for each in pack.rules]


def finished(written):
    rules = [(title, [card for card in cards if all(card)]) for title, cards in written if title]
    return [(title, cards) for title, cards in rules if cards]


class Trainer(RuleBasedStateMachine):
    """`written` is her own account of what she typed, kept without the editor's help."""

    def __init__(self):
        super().__init__()
        self.folder, self.serial = TemporaryDirectory(), count()
        self.library = Library(self.folder.name)
        self.key = self.library.save_pack(make_pack(3, 2))
        self.written = texts(make_pack(3, 2))
        self.reload()

    def teardown(self):
        self.folder.cleanup()

    def kept(self):
        return [texts(read_draft(*each.read())) for each in self.library.pack_versions()]

    def save(self):
        assert not self.editing.save()
        assert self.opened == self.written or self.opened in self.kept()

    def start_from(self, written):
        assert self.written in [written, *self.kept()]
        self.written = written
        self.reload()

    @rule()
    def reload(self):
        self.library = Library(self.folder.name)
        self.editing = Editing(self.library, self.key)
        self.opened = texts(self.editing.pack)

    @rule(r=INDEX, c=INDEX, question=st.booleans(), answer=st.booleans())
    def write_card(self, r, c, question, answer):
        r %= len(self.written)
        if cards := self.written[r][1]:
            c, n = c % len(cards), next(self.serial)
            cards[c] = f"Question {n}" * question, f"Réponse {n}" * answer
            self.editing.change_card(r, c, question=cards[c][0], answer=cards[c][1], choices=())
            self.save()

    @rule(r=INDEX, title=st.sampled_from(["", "Gilet", "Alerte"]))
    def write_title(self, r, title):
        r %= len(self.written)
        self.written[r] = title, self.written[r][1]
        self.editing.change_rule(r, title=title)
        self.save()

    @rule(r=INDEX, add=st.booleans())
    def add_or_remove_card(self, r, add):
        r %= len(self.written)
        cards = self.written[r][1]
        if add and len(cards) < 10:
            cards.append(("", ""))
            self.editing.add_card(r)
        elif cards:
            del cards[0]
            self.editing.remove_card(r, 0)
        self.save()

    @precondition(lambda self: len(self.written) < 12)
    @rule()
    def add_rule(self):
        self.written.append(("", [("", "")]))
        self.editing.add_rule()
        self.save()

    @rule(rules=st.integers(2, 4))
    def import_over_it(self, rules):
        pack = replace(make_pack(rules, 1), organisation=str(next(self.serial)))
        self.library.save_pack(pack, earlier_version(pack, self.library))
        self.start_from(texts(pack))

    @precondition(lambda self: len(finished(self.written)) >= 2)
    @rule()
    def abandon_the_draft(self):
        self.library.discard_pack_draft(self.key)
        self.start_from(finished(self.written))

    @rule()
    def delete_and_regret(self):
        self.library.delete_pack(self.key)
        assert not self.library.own_packs()
        bring_back_pack(self.library, self.library.pack_versions()[0])
        self.reload()

    @rule(index=INDEX)
    def bring_back(self, index):
        if kept := self.kept():
            bring_back_pack(self.library, self.library.pack_versions()[index % len(kept)])
            self.start_from(kept[index % len(kept)])

    @invariant()
    def what_was_saved_is_played_or_said_not_to_be(self):
        library, expected = self.library, finished(self.written)
        assert [texts(pack) for pack in library.own_packs().values()] == [self.written]
        offered = [texts(library.pack(e.key)) for e in library.packs() if e.playable and not e.shipped]
        assert offered == ([expected] if len(expected) >= 2 else [])
        assert bool(library.caveat(self.key)) == (offered != [self.written])


TestTrainer = Trainer.TestCase
TestTrainer.settings = settings(max_examples=12, stateful_step_count=20)
