"""Everything that is wrong with a file, reported at once."""

from collections.abc import Iterable

from reglesdor.errors import UserError
from reglesdor.files.problems import Problem
from reglesdor.i18n import _, ngettext

_MOST_LISTED = 300


class ContentError(UserError):
    def __init__(self, name: str, problems: Iterable[Problem] | str) -> None:
        """A text is the one reason why the whole file is refused."""
        self.problems = [Problem("", problems)] if isinstance(problems, str) else list(problems)
        heading = _("{name} n’est pas utilisable :").format(name=name)
        super().__init__("\n- ".join([heading, *listed(self.problems)]))


def problems_of(error: UserError) -> list[Problem]:
    return error.problems if isinstance(error, ContentError) else [Problem("", str(error))]


def listed(problems: Iterable[Problem]) -> list[str]:
    """Each problem once, as a sentence, and no more than anybody would read."""
    distinct = list(dict.fromkeys(map(sentence, problems)))
    if (others := len(distinct) - _MOST_LISTED) > 0:
        more = ngettext("… et {n} autre problème.", "… et {n} autres problèmes.", others)
        return [*distinct[:_MOST_LISTED], more.format(n=others)]
    return distinct


def sentence(problem: Problem) -> str:
    text = str(problem)
    return text[:1].upper() + text[1:]


def quoted(text: object, length: int = 60) -> str:
    text = str(text)
    return _("« {text} »").format(text=text if len(text) <= length else text[: length - 1] + "…")


def check_format(version: object, supported: int, name: str) -> None:
    if type(version) is not int or version < 1:
        raise ContentError(name, [Problem("format", _("un nombre entier est attendu, à partir de 1."))])
    if version > supported:
        message = _(
            "Ce fichier vient d’une version plus récente du jeu (format {version}) : mettez le jeu à jour."
        )
        raise ContentError(name, message.format(version=version))
