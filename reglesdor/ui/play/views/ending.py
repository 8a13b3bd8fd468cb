"""After the game: the podium, the closing round, the debrief and the wrap-up."""

from markupsafe import Markup

from reglesdor.game import Game, Rule, Termination
from reglesdor.i18n import _, ngettext
from reglesdor.session import Session
from reglesdor.ui.markup import NOTHING, join, paragraph, pawn, points, prose, team_tint, token
from reglesdor.ui.play.views import card, story


def closing_rules(game: Game) -> list[int]:
    return [rule.number for rule in game.pack.rules if game.closing_card(rule.number)]


def podium(session: Session) -> Markup:
    game = session.game
    stopped = game.outcome is not None and game.outcome.termination == Termination.STOPPED
    ranked = sorted(game.seats, key=lambda seat: game.ranks[seat])
    template = Markup(
        '<li class="rd-place" data-rank="{rank}" {tint}><span class="rd-place-name">{name}</span>{pawn}'
        '<div class="rd-step"><b>{number}</b><span>{points}</span>{arrived}</div></li>'
    )
    places = (
        template.format(
            rank=0 if stopped else game.ranks[seat],
            number="" if stopped else game.ranks[seat],
            tint=team_tint(seat),
            name=session.teams[seat],
            pawn=pawn(seat),
            points=points(game.scores[seat]),
            arrived=Markup("<em>{}</em>").format(_("Arrivée"))
            if game.positions[seat] == game.board.last
            else "",
        )
        for seat in (game.seats if stopped else ranked)
    )
    headline, why = story.result(session)
    return Markup('<section class="rd-podium" data-fit><h2>{}</h2>{}<ol>{}</ol></section>').format(
        prose(headline), paragraph(why), join(places)
    )


def debrief(game: Game, number: int) -> Markup:
    rule, missed = game.pack.rule(number), game.missed_cards(number)
    caption = ngettext("La carte manquée", "Les cartes manquées", len(missed))
    remark = _("Déjà expliquée en jeu") if game.explained_in_play(number) else _("À expliquer maintenant")
    return card.frame(rule, remark, card.lesson(rule, missed, caption))


def closing(session: Session, number: int, *, revealed: bool, clickable: bool) -> Markup:
    game = session.game
    asked, ticked = game.closing_card(number), game.debrief.closing_answer(number)
    if asked is None:
        return NOTHING
    template = Markup(
        '<button class="rd-tick rd-key-{key}" data-act="tick" data-value="{seat}" aria-pressed="{right}" '
        'data-mark="{mark}">{team}</button>'
        if clickable
        else '<div class="rd-tick" data-mark="{mark}">{team}</div>'
    )
    ticks = (
        template.format(
            key=seat + 1,
            seat=seat,
            right="true" if ticked and ticked.correct[seat] else "false",
            mark="" if ticked is None else "✓" if ticked.correct[seat] else "✕",
            team=Markup("{}<span>{}</span>").format(pawn(seat), session.teams[seat]),
        )
        for seat in game.seats
    )
    body = card.question(asked, revealed=revealed or ticked is not None)
    body += Markup('<div class="rd-ticks">{}</div>').format(join(ticks))
    return card.frame(game.pack.rule(number), _("Manche finale"), body, "rd-closing")


def wrap_up(game: Game) -> Markup:
    def line(rule: Rule) -> Markup:
        if game.explained(rule.number):
            return Markup("<li>{}<span>{}</span></li>").format(token(rule), prose(rule.title))
        return Markup("<li>{}<em>{}</em></li>").format(token(rule), _("Reste à expliquer"))

    booklets = _("✓ Livrets remis") if game.debrief.booklets else _("Un livret pour chaque joueur")
    return Markup('<section class="rd-wrap-up" data-fit><h2>{}</h2><ul>{}</ul>{}</section>').format(
        _("Les règles à retenir"),
        join(map(line, game.pack.rules)),
        paragraph(booklets, "rd-booklets rd-done" if game.debrief.booklets else "rd-booklets"),
    )
