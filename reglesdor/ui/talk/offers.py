"""What the trainer may do at each step of a talk. Nothing here acts."""

from dataclasses import dataclass

from reglesdor.game import Kind, Talk
from reglesdor.game.plan import StepKind
from reglesdor.i18n import _
from reglesdor.ui.play.asked import Asked, Shown, card_offers
from reglesdor.ui.play.commands import GOLD, RIGHT, WRONG, Command, Offer, Place, Question, Verb
from reglesdor.ui.play.offers import Offers, Situation, face_offers


@dataclass(frozen=True)
class TalkSituation(Situation):
    game: Talk

    @property
    def alone(self) -> bool:
        """A welcome: one person, whose answers are not noted."""
        return self.game.setup.kind == Kind.INDIVIDUAL

    @property
    def asked(self) -> Asked | None:
        talk, judged = self.game, self.game.revealed
        card, responses = (judged.card, judged.responses) if judged else (talk.card, talk.pending_responses)
        if card is None:
            return None
        given = {each.seat: Shown(each.correct, each.choice) for each in responses}
        return Asked(
            card,
            talk.setup.choice_order(card),
            {seat: given.get(seat, Shown()) for seat in talk.seats},
            revealed=judged is not None,
            heard=self.showing.heard,
            corrected=frozenset(self.showing.corrected),
        )


def on_offer(now: TalkSituation) -> tuple[Offer, ...]:
    undo = Offer(Command(Verb.UNDO), _("Annuler"), Place.TOOLS, "rd-key-z", now.game.can_undo)
    home = Offer(Command(Verb.LEAVE), _("Accueil"), Place.STAGE)
    return (undo, *(_under_way(now) if now.game.step else _at_the_end(now)), home)


def _under_way(now: TalkSituation) -> Offers:
    talk, asked = now.game, now.asked
    stop = Question(_("Arrêter ici ? Seules les règles déjà expliquées compteront."), _("Oui, arrêter"))
    yield Offer(Command(Verb.PAUSE), _("Pause"), Place.TOOLS, "rd-key-p", not talk.paused)
    yield Offer(Command(Verb.STOP), _("Arrêter"), Place.TOOLS, "rd-danger", question=stop)
    if talk.paused:
        yield Offer(Command(Verb.RESUME), _("Reprendre"), Place.MAIN, f"{GOLD} rd-key-p")
    elif asked is None or asked.revealed:
        yield from _explaining(now)
    elif now.alone:
        yield Offer(Command(Verb.REVEAL), _("Voir la réponse"), Place.MAIN, GOLD)
    else:
        yield from card_offers(asked, now.teams, peeking=now.peeking)
        if len(now.teams) == 1 and not asked.card.choices:  # they reveal too, so they betray nothing
            yield Offer(Command(Verb.WRONG), _("Mauvaise réponse"), Place.OTHERS, WRONG)
            yield Offer(Command(Verb.RIGHT), _("Bonne réponse"), Place.OTHERS, RIGHT)


def _explaining(now: TalkSituation) -> Offers:
    talk, label = now.game, _("Continuer")
    on_the_rule = talk.step is not None and talk.step.kind == StepKind.RULE
    if not now.alone:
        # The form shows the title of the rule that it is given, and a title gives answers away.
        secret = talk.rule in talk.setup.numbers and not (on_the_rule or talk.explained(talk.rule))
        yield Offer(
            Command(Verb.FIELD_NOTES, None if secret else talk.rule), _("Remontée terrain"), Place.TOOLS
        )
    if on_the_rule:
        # Its talking points are the next steps.
        yield from face_offers(talk.pack.rule(talk.rule), now.showing.face, talking_points=False)
        label = _("Continuer : règle expliquée")
    yield Offer(Command(Verb.PROCEED), label, Place.MAIN, GOLD)


def _at_the_end(now: TalkSituation) -> Offers:
    """The yellow button asks once who was there, then leaves."""
    who_came = Offer(Command(Verb.WHO_CAME), _("Qui était là ?"), Place.OTHERS)
    leave = Offer(Command(Verb.LEAVE), _("Terminer"), Place.OTHERS)
    main = leave if now.alone or now.showing.counted else who_came
    if not now.alone:
        yield Offer(Command(Verb.FIELD_NOTES, now.game.rule), _("Remontée terrain"), Place.OTHERS)
        yield who_came if main is leave else leave
    yield main._replace(place=Place.MAIN, classes=GOLD)
