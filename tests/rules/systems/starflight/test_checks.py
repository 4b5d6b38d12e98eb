import pytest

from rules.core import Score
from rules.systems.starflight import book, checks
from tests.support.expedition import referee


def made(face, skill, dc):
    return checks.check(referee(piloting=face), book.PILOTING, "Piloting", Score(skill), dc)


def test_a_check_has_to_beat_its_dc_so_a_tie_fails():
    assert [made(face, 20, 70).passed for face in (49, 50, 51)] == [False, False, True]


def test_criticals_are_a_natural_00_to_09_or_90_to_99_whatever_the_dc():
    assert [made(face, 300, 0).succeeded for face in (0, 9, 10)] == [False, False, True]
    assert [made(face, 0, 300).succeeded for face in (89, 90, 99)] == [False, True, True]


def test_an_open_check_shows_its_dc_and_its_sum():
    table = referee(piloting=7)
    check = checks.check(table, book.PILOTING, "Piloting", Score(30, -10, "Ana"), 45)
    assert (check.total, check.dc) == (27, 45)
    assert [note.text for note in table.notes] == ["Ana's Piloting, DC 45: 07 + 30 − 10 wounds = 27"]


@pytest.mark.parametrize(
    ("face", "criticals", "verdict"),
    [
        (5, False, "failed"),
        (95, False, "passed"),
        (50, True, "passed"),
        (5, True, "a critical failure (a roll under 10)"),
        (95, True, "a critical success (a roll of 90 or more)"),
    ],
)
def test_a_blind_check_keeps_its_dc_and_verdict_for_the_gm(face, criticals, verdict):
    table = referee(stealth=face)
    check = checks.blind_check(table, book.STEALTH, "Stealth", Score(20), 61, criticals=criticals)
    assert (check.total, check.dc) == (face + 20, 61)
    assert [note.text for note in table.notes] == [f"Stealth: {face:02} + 20 = {face + 20}"]
    assert [(note.words, note.roll) for note in table.secrets] == [
        (f"Stealth: {face + 20} against DC 61, {verdict}", "stealth")
    ]


@pytest.mark.parametrize(("skill", "dc"), [(20, 70), (300, 0), (0, 300)])
def test_the_odds_are_the_share_of_faces_that_succeed(skill, dc):
    every = [made(face, skill, dc) for face in range(100)]
    assert checks.chance(skill, dc) == sum(check.passed for check in every) / 100
    assert checks.chance(skill, dc, criticals=True) == sum(check.succeeded for check in every) / 100


@pytest.mark.parametrize(
    ("face", "dc", "criticals", "rule"),
    [
        (9, 8, True, ["A roll of under 10 fails, whatever the total"]),
        (90, 90, True, ["A roll of 90 or more succeeds, whatever the total"]),
        (9, 9, True, []),
        (90, 89, True, []),
        (9, 8, False, []),
    ],
)
def test_a_critical_is_explained_only_where_it_overrules_the_total(face, dc, criticals, rule):
    table = referee(piloting=face)
    checks.check(table, book.PILOTING, "Piloting", Score(0), dc, criticals=criticals)
    assert [note.text for note in table.notes[1:]] == rule
