"""What the new hire sees. As in a game, a card's answer and a rule's title are not sent before their step."""

from collections.abc import Collection

from markupsafe import Markup

from reglesdor.game import Pack, Rule
from reglesdor.i18n import _, labels, ngettext
from reglesdor.ui.markup import NOTHING, image, join, paragraph, prose, tint
from reglesdor.ui.office.welcome.progress import Progress, Step
from reglesdor.ui.play.views import card as cards
from reglesdor.ui.play.views.teaching import emblem


def top_bar(pack: Pack, current: int, covered: Collection[int]) -> Markup:
    def pile(rule: Rule) -> Markup:
        return Markup('<span class="rd-pile {}" {}><b>{}</b><i>{}</i></span>').format(
            "rd-sought" if rule.number == current else "",
            tint(rule.colour),
            rule.number,
            "✓" if rule.number in covered else "",
        )

    return Markup(
        '<div class="rd-top-bar"><div class="rd-heading">{}<div data-fit><h1>{}</h1><p>{}</p></div></div>'
        '<div class="rd-piles">{}</div></div>'
    ).format(
        image(pack.logo, "rd-logo", pack.organisation),
        _(labels.KINDS["individual"]),
        labels.example_notice() if pack.example else pack.title,
        join(map(pile, pack.rules)),
    )


def step(pack: Pack, progress: Progress) -> Markup:
    rule = pack.rule(progress.rule)
    if progress.step == Step.LESSON:
        return cards.frame(rule, _("À retenir"), cards.lesson(rule, (), ""))
    card, order = progress.card(pack)
    if progress.step == Step.QUESTION:
        body = cards.question(card, order, alone=True)
        return cards.frame(rule, prose(_("À votre avis ? Aucune réponse n’est enregistrée.")), body)
    why = Markup('<div class="rd-answer">{}</div>').format(paragraph(card.explanation, "rd-why"))
    body = cards.question(card, order, revealed=True) + (
        why if card.choices and card.explanation else NOTHING
    )
    return cards.frame(rule, _("La réponse"), body)


def summary(pack: Pack, covered: Collection[int]) -> Markup:
    seen = [rule for rule in pack.rules if rule.number in covered]
    items = join(
        Markup("<li>{}<span>{}</span></li>").format(emblem(rule), prose(rule.title)) for rule in seen
    )
    if seen:
        title = ngettext("{n} règle abordée sur {total}", "{n} règles abordées sur {total}", len(seen))
        said = _(
            "La présence et ces règles sont enregistrées. Aucune réponse ne l’est : personne n’est noté seul."
        )
    else:
        title, said = _("Aucune règle abordée"), _("Cet accueil ne sera pas enregistré.")
    return Markup('<section class="rd-wrap-up" data-fit><h2>{}</h2><ul>{}</ul>{}</section>').format(
        title.format(n=len(seen), total=len(pack.rules)), items, paragraph(said)
    )
