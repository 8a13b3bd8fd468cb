"""For the trainer: the help, the console's notes, and the tips of a rehearsal."""

from markupsafe import Markup

from reglesdor.game import Answer, Card, Game, Phase, Rule
from reglesdor.game.play import Play
from reglesdor.i18n import _, rulebook
from reglesdor.session import Session
from reglesdor.ui.markup import NOTHING, join, paragraph, prose
from reglesdor.ui.play.responses import letters
from reglesdor.ui.play.showing import Showing, Step
from reglesdor.ui.play.views import card, story
from reglesdor.ui.play.views.card import full_text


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
        (_("O / N"), _("Juste ou faux, sur une question ouverte")),
        (
            _("Clic, clic droit"),
            _("Juste ou faux, sans que la salle le voie (télécommande : suivant, précédent)"),
        ),
        ("R", _("Voir la réponse")),
        ("1 – 6", _("Valeur d’un vrai dé ; noter le choix A à F pour toutes les équipes")),
        ("T / D", _("Le texte complet d’une règle ; ses points à discuter")),
        ("C", _("Le décompte 3-2-1")),
        ("E", _("Noter les équipes, une touche chacune : 1 à 6 pour A à F, O ou N, 0 sans réponse")),
        ("Z", _("Annuler ; après la partie, revenir à l’écran précédent")),
        ("P / +", _("Pause ; ajouter une minute")),
        ("G / M", _("Plein écran ; couper le son")),
        ("?", _("Cette aide")),
    ]
    return _section(_("Clavier et télécommande"), "", entries, "rd-keys")


def _subject(game: Game, showing: Showing) -> tuple[Rule | None, Card | None]:
    if game.phase != Phase.OVER:
        return game.pack.rule(game.rule), game.card
    if showing.step in (Step.CLOSING, Step.DEBRIEF):
        return game.pack.rule(showing.rule), game.closing_card(
            showing.rule
        ) if showing.step == Step.CLOSING else None
    return None, None


def secret_notes(game: Game, showing: Showing) -> Markup:
    rule, asked = _subject(game, showing)
    notes = NOTHING
    if asked:
        shown = letters(game.setup.choice_order(asked))
        letter = f" · {shown[asked.choices.index(asked.answer)]}" if asked.answer in asked.choices else ""
        notes += Markup("<h3>{}{}</h3>{}").format(_("Réponse attendue"), letter, card.answer(asked))
    if rule:
        items = join(Markup("<li>{}</li>").format(prose(point)) for point in rule.talking_points)
        notes += Markup("<h3>{}. {}</h3><ul>{}</ul>").format(rule.number, prose(rule.title), items)
        notes += full_text(rule) if rule.key_points else NOTHING  # or else the room's screen has it
    return notes


def console(session: Session, showing: Showing, *, secrets: bool) -> Markup:
    game = session.game
    verdicts = {answer.turn: answer for answer in game.answers}
    history = [
        story.verdict(session, verdicts[turn]) if told and turn in verdicts else story.move(session, move)
        for turn, move in enumerate(game.moves, 1)
        for told in range(1 + (turn in verdicts))
    ]
    lines = join(Markup("<li>{}</li>").format(prose(line)) for line in reversed(history))
    moves = Markup('<h3>{}</h3><ol class="rd-history">{}</ol>').format(_("Coups joués"), lines)
    return console_frame(secret_notes(game, showing) + moves if secrets else moves, secrets=secrets)


def console_frame(notes: Markup, *, secrets: bool) -> Markup:
    return Markup(
        '<header><h2>{title}</h2><button class="rd-button rd-small rd-discreet">{toggle}</button></header>'
        '<div class="rd-notes-text" tabindex="0" role="region" aria-label="{title}">'
        "{notes}</div>"
    ).format(
        title=_("Console"),
        toggle=_("Masquer les réponses") if secrets else _("Afficher les réponses"),
        notes=notes,
    )


def tip(game: Game, showing: Showing) -> Markup:
    return Markup("<div data-fit><b>{}</b>{}</div>").format(_("À essayer"), paragraph(_tip(game, showing)))


def _tip(game: Game, showing: Showing) -> str:
    if game.phase == Phase.OVER:
        return {
            Step.PODIUM: _(
                "La manche finale est facultative. Le débriefing reprend ensuite les règles non vues."
            ),
            Step.CLOSING: _("Comme en jeu : notez ce que répondent les équipes, puis « Révéler »."),
            Step.DEBRIEF: _("Lisez la règle, puis « Continuer » : elle est notée comme expliquée."),
            Step.WRAP_UP: _(
                "En vraie partie, vous exportez ici les résultats. Une répétition ne compte jamais."
            ),
        }[showing.step]
    if game.paused:
        return _("Le chronomètre est arrêté. Cliquez sur « Reprendre ».")
    if game.phase == Phase.OPENING:
        return _("Le gros bouton jaune donne toujours la suite. Lancez le dé : un clic suffit pour tous.")
    if game.phase == Phase.EXPLANATION and not _has_room_for_a_tip(game.play):
        return _("Lisez à voix haute chaque carte jouée, puis la règle. Un faux clic ? « Annuler ».")
    if game.phase == Phase.QUESTION:
        if game.pending_responses:
            return _("Corrigez sous la carte les équipes qui ont répondu autrement, puis « Révéler ».")
        if game.card and game.card.choices:
            return _("« 3-2-1 » : chaque équipe lève sa lettre. Cliquez sur le choix le plus montré.")
        return _("L’équipe qui joue répond d’abord, puis les autres. Ensuite seulement, notez qui a juste.")
    if not _has_room_for_a_tip(game.play):
        return _("La réponse reste secrète tant que la règle n’est pas trouvée. Un faux clic ? « Annuler ».")
    tips = (
        _("Le chronomètre part au premier déplacement. Lancez le dé."),
        _("Avec un vrai dé, cliquez sur sa valeur, de 1 à 6, en bas de l’écran."),
        _("La barre d’espace ou une télécommande suffit pour jouer. Le bouton « ? » montre les touches."),
        _("Essayez « Pause » et « + 1 min ». Tout est enregistré : vous pouvez même fermer la page."),
        _("« Projecteur » ouvre une fenêtre pour la salle. Celle-ci vous donne alors les réponses."),
        _("Jouez jusqu’au bout, ou cliquez sur « Arrêter » pour découvrir le débriefing."),
    )
    given, earlier = 0, game.play.previous
    while earlier:
        given, earlier = given + _has_room_for_a_tip(earlier), earlier.previous
    return tips[min(given, len(tips) - 1)]


def _has_room_for_a_tip(play: Play) -> bool:
    """The screens with no tip of their own. A rehearsal has five or more, the first two with a die."""
    if play.phase == Phase.EXPLANATION:
        return play.rule > 1
    return play.phase == Phase.ROLL and not isinstance(play.last, Answer)
