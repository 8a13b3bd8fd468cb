"""What the form « Noter une séance » says, once it is read: its doubts, and storing it."""

import re
from dataclasses import astuple, dataclass
from datetime import date, datetime, time
from typing import Any

from reglesdor import inputs, offscreen
from reglesdor.errors import UserError
from reglesdor.game import Kind, Pack
from reglesdor.i18n import _, formatting, ngettext
from reglesdor.people import records, retention
from reglesdor.people.person import Person, check_distinct
from reglesdor.session import Session
from reglesdor.site_names import site_key
from reglesdor.store import Store
from reglesdor.text import fold, tidy

_YEARS_BACK = 5
_DAY_FIRST = re.compile(r"(?P<day>\d\d?)[/.\- ]+(?P<month>\d\d?)[/.\- ]+(?P<year>\d{4}|\d\d)")
_ISO = re.compile(r"(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)")
_MINUTES = re.compile(r"(\d{1,3}) ?(?:mn|min\.?|minutes?)?", re.IGNORECASE)
_PEOPLE = re.compile(r"(\d{1,3})")
_POINTS = re.compile(r"(?:(?P<minus>[-−–])|\+)? ?(?P<number>\d{1,3}) ?(?:pts?\.?|points?)?", re.IGNORECASE)


def read_day(typed: str, today: date) -> date:
    text = tidy(typed)
    found = _DAY_FIRST.fullmatch(text) or _ISO.fullmatch(text)
    if not found:
        message = _("Écrivez la date en chiffres, dans l’ordre jour/mois/année : {example}.")
        raise UserError(message.format(example=formatting.short_day(today)))
    year = "20" + found["year"] if len(found["year"]) == 2 else found["year"]
    try:
        day = date(int(year), int(found["month"]), int(found["day"]))
    except ValueError:
        raise UserError(_("Le {text} n’existe pas. L’ordre est jour/mois/année.").format(text=text)) from None
    if day > today:
        message = _("Le {day} est dans le futur : cet ordinateur indique que nous sommes le {today}.")
        raise UserError(message.format(day=formatting.day(day), today=formatting.day(today)))
    if (day.year + _YEARS_BACK, day.month, day.day) < (today.year, today.month, today.day):
        message = _("Le {text} remonte à plus de {n} ans : vérifiez l’année.")
        raise UserError(message.format(text=text, n=_YEARS_BACK))
    return day


def read_points(typed: str, team: str) -> int | None:
    text = tidy(typed)
    if not text:
        return None
    found = _POINTS.fullmatch(text)
    if not found:
        message = _("Points de l’équipe « {team} » : « {text} » n’est pas un nombre entier de −999 à 999.")
        raise UserError(message.format(team=team, text=text[:30]))
    return int(found["number"]) * (-1 if found["minus"] else 1)


def _read_count(typed: str, spelling: re.Pattern[str], field: str) -> int | None:
    text = tidy(typed)
    if not text:
        return None
    found = spelling.fullmatch(text)
    if not found or not int(found[1]):
        message = _("{field} : « {text} » n’est pas un nombre entier de 1 à 999.")
        raise UserError(message.format(field=field, text=text[:30]))
    return int(found[1])


def read_head_count(typed: str) -> int | None:
    return _read_count(typed, _PEOPLE, _("Présents"))


def _typed(number: int | None) -> str:
    return "" if number is None else str(number)


Fields = dict[str, Any]  # the form as typed, which a draft keeps


