"""The cards and pictograms of the other packs on this laptop, to take into the one being edited."""

from collections.abc import Callable
from functools import partial

from ipywidgets import Widget
from markupsafe import Markup

from reglesdor.content.editing import Editing
from reglesdor.content.library import told_apart
from reglesdor.game import Card, Pack, Picture, Rule
from reglesdor.i18n import _
from reglesdor.text import fold
from reglesdor.ui import widgets
from reglesdor.ui.markup import image, paragraph, prose
from reglesdor.ui.window import Window

_SHORT_WORD = 4  # letters: « je », « dans » and « avec » say nothing of a rule's subject


def _other_packs(window: Window, editing: Editing) -> list[tuple[str, Pack]]:
    """With their names, the example first."""
    library = window.library
    entries = (each for each in library.packs(drafts=True) if each.key != editing.key and not each.problem)
    packs = [library.pack_draft(entry.key) for entry in entries]
    packs += [library.pack(each.key) for each in library.editions.current()]
    packs = [pack for pack in packs if pack.rules]
    return list(zip(told_apart([pack.title or _("Sans titre") for pack in packs]), packs, strict=True))


def _subject(rule: Rule) -> set[str]:
    words = fold(" ".join((rule.title, *rule.key_points))).split()
    return {word for word in words if len(word) > _SHORT_WORD}


def _card_html(card: Card) -> Markup:
    others = " · ".join(choice for choice in card.choices if choice != card.answer)
    return Markup(
        '<b>{}</b><p><span class="rd-quiz-answer">✓ {}</span> <span class="rd-muted">{}</span></p>'
    ).format(prose(card.question), prose(card.answer), prose(f"· {others}" if others else ""))


def card_shelf(
    window: Window, editing: Editing, rule: int, take: Callable[[Card, Pack], None], back: Callable[[], None]
) -> list[Widget]:
    """It opens on the rule that shares most words with hers."""
    hers, packs = editing.pack.rules[rule], _other_packs(window, editing)
    held = {card.wording for card in hers.cards}
    source = widgets.dropdown(
        _("Contenu"), [(name, n) for n, (name, _pack) in enumerate(packs)], 0, "rd-grow"
    )
    rules, cards = widgets.row(classes="rd-grow"), widgets.column(classes="rd-quiz-rows")

    def line(card: Card, pack: Pack) -> Widget:
        if card.wording in held:
            action = widgets.html(_("Déjà reprise"), "rd-muted")
        else:
            action = window.button(_("Prendre"), partial(take, card, pack), "rd-small")
        picture = widgets.html(image(card.picture, "rd-change-picture", ""))
        return widgets.row(
            widgets.html(_card_html(card), "rd-grow"), picture, action, classes="rd-middle rd-quiz-row"
        )

    def show_cards(pack: Pack, number: int) -> None:
        widgets.replace(cards, [line(card, pack) for card in pack.rules[number].cards if card.question])

    def show_rules(index: int) -> None:
        pack = packs[index][1]
        shared = [len(_subject(each) & _subject(hers)) for each in pack.rules]
        options = [(f"{n + 1}. {each.title}", n) for n, each in enumerate(pack.rules)]
        menu = widgets.dropdown(_("Règle"), options, shared.index(max(shared)), "rd-grow")
        window.on_change(menu, partial(show_cards, pack))
        widgets.replace(rules, [menu])
        show_cards(pack, menu.value)

    window.on_change(source, show_rules)
    show_rules(0)
    title = _("Reprendre une carte pour « {title} »").format(title=hers.title)
    return [_top(window, title, back), widgets.row(source, rules), cards]


def pictogram_shelf(
    window: Window, editing: Editing, take: Callable[[Picture], None], back: Callable[[], None]
) -> list[Widget]:
    titles: dict[Picture, str] = {}
    for _name, pack in _other_packs(window, editing):
        for rule in pack.rules:
            if rule.picture:
                titles.setdefault(rule.picture, rule.title)
    tiles = (
        widgets.column(
            widgets.html(image(picture, "", "") + paragraph(title), "rd-grow"),
            window.button(_("Prendre"), partial(take, picture), "rd-small"),
        )
        for picture, title in titles.items()
    )
    return [_top(window, _("Reprendre un pictogramme"), back), widgets.row(*tiles, classes="rd-pictograms")]


def _top(window: Window, title: str, back: Callable[[], None]) -> Widget:
    heading = widgets.html(Markup("<h3>{}</h3>").format(prose(title)), "rd-grow")
    return widgets.row(heading, window.button(_("Ne rien prendre"), back, "rd-small"), classes="rd-middle")
