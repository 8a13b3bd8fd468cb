"""What a command may write over, and writing several files as one.

A command seals what it writes with a hash of its own name and of the file. The seal is lost, or no longer
fits, once anybody saves the file again, so one test says that it is ours and that it holds nobody's work.
"""

import hashlib
import io
import re
import secrets
import zipfile
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from reglesdor.errors import UserError
from reglesdor.files.disk import MB, patiently, read_file, write_file
from reglesdor.i18n import _

_LARGEST_EXPORT = 1000 * MB
BLANK_SEAL = "rd-" + "0" * 16
_SEAL = re.compile(rb"rd-[0-9a-f]{16}")


def sealed(data: bytes, command: str) -> bytes:
    """`data` holds `BLANK_SEAL` in a place where its format ignores it."""
    digest = hashlib.sha256(command.encode() + data).hexdigest()[:16]
    return data.replace(BLANK_SEAL.encode(), f"rd-{digest}".encode())


def sealed_zip(data: bytes, command: str) -> bytes:
    """A zip or a workbook, sealed in the archive's comment."""
    content = io.BytesIO(data)
    with zipfile.ZipFile(content, "a") as archive:
        archive.comment = BLANK_SEAL.encode()
    return sealed(content.getvalue(), command)


def is_sealed(command: str, data: bytes) -> bool:
    seals = _SEAL.findall(data)
    return bool(seals) and sealed(data.replace(seals[-1], BLANK_SEAL.encode()), command) == data


def check_replaceable(
    path: Path, is_export: Callable[[bytes], bool], *, force: bool = False, inputs: Iterable[Path] = ()
) -> None:
    """UserError unless `path` is free, empty or an earlier export. Not even `force` replaces an input.

    `is_export` is given the file's bytes, and may raise UserError for no.
    """
    try:
        if not path.is_file():
            return
        if any(each.exists() and path.samefile(each) for each in inputs):
            raise UserError(
                _("{name} est un des fichiers à lire : choisissez un autre nom.").format(name=path)
            )
        if force or not path.stat().st_size:
            return
    except OSError as error:
        message = _("{name} : lecture impossible ({cause}).")
        raise UserError(message.format(name=path, cause=error.strerror)) from None
    data = read_file(path, _LARGEST_EXPORT)
    with suppress(UserError):
        if is_export(data):
            return
    message = _(
        "{name} existe déjà : il ne porte pas la marque de cette commande, ou a été annoté depuis. "
        "Rien n’a été modifié. Choisissez un autre nom, ou ajoutez --force pour le remplacer."
    )
    raise UserError(message.format(name=path))


def write_together(contents: Mapping[Path, Callable[[], bytes] | None]) -> None:
    """Write every file, or leave them all as they were. None removes a file. One is in memory at a time."""
    token = secrets.token_hex(6)
    new = {path: path.with_name(f".{token}-{n}.tmp") for n, path in enumerate(contents)}
    old = {path: path.with_name(f".{token}-{n}.old") for n, path in enumerate(contents)}
    moves: list[tuple[Path, Path]] = []
    try:
        for path, content in contents.items():
            if content:
                try:
                    write_file(new[path], content())
                except UserError as error:
                    raise UserError(str(error).replace(new[path].name, path.name)) from None
        # Every old file leaves before a new one comes: a power cut may leave tables missing, never mixed.
        for path in filter(Path.is_file, contents):
            moves.append((path, _move(path, old[path])))
        for path in filter(contents.get, contents):
            moves.append((new[path], _move(new[path], path)))
    except BaseException as error:
        stuck = []
        for origin, moved in reversed(moves):
            try:
                _move(moved, origin)
            except OSError:
                stuck.append(f"{moved.name} → {origin.name}")
        if not isinstance(error, OSError):
            raise
        if stuck:
            message = _(
                "Impossible d’écrire {path}, puis de remettre l’ancien export en place : "
                "ne l’utilisez pas, et recommencez. Ces fichiers n’ont pas repris leur nom : {files}."
            )
            raise UserError(message.format(path=path, files=", ".join(stuck))) from None
        message = _(
            "Impossible d’écrire {path}. Fermez ce fichier s’il est ouvert dans Excel, "
            "ou choisissez un autre dossier. Rien n’a été modifié."
        )
        raise UserError(message.format(path=path)) from None
    else:
        _discard(old.values())
    finally:
        _discard(new.values())


def _move(origin: Path, target: Path) -> Path:
    return patiently(lambda: origin.replace(target))


def _discard(paths: Iterable[Path]) -> None:
    for path in paths:
        with suppress(OSError):
            path.unlink()
