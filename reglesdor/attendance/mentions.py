"""Where somebody is named: in games, in teams' names, in notes, and in the group being prepared."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from reglesdor.attendance import in_notes, shelf
from reglesdor.attendance.person import CIVILITY, Person, name_words
from reglesdor.i18n import _
from reglesdor.store import Setting, Store, draft, names
from reglesdor.text import tidy

# In « Équipe de Li » they name nobody, though they are part of « De Sousa » or « Le Gall ».
_PARTICLES = {"le", "la", "les", "de", "du", "des", "da", "et", "en", "au", "un", "el", "of", "the"}


class Known(NamedTuple):
    """One spelling of one person in the database."""

    person: Person
    games: int
    trainer: bool


def search(store: Store, text: str) -> list[Known]:
    """Everyone, trainers included, whose name holds these words or who has this staff number.

    Last comes the text itself, if a note holds it: a note may name somebody who never played.
    """
    games = {Person(name, number): count for name, number, count in names.games_by_participant(store)}
    added = shelf.rows(store.folder)
    for person, count in Counter(row.person for row in added).items():
        games.setdefault(person, count)
    prepared = draft.read(store)
    for team in prepared.get("people", ()):
        for each in team:
            games.setdefault(Person(*each), 0)
    trainers = names.games_by_trainer(store)
    for name, count in Counter(
        name for name, _id in {(row.trainer, row.session_id) for row in added}
    ).items():
        trainers.setdefault(name, count)
    for name in (remembered_trainer(store), prepared.get("trainer", "")):
        trainers.setdefault(name, 0)
    known = [Known(person, count, False) for person, count in games.items()]
    known += [Known(Person(name), count, True) for name, count in trainers.items() if name]

    asked = text.strip()
    if civility := CIVILITY.match(asked):
        asked = asked[civility.end() :] or asked
    with_digit = r"(?<!\S)[^\s\d]*\d\S*"
    words = name_words(re.sub(with_digit, " ", asked)) or name_words(asked)
    numbers = {Person("", each).bare_number for each in (asked, *re.findall(with_digit, asked))} - {""}

    def matches(person: Person) -> bool:
        by_name = words and all(word in person.joined for word in words)
        return bool(by_name) or person.bare_number in numbers

    found = [each for each in known if matches(each.person)]
    name = re.sub(with_digit, " ", asked)
    for typed in (Person(tidy(name)), *(Person("", each) for each in re.findall(with_digit, asked))):
        listed = any(in_notes.spelling_of(each.person)(typed) for each in found)
        if not listed and (telling_words(typed.name) or typed.number) and notes_naming(store, typed):
            found.append(Known(typed, 0, False))
    return found


def notes_naming(store: Store, person: Person) -> list[str]:
    """Those that hold her name or her number, or, in a game where she was entered, a word of her name."""

    def entered(session: str) -> bool:
        people = [Person(name, number) for name, number, _seat in names.participants(store, session)]
        return person in (*people, Person(names.trainer(store, session)))

    return [
        text
        for session, text in in_notes.sharing_a_word(store, person)
        if in_notes.found(text, in_notes.spelling_of(person))
        or (entered(session) and in_notes.found(text, _one_of(telling_words(person.name))))
    ]


def remove_from_notes(store: Store, person: Person) -> list[Person]:
    """In every game, even one where she was not entered. Returns the spellings that were there."""
    spellings = []
    for session in {session for session, _text in in_notes.sharing_a_word(store, person)}:
        if removed := in_notes.remove(store, session, in_notes.spelling_of(person)):
            after_removal(store, [(session, each.name) for each in removed])
            spellings += removed
    return spellings


def remembered_trainer(store: Store) -> str:
    setup = store.setting(Setting.SETUP)
    return str(setup.get("trainer", "")) if isinstance(setup, dict) else ""


def remove_from_draft(store: Store, people: Sequence[Person]) -> None:
    """The rest of the group that is being prepared stays, with its site."""
    before = draft.read(store)
    if not before:
        return

    def erased(person: Person) -> bool:
        return any(person.may_be(each) for each in people)

    fields = dict(before)
    teams = [[Person(*each) for each in team] for team in before.get("people", ())]
    gone = {word for team in teams for each in team if erased(each) for word in telling_words(each.name)}
    if teams:
        fields["people"] = [[(p.name, p.staff_number) for p in team if not erased(p)] for team in teams]
    if erased(trainer := Person(before.get("trainer", ""))):
        fields["trainer"] = ""
        gone |= telling_words(trainer.name)
    if "seats" in before:
        fields["seats"] = [
            ("" if gone & team_words(name) or _bears(name, people) else name, players)
            for name, players in before["seats"]
        ]
    draft.save(store, fields)


def after_removal(store: Store, removed: Iterable[names.Mention], *, unattended: bool = False) -> None:
    """A team called « Jean et Léa » would still name the people removed from its game. So would a note.

    If `unattended`, a note loses whole names only: « le petit pont » outlives Marc Petit and Luc Pont.
    """
    words, whole = defaultdict[str, set[str]](set), defaultdict[str, set[tuple[str, ...]]](set)
    for session, name in removed:
        whole[session].add(name_words(name))
        words[session].update(telling_words(name))
    for session, gone in words.items():
        for seat, team in names.teams(store, session).items():
            if gone & team_words(team):
                _rename_team(store, session, seat)
        in_notes.remove(store, session, _among(whole[session]) if unattended else _one_of(gone))
        store.raise_revision(session)


def rename_teams_called(store: Store, people: Sequence[Person]) -> None:
    """In every game, even one where these people were not entered."""
    for session, seat, team in names.all_teams(store):
        if _bears(team, people):
            _rename_team(store, session, seat)
            store.raise_revision(session)


def _one_of(words: set[str]) -> in_notes.IsName:
    return _among({(word,) for word in words})


def _among(spellings: set[tuple[str, ...]]) -> in_notes.IsName:
    return lambda written: bool(written.words) and written.words in spellings


def telling_words(name: str) -> set[str]:
    words = {word for word in name_words(name) if len(word) > 1}
    return words - _PARTICLES


def team_words(team: str) -> set[str]:
    """« Équipe d’Ali » names Ali, and « Les N’Diaye » N’Diaye."""
    return {*name_words(team), *name_words(re.sub("['’]", " ", team))}


def _bears(team: str, people: Sequence[Person]) -> bool:
    words = team_words(team)
    return any(len(person.words) > 1 and words.issuperset(person.words) for person in people)


def _rename_team(store: Store, session: str, seat: int) -> None:
    taken = names.teams(store, session).values()
    numbered = (_("Équipe {number}").format(number=seat + n) for n in range(1, len(taken) + 2))
    names.rename_team(store, session, seat, next(name for name in numbered if name not in taken))
