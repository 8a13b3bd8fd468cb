"""The demonstration: a made-up company, its games, and the folder that holds them."""

from reglesdor.results.demo.folder import EXPORTS, GAMES, NAMES, REPORT, SHARED, STAFF, write_demo
from reglesdor.results.demo.games import FAULTY_CARD, SITES, WEAK_RULE, WEAK_SITE, Knowledge, demo_games, fill

__all__ = [
    "EXPORTS",
    "FAULTY_CARD",
    "GAMES",
    "NAMES",
    "REPORT",
    "SHARED",
    "SITES",
    "STAFF",
    "WEAK_RULE",
    "WEAK_SITE",
    "Knowledge",
    "demo_games",
    "fill",
    "write_demo",
]
