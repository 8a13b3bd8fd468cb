"""A closed rule, one idea a screen: each card that was played, then the rule itself."""

from collections.abc import Mapping, Sequence

from markupsafe import Markup

from reglesdor.game import Card, Game, Rule
from reglesdor.i18n import _
from reglesdor.session import Session
from reglesdor.ui.markup import NOTHING, join, paragraph, pawn, prose
from reglesdor.ui.play.asked import Shown
from reglesdor.ui.play.responses import cards_to_show, letters
from reglesdor.ui.play.showing import Face
from reglesdor.ui.play.views.card import answer, frame, photo, taught


def page(session: Session, rule: int, index: int, *, debrief: bool, face: Face) -> Markup:
    game = session.game
    played = cards_to_show(game, rule, debrief=debrief)
    if index >= len(played):
        remark = _rule_remark(game, rule, debrief)
        return rule_page(game.pack.rule(rule), face, remark=remark)
    card = played[index].card
    shown = {each.seat: Shown(each.correct, each.choice) for each in game.responses(played[index])}
    remark = _("Carte {n} sur {total}").format(n=index + 1, total=len(played)) if len(played) > 1 else ""
    order = game.setup.choice_order(card)
    return card_page(game.pack.rule(rule), card, order, session.teams, shown, remark=remark)


def card_page(
    rule: Rule,
    card: Card,
    order: Sequence[int],
    teams: Sequence[str],
    shown: Mapping[int, Shown],
    *,
    remark: str = "",
) -> Markup:
    """A card with its answer and its reason. `shown` is by seat, and may leave teams out."""
    reply = Markup('<div class="rd-reply">{}{}</div>').format(answer(card), photo(card))
    body = paragraph(card.question, "rd-recall") + reply + _what_teams_said(card, order, teams, shown)
    return frame(rule, remark, body, "rd-lesson")


def rule_page(rule: Rule, face: Face = Face.KEY_POINTS, *, remark: str = "") -> Markup:
    return frame(rule, remark, taught(rule, face))


def _rule_remark(game: Game, rule: int, debrief: bool) -> str:
    if debrief:
        return _("Déjà expliquée en jeu") if game.explained_in_play(rule) else _("À expliquer maintenant")
    return _("À retenir")


def _what_teams_said(
    card: Card, order: Sequence[int], teams: Sequence[str], shown: Mapping[int, Shown]
) -> Markup:
    """Teams that said the same thing share a line, the right ones first."""
    seats_by_answer: dict[Shown, list[int]] = {}
    for seat, given in sorted(shown.items()):
        if given.correct is not None:
            seats_by_answer.setdefault(given, []).append(seat)

    def line(given: Shown) -> Markup:
        names = join(
            Markup('<span class="rd-said-team">{}{}</span> ').format(pawn(seat), teams[seat])
            for seat in seats_by_answer[given]
        )
        words = ""
        if given.choice is not None and card.choices[given.choice] != card.answer:
            words = f"{letters(order)[given.choice]}. {prose(card.choices[given.choice])}"
        mark, label = ("✓", _("juste")) if given.correct else ("✕", _("faux"))
        template = Markup('<li data-mark="{0}"><b role="img" aria-label="{1}">{0}</b><p>{2}{3}</p></li>')
        return template.format(mark, label, names, words)

    lines = join(map(line, sorted(seats_by_answer, key=lambda given: not given.correct)))
    return Markup('<ul class="rd-said">{}</ul>').format(lines) if lines else NOTHING
