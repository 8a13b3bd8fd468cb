"""The question that ends the editing of a copy of the example: are these now the company's own rules?"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from reglesdor.content.editing import Editing, adopted
from reglesdor.content.formats.shipped import is_example_card, is_example_rule
from reglesdor.content.tidying import tidy_pack
from reglesdor.i18n import _, ngettext
from reglesdor.ui import widgets
from reglesdor.ui.screens.pack_page import Page, bullets, heading


def ask_whose(page: Page, editing: Editing, then: Callable[[], None]) -> None:
    window, pack = page.window, tidy_pack(editing.pack)
    rules = [str(rule.number) for rule in pack.rules if is_example_rule(rule)]
    cards = sum(is_example_card(card) for rule in pack.rules for card in rule.cards)
    title = widgets.text_field(_("Titre du contenu"), pack.title)

    def answer(hers: bool, reviewed: bool = True) -> None:
        chosen = adopted(pack, reviewed=reviewed) if hers else pack
        editing.pack = replace(chosen, title=title.value.strip() or pack.title)
        editing.save()
        then()

    left = []
    buttons = [window.button(_("Oui, tout est relu et validé"), partial(answer, True))]
    if rules:
        text = ngettext("Le texte de la règle {numbers}", "Le texte des règles {numbers}", len(rules))
        left.append(text.format(numbers=", ".join(rules)))
    else:  # only cards can wait to be reviewed
        buttons.append(window.button(_("Oui, mais ces cartes sont à relire"), partial(answer, True, False)))
    if cards:
        left.append(ngettext("{n} carte", "{n} cartes", cards).format(n=cards))
    buttons.append(window.button(_("Non, c’est encore un exemple"), partial(answer, False), "rd-main"))
    remark = _("Si oui, la mention « exemple » disparaît de l’écran, des impressions et des résultats.")
    page.show(
        widgets.column(
            heading(_("Est-ce que ce sont maintenant vos règles ?"), remark),
            widgets.html(bullets(_("Ce qui vient encore de l’exemple"), left, "rd-note")),
            title,
            widgets.row(*buttons),
            classes="rd-sheet rd-pack-step",
        )
    )
