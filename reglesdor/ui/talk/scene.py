"""Everything that one window shows of a talk, in the regions of the game's stage."""

from typing import Any

from markupsafe import Markup

from reglesdor.game import Rule, Story, Talk
from reglesdor.game.plan import Step, StepKind
from reglesdor.i18n import _, labels, ngettext
from reglesdor.session import Session
from reglesdor.ui.markup import NOTHING, image, join, paragraph, prose, tint
from reglesdor.ui.play.asked import Asked
from reglesdor.ui.play.commands import Verb
from reglesdor.ui.play.views import card, grid, guidance, lesson, replies, scoreboard
from reglesdor.ui.play.views.scene import Viewer
from reglesdor.ui.talk.offers import TalkSituation


def regions(session: Session, now: TalkSituation, viewer: Viewer) -> dict[str, str]:
    talk = now.game
    secrets = guidance.secret_notes(talk, now.showing) if viewer.secrets else NOTHING
    found = {
        "heading": scoreboard.heading(session, _(labels.KINDS[talk.setup.kind])),
        "piles": join(_pile(talk, rule) for rule in talk.rules),
        "scores": _scores(session),
        "status": _status(now),
        "panel": _panel(session, now, viewer),
        "grid": _grid(now, viewer),
        "notes": guidance.console_frame(secrets, secrets=viewer.secrets) if viewer.notes else NOTHING,
        "bar": scoreboard.bar(viewer.bar_offers(now)),
    }
    return {name: str(html) for name, html in found.items()}


def clock(talk: Talk) -> dict[str, Any]:
    """The browser counts up by itself."""
    since = talk.clock.since if talk.clock.running else None
    return {"spent": talk.clock.elapsed, "since": since, "paused": talk.paused}


def _pile(talk: Talk, rule: Rule) -> Markup:
    return Markup('<div class="rd-pile {}" role="img" aria-label="{}" {}><b>{}</b><i>{}</i></div>').format(
        "rd-sought" if talk.step and talk.step.rule == rule.number else "",
        _("Règle {number}").format(number=rule.number),
        tint(rule.colour),
        rule.number,
        "✓" if talk.explained(rule.number) else "",
    )


def _scores(session: Session) -> Markup:
    teams = join(
        scoreboard.team(seat, name, session.game.scores[seat]) for seat, name in enumerate(session.teams)
    )
    return Markup('<ul aria-label="{}">{}</ul>').format(_("Scores"), teams) if teams else NOTHING


def _panel(session: Session, now: TalkSituation, viewer: Viewer) -> Markup:
    talk, step = now.game, now.game.step
    if step is None:
        return _summary(now)
    if asked := now.asked:
        return _card(now, step, asked, viewer)
    if step.kind == StepKind.REPLY:
        reply = session.record.replies[step.nth]
        return replies.page(reply) if reply.note_id else _erased_text()
    if step.kind == StepKind.STORY:
        return _story(session.record.story) if session.record.story else _erased_text()
    rule = talk.pack.rule(step.rule)
    if step.kind == StepKind.RULE:
        return lesson.rule_page(rule, now.showing.face, remark=_("À retenir"))
    remark = _("À discuter · {n} sur {total}").format(n=step.nth + 1, total=len(rule.talking_points))
    return card.frame(rule, remark, card.to_discuss(rule, [rule.talking_points[step.nth]]), "rd-one-point")


def _card(now: TalkSituation, step: Step, asked: Asked, viewer: Viewer) -> Markup:
    rule = now.game.pack.rule(step.rule)
    alike = [each for each in now.game.setup.plan if each.kind == step.kind]
    words = _("Rappel {n} sur {total}") if step.kind == StepKind.RECALL else _("Carte {n} sur {total}")
    remark = words.format(n=alike.index(step) + 1, total=len(alike))
    if asked.revealed:
        return lesson.card_page(rule, asked.card, asked.order, now.teams, asked.shown, remark=remark)
    body = card.question(
        asked.card, asked.order, clickable=viewer.may(Verb.CHOOSE), revealed=now.peeking, alone=now.alone
    )
    return card.frame(rule, remark, body)


def _erased_text() -> Markup:
    return paragraph(_("Ce texte a été effacé."), "rd-muted")


def _story(story: Story) -> Markup:
    photo = image(story.picture, "", _("Photo du récit"))
    return Markup(
        '<section class="rd-story" data-fit><h2>{}</h2>'
        '<div><div class="rd-story-text">{}</div>{}</div></section>'
    ).format(
        _("Ce qui s’est passé"),
        join(map(paragraph, story.text.splitlines())),
        Markup('<div class="rd-photo">{}</div>').format(photo) if photo else NOTHING,
    )


def _summary(now: TalkSituation) -> Markup:
    """Only what was explained: a title gives answers away."""
    covered = [rule for rule in now.game.rules if now.game.explained(rule.number)]

    def line(rule: Rule) -> Markup:
        points = join(map(paragraph, rule.key_points)) if len(covered) == 1 else NOTHING
        return Markup("<li>{}<div>{}{}</div></li>").format(card.emblem(rule), prose(rule.title), points)

    closing = _("Un danger, une difficulté sur le terrain ? C’est le moment d’en parler.")
    if now.alone and covered:
        closing = _(
            "La présence et ces règles sont enregistrées. Aucune réponse ne l’est : personne n’est noté seul."
        )
    elif now.alone:
        closing = _("Cet accueil ne comptera pas.")
    return Markup(
        '<section class="rd-wrap-up" data-fit><h2>{}</h2><ul data-count="{}">{}</ul>{}</section>'
    ).format(
        _("À retenir") if covered else _("Aucune règle abordée"),
        len(covered),
        join(map(line, covered)),
        paragraph(closing),
    )


def _grid(now: TalkSituation, viewer: Viewer) -> Markup:
    asked = now.asked
    if asked is None or asked.revealed or now.alone or not viewer.offers:
        return NOTHING
    return grid.to_fill(asked, now.teams, viewer.offers, verdicts=viewer.sees_verdicts(now))


def _status(now: TalkSituation) -> Markup:
    talk = now.game
    if talk.step is None:
        covered = sum(talk.explained(rule.number) for rule in talk.rules)
        count = ngettext("{n} règle abordée sur {total}", "{n} règles abordées sur {total}", covered)
        past = count.format(n=covered, total=len(talk.rules))
        coming = _("Merci, et bienvenue !") if now.alone else _("Merci à toutes et à tous !")
    else:
        past = _("Étape {n} sur {total}").format(n=talk.progress.position + 1, total=len(talk.setup.plan))
        coming = _("La séance est en pause.") if talk.paused else _invitation(now, talk.step)
    return paragraph(past, "rd-past") + paragraph(coming, "rd-coming")


def _invitation(now: TalkSituation, step: Step) -> str:
    asked = now.asked
    if asked is None:
        return {
            StepKind.REPLY: _("La suite donnée à vos remontées"),
            StepKind.STORY: _("Cela pourrait-il arriver ici ?"),
            StepKind.RULE: _("Voyons cette règle ensemble"),
            StepKind.TALKING_POINT: _("À vous la parole"),
        }[step.kind]
    if asked.revealed:
        return _("Voici la réponse")
    if now.alone:
        return _("À votre avis ? Aucune réponse n’est enregistrée.")
    if asked.heard:
        return _("Toutes les équipes ont répondu. Qui a juste ?")
    return _("Vous en souvenez-vous ?") if step.kind == StepKind.RECALL else _("À votre avis ?")
