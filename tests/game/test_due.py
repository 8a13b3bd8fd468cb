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


def test_of_two_missed_rules_covered_on_one_day_the_more_missed_comes_first():
    day = date(2026, 3, 2)
    seen = [
        Seen(1, day, True, 3, 6),
        Seen(2, day, True, 2, 7),
        Seen(3, day, True, 0, 2),
        Seen(4, day, True, 1, 2),
    ]
    assert [due.rule for due in most_due([4, 3, 2, 1], seen, date(2026, 4, 2))] == [2, 1, 3, 4]
