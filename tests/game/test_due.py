from datetime import date, timedelta

from reglesdor.game.due import Reason, Seen, most_due, why

TODAY = date(2026, 6, 1)


def ago(days):
    return TODAY - timedelta(days)


def test_never_covered_comes_first_then_the_oldest_sooner_where_missed():
    seen = [
        Seen(1, ago(100), True, 6, 6),
        Seen(2, ago(60), True, 1, 6),
        Seen(3, ago(70), True, 0, 4),  # too few answers to tell
        Seen(4, ago(5), False, 3, 3),  # only recalled
        Seen(4, ago(-1), True),
    ]
    dues = most_due([1, 2, 3, 4], seen, TODAY)
    assert [(due.rule, due.reason) for due in dues] == [
        (4, Reason.NEVER_COVERED),
        (2, Reason.MISSED),
        (1, Reason.LONGEST_AGO),
        (3, Reason.LONGEST_AGO),
    ]
    assert "5 réponses sur 6" in why(dues[1], TODAY)
    assert "il y a 3 mois" in why(dues[2], TODAY)
