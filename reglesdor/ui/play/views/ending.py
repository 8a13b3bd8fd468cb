"""After the game: the podium and the wrap-up."""

from markupsafe import Markup

from reglesdor.game import Game, Rule, Termination
from reglesdor.game.knowledge import right_answers
from reglesdor.i18n import _
from reglesdor.session import Session
from reglesdor.ui.markup import join, paragraph, pawn, points, prose, team_tint, token
from reglesdor.ui.play.commands import Command, Verb
from reglesdor.ui.play.views import story
from reglesdor.ui.play.views.card import emblem
from reglesdor.ui.play.views.scoreboard import sends


def podium(session: Session) -> Markup:
    game = session.game
    stopped = game.outcome is not None and game.outcome.termination == Termination.STOPPED
    ranked = sorted(game.seats, key=lambda seat: game.ranks[seat])
    known = [Markup("<small>✓ {}</small>").format(story.right_answers(n)) for n in right_answers(game)]
    template = Markup(
        '<li class="rd-place" data-rank="{rank}" {tint}><span class="rd-place-name">{name}</span>{pawn}'
        '<div class="rd-step"><b>{number}</b><span>{points}</span>{known}{arrived}</div></li>'
    )
    places = (
        template.format(
            rank=0 if stopped else game.ranks[seat],
            number="" if stopped else game.ranks[seat],
            tint=team_tint(seat),
            name=session.teams[seat],
            pawn=pawn(seat),
            points=points(game.scores[seat]),
            known=known[seat] if known else "",
            arrived=Markup("<em>{}</em>").format(_("Arrivée"))
            if game.positions[seat] == game.board.last
            else "",
        )
        for seat in (game.seats if stopped else ranked)
    )
    headline, why = story.result(session)
    return Markup('<section class="rd-podium" data-fit><h2>{}</h2>{}{}<ol>{}</ol></section>').format(
        prose(headline), paragraph(why), paragraph(story.who_knew_most(session), "rd-knew-most"), join(places)
    )


def wrap_up(game: Game, *, clickable: bool) -> Markup:
    def line(rule: Rule) -> Markup:
        if game.explained(rule.number):
            text = Markup("<span>{}</span>").format(prose(rule.title))
        elif clickable:
            command = sends(Command(Verb.OPEN_RULE, rule.number))
            text = Markup('<button class="rd-pending" {}>{}</button>').format(command, _("Reste à expliquer"))
        else:
            text = Markup("<em>{}</em>").format(_("Reste à expliquer"))
        return Markup("<li>{}{}</li>").format(
            emblem(rule) if game.explained(rule.number) else token(rule), text
        )

    booklets = _("✓ Livrets remis") if game.debrief.booklets else _("Un livret pour chaque joueur")
    return Markup('<section class="rd-wrap-up" data-fit><h2>{}</h2><ul>{}</ul>{}</section>').format(
        _("Les règles à retenir"),
        join(map(line, game.rules)),
        paragraph(booklets, "rd-booklets rd-done" if game.debrief.booklets else "rd-booklets"),
    )
