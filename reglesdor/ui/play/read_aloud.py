"""The words and the help of « Lire à voix haute ». static/read_aloud.js does the reading."""

from typing import Any

from markupsafe import Markup

from reglesdor.i18n import _


def settings(language: str) -> dict[str, Any]:
    """`language` is the pack's, which may not be the screen's."""
    title = _("Lire à voix haute")
    section = Markup(
        '<section class="rd-sheet rd-speech"><h3>{}</h3><p>{}</p>'
        '<label><input type="checkbox">{}</label><p class="rd-muted rd-voice"></p></section>'
    ).format(
        title,
        _("La touche L, ou le bouton à la bulle, lit ce que voit la salle. Un second appui arrête la voix."),
        _("Lire automatiquement chaque carte, chaque réponse et chaque règle"),
    )
    return {
        "language": language,
        "help": str(section),
        "words": {
            "read": title,
            "answer": _("Réponse :"),
            "close": _("Fermer"),
            "voice": _("Voix de cet ordinateur :"),
            "failed": _("La voix n’a pas pu lire. Vérifiez le son de l’ordinateur, puis réessayez."),
            "noVoice": _(
                "Le navigateur ne trouve sur cet ordinateur aucune voix dans la langue des cartes, et le jeu "
                "n’utilise jamais de voix en ligne. Réessayez dans quelques secondes. Sinon, demandez au "
                "service informatique d’en ajouter une : dans Windows, Paramètres › Heure et langue › Voix."
            ),
        },
    }
