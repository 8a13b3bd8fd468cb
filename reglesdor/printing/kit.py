"""The print kit. reportlab is imported only by `render`, so the dashboard can list the documents."""

import io
import zipfile
from collections.abc import Callable, Sequence
from datetime import date
from pathlib import Path
from typing import NamedTuple

from reglesdor import suggestion
from reglesdor.game import Board, Pack
from reglesdor.game.talk import Story
from reglesdor.i18n import _
from reglesdor.store import Store


class Document(NamedTuple):
    file_name: str
    title: str
    advice: str


def documents() -> dict[str, Document]:
    return {
        "booklet": Document(
            _("livret-A5.pdf"),
            _("Livret A5"),
            _("Pages dans l’ordre, pour un imprimeur ou à lire à l’écran."),
        ),
        "booklet-folded": Document(
            _("livret-a-plier-A4.pdf"),
            _("Livret à plier"),
            _("Un par joueur. A4 recto verso, bord court, plié en deux."),
        ),
        "board-a3": Document(
            _("plateau-A3.pdf"), _("Plateau A3"), _("Le bon format pour une table de douze joueurs.")
        ),
        "board-a4": Document(
            _("plateau-A4.pdf"), _("Plateau A4"), _("Le même, pour une imprimante de bureau.")
        ),
        "cards": Document(
            _("cartes.pdf"), _("Cartes"), _("A4 épais, recto verso, bord long, taille réelle.")
        ),
        "team-cards": Document(
            _("cartons-de-reponse.pdf"),
            _("Cartons de réponse"),
            _("A à F, Vrai et Faux, à lever pour répondre. Une feuille par équipe."),
        ),
        "pieces": Document(
            _("pions-et-de.pdf"), _("Pions et dé"), _("Quatre véhicules et un dé, à découper et à plier.")
        ),
        "answers": Document(
            _("fiche-animateur.pdf"),
            _("Fiche de l’animateur"),
            _("La règle du jeu et les réponses. Ne la projetez pas."),
        ),
        "scores": Document(
            _("feuille-de-score.pdf"), _("Feuille de score"), _("Une par partie, pour 2 à 4 équipes.")
        ),
        "attendance": Document(
            _("feuille-de-presence.pdf"),
            _("Feuille de présence"),
            _("Vierge, à remplir à la main et à faire signer."),
        ),
        "poster": Document(
            _("affiche-A3.pdf"),
            _("Affiche A3"),
            _("Les règles, pour le mur du dépôt. À afficher après la partie."),
        ),
    }


def render(
    key: str, pack: Pack, boards: Sequence[Board], all_cards: bool = False, refresher: str = ""
) -> bytes:
    """One of `documents()`, as a PDF. The cards are three a rule, unless `all_cards`.

    `refresher` is the address whose QR code the booklet and the poster carry.
    """
    from reportlab.lib.pagesizes import A3, A4

    from reglesdor.printing import board, booklet, cards, poster, sheets, sign_in_sheet

    makers: dict[str, Callable[[], bytes]] = {
        "booklet": lambda: booklet.booklet_pdf(pack, refresher),
        "booklet-folded": lambda: booklet.folded_booklet_pdf(pack, refresher),
        "board-a3": lambda: board.board_pdf(pack, boards, A3),
        "board-a4": lambda: board.board_pdf(pack, boards, A4),
        "cards": lambda: cards.cards_pdf(pack, all_cards),
        "team-cards": cards.team_cards_pdf,
        "pieces": board.pieces_pdf,
        "answers": lambda: sheets.answers_pdf(pack),
        "scores": lambda: sheets.scores_pdf(pack),
        "attendance": lambda: sign_in_sheet.blank_attendance_pdf(pack),
        "poster": lambda: poster.poster_pdf(pack, refresher),
    }
    return makers[key]()


def download(
    key: str | None, pack: Pack, boards: Sequence[Board], all_cards: bool = False, refresher: str = ""
) -> tuple[bytes, str]:
    """For the dashboard: one document, or with no key a zip of them all, and `font_warning`."""
    if key:
        return render(key, pack, boards, all_cards, refresher), font_warning(pack)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for each, document in documents().items():
            archive.writestr(document.file_name, render(each, pack, boards, all_cards, refresher))
    return file.getvalue(), font_warning(pack)


def talk_download(
    folder: Path, pack: Pack, rules: Sequence[int], story: Story | None, site: str, trainer: str, on: date
) -> tuple[bytes, str]:
    """The page of a talk, and `font_warning`. With no rule, it is the talk suggested for the site."""
    from reglesdor.printing.talk_sheet import talk_pdf

    with Store(folder, read_only=True) as store:
        if rules:
            recall = suggestion.recall_rules(store, pack, site, on, rules)
        else:
            suggested = suggestion.suggest(store, pack, site, on)
            rules, recall, story = suggested.rules, suggested.recall, story or suggested.story
    return talk_pdf(pack, rules, recall, story, on, site, trainer), font_warning(pack)


def font_warning(pack: Pack) -> str:
    """Empty, unless the pack has characters that would print as empty boxes."""
    from reglesdor.printing.lettering import unprintable

    texts = [pack.title, pack.organisation]
    for rule in pack.rules:
        texts += [rule.title, rule.explanation, *rule.key_points, *rule.talking_points]
        for card in rule.cards:
            texts += [card.question, card.answer, card.explanation, *card.choices]
    missing = " ".join(unprintable("".join(texts))[:20])
    return missing and _("Ces caractères s’impriment comme des cases vides : {list}").format(list=missing)
