"""The rules of play in words, for the dashboard's rules page and the trainer's printed sheet."""

from reglesdor.i18n import _


def printed_rules() -> list[tuple[str, str]]:
    """What the game's official sheet says, as (topic, text)."""
    return [
        (_("Les équipes"), _("De 2 à 4 équipes de 1 à 3 personnes, avec un pion et un score chacune.")),
        (
            _("Les cartes"),
            _("Une pile de trois cartes, face cachée, par règle d’or : huit dans le jeu officiel."),
        ),
        (
            _("Qui commence"),
            _("Chaque équipe lance le dé : le plus fort commence, puis on tourne dans le sens horaire."),
        ),
        (
            _("Case ???"),
            _(
                "L’équipe tire une carte de la règle recherchée, la lit à voix haute, se concerte et répond. "
                "Les règles se découvrent dans l’ordre, et cet ordre est commun à toutes les équipes."
            ),
        ),
        (_("Bonne réponse"), _("5 points. L’équipe prend la pile et l’animateur explique la règle.")),
        (
            _("Mauvaise réponse"),
            _("Aucun point, et la carte sort du jeu. La prochaine case ??? porte sur la même règle."),
        ),
        (
            _("Les autres cases"),
            _("+1 et +2 rapportent 1 et 2 points. ACCIDENT en coûte 2. ZZZ ne change rien."),
        ),
        (
            _("L’Arrivée"),
            _("Il faut tomber juste. Un lancer trop fort fait reculer d’autant de cases en trop."),
        ),
        (
            _("Qui gagne"),
            _(
                "La première équipe sur l’Arrivée, quel que soit son score. Sinon, la partie s’arrête quand "
                "toutes les règles sont découvertes ou après 15 minutes, et le meilleur score l’emporte."
            ),
        ),
        (
            _("Après la partie"),
            _("L’animateur explique les règles qui n’ont pas été vues et remet un livret à chaque joueur."),
        ),
    ]


def rulings() -> list[tuple[str, str]]:
    """What the sheet leaves open, and how this product settles it."""
    return [
        (_("Lancer d’ouverture"), _("Il ne déplace aucun pion. Les équipes à égalité en tête relancent.")),
        (
            _("Chronomètre"),
            _(
                "Il part au premier déplacement et tourne pendant les questions et les explications. "
                "L’animateur peut le mettre en pause, ajouter du temps ou choisir une autre durée."
            ),
        ),
        (_("Temps écoulé"), _("Plus aucun lancer. Une carte déjà tirée est jouée, compte et est expliquée.")),
        (_("Rebond"), _("Après un rebond sur l’Arrivée, la case atteinte s’applique, même si on en vient.")),
        (_("ZZZ, six, case occupée"), _("Ni tour passé, ni second lancer, ni capture.")),
        (_("Score"), _("Il part de 0 et peut être négatif. L’Arrivée ne rapporte aucun point.")),
        (_("Tirage"), _("Au hasard, jamais deux fois la même carte, trois cartes au plus par règle.")),
        (_("Pile épuisée"), _("La règle est manquée : personne ne marque, on l’explique et on continue.")),
        (_("Dernière règle"), _("La partie se termine après son explication. Le meilleur score l’emporte.")),
        (
            _("Égalité, arrêt"),
            _("À égalité, la victoire est partagée. Une partie arrêtée n’a pas de gagnant."),
        ),
        (
            _("Qui juge"),
            _("L’animateur. Un autre choix qu’il accepte compte pour toutes les équipes qui l’ont donné."),
        ),
        (
            _("Ce qui reste caché"),
            _(
                "Tant qu’une règle est recherchée : son titre, son pictogramme, la réponse d’une carte "
                "manquée et qui l’avait trouvée."
            ),
        ),
        (
            _("Ordre des choix"),
            _(
                "Tiré au sort une fois par partie, sauf pour Vrai/Faux, les nombres, les choix qui se citent "
                "et un ordre fixé par l’auteur."
            ),
        ),
        (
            _("Toutes les équipes répondent"),
            _(
                "En option, toutes montrent une lettre en même temps. Seule celle dont c’est le tour marque "
                "ou prend la pile. Ne rien montrer n’est pas une erreur."
            ),
        ),
        (
            _("Plus de 12 personnes"),
            _("Toujours 4 équipes au plus, jusqu’à 8 personnes chacune, au-delà de la règle imprimée."),
        ),
    ]
