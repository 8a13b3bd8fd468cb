"""The themes of the month: head office puts them in the shared folder, and every laptop keeps a copy."""

from pathlib import Path

from reglesdor import jobs, themes
from reglesdor.errors import UserError
from reglesdor.files.disk import write_file
from reglesdor.sharing import layout


def exchange(data_folder: Path, shared: Path) -> list[str]:
    """Returns what was left undone. Nothing is read while the folders' names agree."""
    own, received, common = data_folder / themes.OWN, data_folder / themes.RECEIVED, shared / layout.THEMES
    problems = _bring_level(received, common)
    if themes.is_head_office(data_folder):
        problems += _bring_level(common, own, received)
        themes.keep_latest(data_folder)
    return problems


def _bring_level(target: Path, *sources: Path) -> list[str]:
    """A file that cannot be read may be on its way: the one that it replaces stands until next time."""
    problems, held = [], themes.latest(target)
    for slot, path in themes.latest(*sources).items():
        if slot in held and held[slot].name >= path.name:
            continue
        jobs.progressed()
        try:
            data = themes.public_bytes(path)
            layout.make_folder(target)
            write_file(target / path.name, data)
        except UserError as error:
            problems.append(str(error))
    themes.remove_replaced(target)
    return problems
