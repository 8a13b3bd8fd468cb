"""What the form of a game on cardboard says, once it is read: its doubts, and storing it."""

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


def read_points(typed: str, team: str) -> int:
    text = tidy(typed)
    if not text:
        raise UserError(_("Donnez les points de l’équipe « {team} », même si c’est 0.").format(team=team))
    found = _POINTS.fullmatch(text)
    if not found:
        message = _("Points de l’équipe « {team} » : « {text} » n’est pas un nombre entier de −999 à 999.")
        raise UserError(message.format(team=team, text=text[:30]))
    return int(found["number"]) * (-1 if found["minus"] else 1)


Fields = dict[str, Any]  # the form as typed, which a draft keeps


def fields_of(store: Store, session: Session) -> Fields:
    record, game = session.record, session.game
    present = [each.person for each in records.participants(store, session.id)]
    return {
        "day": formatting.short_day(record.started_at),
        "site": record.site,
        "trainer": record.trainer,
        "teams": len(record.teams),
        "seats": list(map(list, zip(record.teams, record.players, map(str, game.scores), strict=True))),
        "rules": sorted(game.debrief.rules),
        "people": [list(astuple(each)) for each in present],
    }


@dataclass(frozen=True)
class Entry:
    started_at: datetime
    site: str
    trainer: str
    teams: tuple[str, ...]
    players: tuple[int | None, ...]
    points: tuple[int, ...]
    rules: tuple[int, ...]
    people: tuple[Person, ...]
    corrected: Session | None

    @classmethod
    def read(cls, fields: Fields, corrected: Session | None = None) -> "Entry":
        """Refuses the first thing that is wrong, in the form's order."""
        now = datetime.now().astimezone()
        if corrected and fields["day"] == formatting.short_day(corrected.record.started_at):
            start = corrected.record.started_at
        else:  # the hour is never shown. Noon is the same day in most time zones
            day = read_day(fields["day"], now.date())
            start = now if day == now.date() else datetime.combine(day, time(12)).astimezone()
        site, trainer = inputs.label(fields["site"]), inputs.label(fields["trainer"])
        names, players, scores = zip(*fields["seats"][: fields["teams"]], strict=True)
        teams = inputs.team_names(names)
        points = tuple(map(read_points, scores, teams))
        if not fields["rules"]:
            raise UserError(_("Cochez au moins une règle abordée."))
        if fields.get("pasted", "").strip():
            raise UserError(
                _("Une liste de noms est collée, mais pas encore ajoutée : ouvrez « Qui était là ? ».")
            )
        people = tuple(Person(*each) for each in fields["people"])
        check_distinct(people)
        offscreen.check_attendance(Kind.CARDBOARD, players, len(people))
        return cls(start, site, trainer, teams, players, points, tuple(fields["rules"]), people, corrected)

    def doubts(self, store: Store) -> list[str]:
        """What she must confirm before it is stored."""
        said, named, total = [], len(self.people), inputs.total_players(self.players)
        if self._has_twin(store):
            message = _("Une partie du {day} est déjà enregistrée avec ce site, ces équipes et ces points.")
            said.append(message.format(day=formatting.day(self.started_at)))
        if self._past_retention(store) and (self.people or self.trainer):
            message = _(
                "Cette date dépasse la durée de conservation des noms ({n} mois) : la partie comptera, "
                "mais sans le nom des participants ni de l’animateur."
            )
            said.append(message.format(n=retention.months(store)))
        elif total and 0 < named < total and self._counts_changed(store):
            message = ngettext(
                "Il y a {n} nom pour {total} joueurs : la partie comptera {total} participants.",
                "Il y a {n} noms pour {total} joueurs : la partie comptera {total} participants.",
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
        def likeness(site: str, teams: tuple[str, ...], points: tuple[int, ...]) -> object:
            return site_key(site), sorted(zip(map(fold, teams), points, strict=True))

        return any(
            likeness(each.record.site, each.teams, each.game.scores)
            == likeness(self.site, self.teams, self.points)
            for each in offscreen.same_day(store, self.started_at)
            if not (self.corrected and each.id == self.corrected.id)
        )
