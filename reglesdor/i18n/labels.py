"""Words that the screen, the printed kit, the reports and the commands share."""

from collections.abc import Sequence
from datetime import date

from reglesdor.i18n import N_, _, ngettext
from reglesdor.i18n.formatting import day, number
from reglesdor.text import fold

TEAM_COLOURS = N_("Bleus"), N_("Rouges"), N_("Verts"), N_("Jaunes")
TERMINATIONS = {
    "finish": N_("Arrivée atteinte"),
    "all_rules": N_("Toutes les règles découvertes"),
    "cards_exhausted": N_("Cartes épuisées"),
    "time_up": N_("Temps écoulé"),
    "stopped": N_("Arrêtée par l’animateur"),
}
KINDS = {
    "screen": N_("Partie à l’écran"),
    "cardboard": N_("Partie sur carton"),
    "individual": N_("Accueil individuel"),
    "talk": N_("Quart d’heure sécurité"),
    "refresher": N_("Rappel à distance"),
}
STATUSES = {
    "discovered": N_("Découverte"),
    "missed": N_("Manquée"),
    "open": N_("Encore cherchée"),
    "not_reached": N_("Non atteinte"),
}


def game_title() -> str:
    return _("Le jeu des règles d’or")


def default_team_names() -> tuple[str, ...]:
    """By seat, after the colours of the pawns."""
    return tuple(map(_, TEAM_COLOURS))


def is_typed_name(team: str) -> bool:
    """Rather than a colour, which names nobody."""
    return team not in TEAM_COLOURS and team not in default_team_names()


def teams(count: int) -> str:
    return ngettext("{n} équipe", "{n} équipes", count).format(n=count)


def site(name: str) -> str:
    return name or _("Site non précisé")


def site_order(name: str) -> tuple[bool, str]:
    """Évry comes before Lyon, and the games with no site last."""
    return not name, fold(name)


def edition(number: int, published: str, variant: bool = False) -> str:
    """`published` is an ISO date."""
    text = _("variante de l’édition {n} du {day}") if variant else _("édition {n} du {day}")
    try:
        return text.format(n=number, day=day(date.fromisoformat(published)))
    except ValueError:  # retyped in a spreadsheet
        return text.format(n=number, day=published)


def large_teams_notice() -> str:
    return _("Plus de 3 joueurs par équipe : cela va au-delà de la règle imprimée.")


def example_notice() -> str:
    return _("Règles d’exemple, à faire relire par un responsable sécurité et à remplacer par les vôtres.")


def period(first: date, last: date) -> str:
    if first == last:
        return _("le {day}").format(day=day(first))
    return _("du {first} au {last}").format(first=day(first), last=day(last))


def games(count: int) -> str:
    return ngettext("{n} partie", "{n} parties", count).format(n=number(count))


def welcomes(count: int) -> str:
    return ngettext("{n} accueil individuel", "{n} accueils individuels", count).format(n=number(count))


def talks(count: int) -> str:
    text = ngettext("{n} quart d’heure sécurité", "{n} quarts d’heure sécurité", count)
    return text.format(n=number(count))


def refreshers(count: int) -> str:
    """A list is one stored session: people who finished on the same day."""
    text = ngettext("{n} relevé de rappels à distance", "{n} relevés de rappels à distance", count)
    return text.format(n=number(count))


def sessions(kinds: Sequence[str]) -> str:
    """From each session's kind. Neither a talk nor a welcome is a game."""
    counts = {
        games: kinds.count("screen") + kinds.count("cardboard"),
        talks: kinds.count("talk"),
        welcomes: kinds.count("individual"),
        refreshers: kinds.count("refresher"),
    }
    *first, last = [words(count) for words, count in counts.items() if count] or [games(0)]
    return _("{names} et {last}").format(names=", ".join(first), last=last) if first else last


def synthetic_notice() -> str:
    return _("Données fictives, créées pour la démonstration : elles ne décrivent aucun site réel.")


def example_games_notice() -> str:
    return _(
        "Des parties ont été jouées avec le contenu d’exemple, qui n’est le règlement d’aucune entreprise."
    )


def scope(since: str | None, until: str | None, *names: Sequence[str] | None) -> str:
    """The filters of a report: a period, then lists of sites, trainers or packs."""
    period = [
        text.format(day=day) for text, day in ((_("depuis {day}"), since), (_("jusqu’à {day}"), until)) if day
    ]
    chosen = ", ".join([*period, *(name or "—" for listed in names for name in listed or ())])
    return _("sélection : {filters}").format(filters=chosen) if chosen else ""
