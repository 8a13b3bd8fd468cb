"""The rules of play and the keys."""

from markupsafe import Markup

from reglesdor.i18n import _, rulebook
from reglesdor.ui.markup import join, paragraph, prose


def _section(title: str, intro: str, entries: list[tuple[str, str]], classes: str = "") -> Markup:
    rows = join(Markup("<dt>{}</dt><dd>{}</dd>").format(topic, prose(text)) for topic, text in entries)
    return Markup('<section class="rd-sheet rd-terms {}"><h3>{}</h3>{}<dl>{}</dl></section>').format(
        classes, title, paragraph(intro, "rd-muted"), rows
    )


def rules_of_play() -> Markup:
    official = _section(
        _("La règle imprimée"), _("Ce que dit la fiche officielle."), rulebook.printed_rules()
    )
    return official + _section(
        _("Nos arbitrages"),
        _("Ce que la fiche ne précise pas, et que nous avons tranché."),
        rulebook.rulings(),
    )


def keys() -> Markup:
    entries = [
        (_("Espace, Entrée, →"), _("Le bouton jaune, ou celui qui est entouré (télécommande : suivant)")),
        (_("←, Page préc."), _("Entourer un autre choix ou un autre bouton (télécommande : précédent)")),
        (_("O / N"), _("Bonne ou mauvaise réponse")),
        ("R", _("Voir la réponse")),
        ("1 – 6", _("Valeur d’un vrai dé ; entourer le choix A à F")),
        ("C", _("Le décompte 3-2-1")),
        ("E", _("Noter les équipes, une touche chacune : 1 à 6 pour A à F, O ou N, 0 sans réponse")),
        ("Z", _("Annuler ; après la partie, revenir à l’écran précédent")),
        ("P / +", _("Pause ; ajouter une minute")),
        ("G / M", _("Plein écran ; couper le son")),
        ("?", _("Cette aide")),
    ]
    return _section(_("Clavier et télécommande"), "", entries, "rd-keys")
