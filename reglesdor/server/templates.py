"""Voilà makes a new Jinja environment for each page load, which would compile the same templates again."""

from jinja2 import Environment, MemcachedBytecodeCache
from jinja2.ext import Extension
from nbconvert.exporters import templateexporter


class _Memory(dict[str, bytes]):
    def set(self, key: str, value: bytes, timeout: int | None = None) -> None:
        self[key] = value


class _SharedCache(Extension):
    cache = MemcachedBytecodeCache(_Memory())  # Jinja checks each entry against its source

    def __init__(self, environment: Environment) -> None:
        super().__init__(environment)
        environment.bytecode_cache = self.cache


def compile_once() -> None:
    """No setting reaches that environment. If nbconvert drops this list, pages only load more slowly."""
    getattr(templateexporter, "JINJA_EXTENSIONS", []).append(_SharedCache)