def fields_of(store: Store, session: Session) -> Fields:
    record, game = session.record, session.game
    present = [each.person for each in records.participants(store, session.id)]
    assert game.reported
    points = map(_typed, game.reported.points)
    return {
        "kind": record.setup.kind.value,
        "minutes": _typed(game.reported.seconds and game.reported.seconds // 60),
        "head_count": _typed(game.reported.head_count),
        "day": formatting.short_day(record.started_at),
        "site": record.site,
        "trainer": record.trainer,
        "teams": len(record.teams),
        "seats": list(map(list, zip(record.teams, record.players, points, strict=True))),
        "rules": sorted(game.debrief.rules),
        "people": [list(astuple(each)) for each in present],
    }


@dataclass(frozen=True)
class Entry:
    kind: Kind
    started_at: datetime
    site: str
    trainer: str
    teams: tuple[str, ...]
    players: tuple[int | None, ...]
    points: tuple[int | None, ...]
    seconds: int | None
    head_count: int | None
    rules: tuple[int, ...]
    people: tuple[Person, ...]
    corrected: Session | None

    @classmethod
    def read(cls, fields: Fields, corrected: Session | None = None) -> "Entry":
        """Refuses the first thing that is wrong, in the form's order."""
        now = datetime.now().astimezone()
        kind, minutes = Kind(fields["kind"]), _read_count(fields["minutes"], _MINUTES, _("Durée (min)"))
        head_count = read_head_count(fields["head_count"])
        if corrected and fields["day"] == formatting.short_day(corrected.record.started_at):
            start = corrected.record.started_at
        else:  # the hour is never shown. Noon is the same day in most time zones
            day = read_day(fields["day"], now.date())
            start = now if day == now.date() else datetime.combine(day, time(12)).astimezone()
        site, trainer = inputs.label(fields["site"]), inputs.label(fields["trainer"])
        seats = fields["seats"][: fields["teams"]]
        names, players, scores = zip(*seats, strict=True) if seats else ((), (), ())
        teams = offscreen.team_names(kind, names)
        points = tuple(map(read_points, scores, teams))
        if not fields["rules"]:
            raise UserError(_("Cochez au moins une règle abordée."))
        if fields.get("pasted", "").strip():
            raise UserError(
                _("Une liste de noms est collée, mais pas encore ajoutée : ouvrez « Qui était là ? ».")
            )
        people = tuple(Person(*each) for each in fields["people"])
        check_distinct(people)
        if head_count:
            offscreen.check_head_count(head_count, players, len(people))
        else:
            offscreen.check_attendance(Kind.CARDBOARD, players, len(people))
        seconds, rules = minutes and minutes * 60, tuple(fields["rules"])
        return cls(
            kind, start, site, trainer, teams, players, points, seconds, head_count, rules, people, corrected
        )

    def doubts(self, store: Store) -> list[str]:
        """What she must confirm before it is stored."""
        said, named, total = [], len(self.people), self.head_count or inputs.total_players(self.players)
        if self._has_twin(store):
            message = _("Une séance du {day} est déjà enregistrée avec ce site, ces équipes et ces points.")
            said.append(message.format(day=formatting.day(self.started_at)))
        if self._past_retention(store) and (self.people or self.trainer):
            message = _(
                "Cette date dépasse la durée de conservation des noms ({n} mois) : la séance comptera, "
                "mais sans le nom des participants ni de l’animateur."
            )
            said.append(message.format(n=retention.months(store)))
        elif total and 0 < named < total and self._counts_changed(store):
            message = ngettext(
                "Il y a {n} nom pour {total} joueurs : la séance comptera {total} participants.",
                "Il y a {n} noms pour {total} joueurs : la séance comptera {total} participants.",
                named,
            )
            said.append(message.format(n=named, total=total))
        return said

    def store_in(self, store: Store, pack: Pack) -> Session:
        nameless = self._past_retention(store)
        about: dict[str, Any] = {
            "rules": self.rules,
            "started_at": self.started_at,
            "site": self.site,
            "trainer": "" if nameless else self.trainer,
            "players": self.players,
            "kind": self.kind,
            "seconds": self.seconds,
            "head_count": self.head_count,
        }
        with store.database.transaction():
            if old := self.corrected:
                session = offscreen.correct_cardboard(store, old, self.teams, self.points, **about)
                if session.id != old.id:
                    records.set_participants(store, old.id, [()] * len(old.teams))
            else:
                session = offscreen.record_cardboard(store, self.teams, self.points, pack=pack, **about)
            records.set_participants(
                store, session.id, [()] * len(self.teams), () if nameless else self.people
            )
        return session

    def _past_retention(self, store: Store) -> bool:
        months = retention.months(store)
        return months is not None and self.started_at.timestamp() < retention.cutoff(months)

    def _counts_changed(self, store: Store) -> bool:
        if not self.corrected:
            return True
        named = len(records.participants(store, self.corrected.id))
        return (named, self.corrected.record.players) != (len(self.people), self.players)

    def _has_twin(self, store: Store) -> bool:
        def likeness(site: str, teams: tuple[str, ...], points: tuple[int | None, ...]) -> object:
            return site_key(site), set(zip(map(fold, teams), points, strict=True))

        return any(
            likeness(each.record.site, each.teams, each.game.known_scores)
            == likeness(self.site, self.teams, self.points)
            for each in offscreen.same_day(store, self.started_at)
            if each.record.setup.kind in (self.kind, Kind.SCREEN)
            and not (self.corrected and each.id == self.corrected.id)
        )
