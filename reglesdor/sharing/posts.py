"""Replies to field notes, and the telling of them, in the shared folder. Each laptop writes one file.

A copy of a laptop has the same code, and so the same file. Each keeps the other's replies and tellings.
"""

import json
import re
from pathlib import Path

from reglesdor import jobs
from reglesdor.errors import UserError
from reglesdor.files.disk import MB, read_file, remove_file, write_file
from reglesdor.i18n import _
from reglesdor.store import Store, follow_ups
from reglesdor.store.follow_ups import Post

MAX_BYTES = 20 * MB
# Releases that do not know these files pass over a name that begins with a dot.
_NAME = re.compile(r"\.suivi-([0-9a-f]{8})\.json")


def laptop_of(name: str) -> str | None:
    found = _NAME.fullmatch(name)
    return found[1] if found else None


def parse(data: bytes, name: str) -> Post:
    try:
        fields = json.loads(data)
        return follow_ups.as_post([fields[key] for key in Post._fields])
    except (ValueError, TypeError, LookupError):
        message = _("{name} : le suivi des remontées est illisible. Son transfert est peut-être en cours.")
        raise UserError(message.format(name=name)) from None


def exchange(data_folder: Path, shared: Path) -> list[str]:
    """Returns what could not be read. What a missing or unreadable file last said of replies stands."""
    with Store(data_folder) as store:
        code, problems = store.laptop_code(), []
        posts = {laptop: post._replace(said=[]) for laptop, post in follow_ups.received(store).items()}
        for path in sorted(shared.glob(".suivi-*.json")):
            jobs.progressed()
            if laptop := laptop_of(path.name):
                try:
                    posts[laptop] = parse(read_file(path, MAX_BYTES), path.name)
                except UserError as error:
                    if laptop != code:  # ours is about to be written again
                        problems.append(str(error))
        former = posts.pop(code, Post({}, [], []))
        follow_ups.adopt(store, former.follow_ups)
        if by_a_copy := follow_ups.told_elsewhere(store, former.told):
            posts[code] = Post({}, by_a_copy, [])
        follow_ups.keep_received(store, posts)
        ours = follow_ups.own_post(store)
        _send(shared / f".suivi-{code}.json", ours._replace(told=sorted(ours.told + by_a_copy)))
    return problems


def _send(target: Path, post: Post) -> None:
    data = json.dumps(post._asdict()).encode()
    if read_file(target, MAX_BYTES) != data if target.is_file() else any(post):
        write_file(target, data)
    for copy in target.parent.glob(f"{target.stem}?*.json"):  # OneDrive's, which may hold a name since erased
        remove_file(copy)
