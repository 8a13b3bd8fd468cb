"""Voilà makes a new Jinja environment for each page load, which would compile the same templates again."""

from jinja2 import BytecodeCache, Environment
from jinja2.bccache import Bucket
from jinja2.ext import Extension
from nbconvert.exporters import templateexporter


class _Memory(BytecodeCache):
    def __init__(self) -> None:
        self._compiled: dict[str, bytes] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        if bucket.key in self._compiled:
            bucket.bytecode_from_string(self._compiled[bucket.key])  # Jinja checks it against its source

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._compiled[bucket.key] = bucket.bytecode_to_string()


class _SharedCache(Extension):
    cache = _Memory()

    def __init__(self, environment: Environment) -> None:
        super().__init__(environment)
        environment.bytecode_cache = self.cache


def compile_once() -> None:
    """No setting reaches that environment. If nbconvert drops this list, pages only load more slowly."""
    getattr(templateexporter, "JINJA_EXTENSIONS", []).append(_SharedCache)
