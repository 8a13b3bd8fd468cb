"""A day and a score, as they are typed. What could mean two things is refused."""

import re
from datetime import date

from reglesdor.errors import UserError
from reglesdor.i18n import _, formatting
from reglesdor.text import tidy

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
