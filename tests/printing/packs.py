"""A pack at every limit, whose texts each end on a word of their own, so that a cut one is noticed."""

import io

from PIL import Image

from reglesdor.content import limits
from reglesdor.game import Card, Pack, Picture, Rule
from reglesdor.palette import RULE_COLOURS

FILLER = "Łukasz et Şahin MANŒUVRENT <b>l’autocar</b> & vérifient $a$ immédiatement chaque rétroviseur. "


def text(length, last_word):
    return f"{(FILLER * 20)[: length - len(last_word) - 1].strip()} {last_word}"


def picture(size, colour):
    file = io.BytesIO()
    Image.new("RGBA", size, colour).save(file, "png")
    return Picture("image/png", file.getvalue())


def largest_pack(rules=limits.MAX_RULES, cards=limits.MAX_CARDS):
    def card(rule, n):
        tag = f"{rule}x{n}x"
        choices = tuple(text(limits.CHOICE, f"choix{tag}{each}") for each in range(limits.MAX_CHOICES))
        question = text(limits.QUESTION, f"question{tag}")
        why = text(limits.CARD_EXPLANATION, f"pourquoi{tag}")
        if n % 2:
            return Card(tag, question, choices[4], choices, why, picture((400, 300), "teal"))
        return Card(tag, question, text(limits.OPEN_ANSWER, f"reponse{tag}"), (), why)

    def rule(n):
        points = (text(limits.TALKING_POINT, f"point{n}x"),) * limits.MAX_TALKING_POINTS
        pile = tuple(card(n, each) for each in range(1, cards + 1))
        explanation = text(limits.RULE_EXPLANATION, f"explication{n}x")
        title, keys = (
            text(limits.TITLE, f"titre{n}x"),
            tuple(text(limits.KEY_POINT, f"essentiel{n}x{k}") for k in range(limits.MAX_KEY_POINTS)),
        )
        return Rule(n, title, RULE_COLOURS[n - 1], explanation, pile, points, keys, picture((90, 90), "navy"))

    title, organisation = text(limits.TITLE, "pack"), text(limits.TITLE, "entreprise")
    logo = picture((600, 200), "#d0202f80")
    return Pack("large", title, tuple(map(rule, range(1, rules + 1))), "fr", organisation, logo)
