"""One new hire's way through the rules. It is stored at each step, and holds no answer."""

import secrets
import time
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from enum import IntEnum
from random import Random

from reglesdor.attendance import records
from reglesdor.attendance.person import Person
from reglesdor.game import Card, Kind, Pack
from reglesdor.session import Session, inputs, offscreen
from reglesdor.store import Setting, Store, draft


class Step(IntEnum):
    QUESTION = 0
    ANSWER = 1
    LESSON = 2


@dataclass(frozen=True)
class Progress:
    pack: str  # its key in the library
    site: str
    trainer: str
    name: str
    staff_number: str
    started_at: float
    seed: str
    place: int = 0  # steps since the first rule's question
    session: str = ""  # none until a rule is covered: a false start counts for nothing

    @classmethod
    def begin(cls, store: Store, pack: str, site: str, trainer: str, person: Person) -> "Progress":
        records.check_teams((), (), [person] if str(person) else [])
        about = inputs.label(site), inputs.label(trainer), person.name, person.staff_number
        progress = cls(pack, *about, time.time(), secrets.token_hex(4))
        draft.save(store, asdict(progress), Setting.WELCOME_DRAFT)
        return progress

    @classmethod
    def read(cls, store: Store) -> "Progress | None":
        try:
            return cls(**draft.read(store, Setting.WELCOME_DRAFT))
        except TypeError:
            return None

    @property
    def rule(self) -> int:
        return self.place // len(Step) + 1

    @property
    def step(self) -> Step:
        return Step(self.place % len(Step))

    def card(self, pack: Pack) -> tuple[Card, tuple[int, ...]]:
        """With the order of its choices."""
        card = Random(f"{self.seed} {self.rule}").choice(pack.rule(self.rule).cards)
        setup = replace(offscreen.unplayed_setup(Kind.INDIVIDUAL, pack, 0), choice_seed=self.seed)
        return card, setup.choice_order(card)

    def go(self, store: Store, pack: Pack, place: int) -> "Progress":
        """A rule is covered from the moment that its lesson is shown."""
        after = replace(self, place=place)
        with store.database.transaction():
            if after.step == Step.LESSON:
                after = after._cover(store, pack)
            draft.save(store, asdict(after), Setting.WELCOME_DRAFT)
        return after

    def _cover(self, store: Store, pack: Pack) -> "Progress":
        if self.session:
            session = Session.open(store, self.session)
            if not session.game.explained(self.rule):
                session.report(sorted({*session.game.debrief.rules, self.rule}))
            return self
        start = datetime.fromtimestamp(self.started_at)
        session = offscreen.record_individual(
            store, pack=pack, rules=[self.rule], started_at=start, site=self.site, trainer=self.trainer
        )
        draft.offer_next_time(store, self.site, self.trainer)
        person = Person(self.name, self.staff_number)
        records.set_participants(store, session.id, (), [person] if str(person) else [])
        return replace(self, session=session.id, name="", staff_number="", trainer="")
