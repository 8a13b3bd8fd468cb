"""What only the dashboard offers. These are the folder's only uses of internals: change them freely."""

import hashlib

from reglesdor import Store
from reglesdor.backup import restoration
from reglesdor.content.library import Library
from reglesdor.exchange import exchange
from reglesdor.people import added_attendance as shelf
from reglesdor.people import retention
from reglesdor.people.erased import Erased
from reglesdor.people.person import Person
from reglesdor.results import added_files
from reglesdor.sharing import folders, site_list
from reglesdor.store import Setting
from tests.released import snapshots


def open_read_only(folder):
    """As the projector does."""
    return Store(folder, read_only=True)


def restore(folder, saved):
    """« Restaurer »."""
    restoration.restore(folder, saved.read_bytes(), saved.name)


def send(folder):
    """One exchange with the shared folders. True if it met no problem."""
    return exchange(folder)


def library(folder):
    found = Library(folder)
    packs = {each.key: found.pack_draft(each.key) for each in found.packs(drafts=True) if not each.shipped}
    boards = {each.key: found.board(each.key) for each in found.boards() if not each.shipped}
    versions = [*found.pack_versions(), *found.board_versions()]
    return {
        "packs": {key: snapshots.whole_pack(pack) for key, pack in packs.items()},
        "editions": list(map(snapshots.whole_pack, found.editions.all())),
        "boards": {key: [board.name, list(board.squares)] for key, board in boards.items()},
        "former_versions": sorted(hashlib.sha256(each.read()[0]).hexdigest() for each in versions),
    }


def settings(folder):
    with Store(folder) as store:
        return {
            "shared": folders.shared_folder(store),
            "names": folders.names_folder(store),
            "retention_months": retention.months(store),
            "site_names": store.setting(Setting.SITE_NAMES),
            "last_site": store.setting(Setting.SETUP)["site"],
            "sites": [site for site, _head_count in site_list.kept(folder)],
        }


def added_results(folder):
    """Each file's bytes, by its name."""
    kept = added_files.shelf(folder)
    return {file.name: kept.read(file.key) for file in kept.files()}


def added_attendance(folder):
    return sorted((row.name, row.staff_number) for row in shelf.rows(folder))


def was_erased(folder, name, staff_number):
    with Store(folder) as store:
        return Person(name, staff_number) in Erased(store)
