"""A check that could not fail gets no small print, whichever rule system it belongs to."""

from random import Random

import pytest

from rules.campaign.crew.skill_names import SkillNames
from rules.campaign.scenes import skill_checks
from rules.core import Dice, Referee, Roll, Score, Tables, d
from rules.core.dice import stage
from rules.systems.navigate import book as navigate
from rules.systems.navigate.course import Navigator
from rules.systems.spike.drill import Driller
from rules.systems.starflight import book as starflight
from rules.systems.starflight import checks
from rules.systems.traveller import book as traveller
from rules.systems.traveller.landing_throws import Attempt
from tests.support.expedition import referee, spacefarers

NINE = Score(9)


@pytest.mark.parametrize(
    ("check", "highest_sure_target"),
    [
        (lambda table, target: Attempt(target, [("Pilot", 3)]).throw(table, traveller.LANDING, "Landing"), 2 + 3),
        (lambda table, target: Driller(3, 2, -1).makes(table, target), 2 + 4),
        (lambda table, target: Navigator(7, False).margin(table, navigate.NAVIGATE, "Navigate", target), 1 + 7),
        (lambda table, target: Navigator(7, False).margin(table, navigate.NAVIGATE, "Navigate", target, 10), 10 + 7),
        (lambda table, target: checks.check(table, starflight.BIOLOGY, "Biology", NINE, target), 9 - 1),
    ],
)
def test_a_check_is_shown_only_if_the_lowest_dice_would_fail_it(check, highest_sure_target):
    sure, unsure = referee(), referee()
    check(sure, highest_sure_target)
    check(unsure, highest_sure_target + 1)
    assert (len(sure.notes), len(unsure.notes)) == (0, 1)


@pytest.mark.parametrize(
    "check",
    [
        lambda table: Driller(9, 9).mishaps(table, 7),
        lambda table: checks.check(table, starflight.PILOTING, "Piloting", NINE, 1, criticals=True),
    ],
)
def test_a_check_that_the_lowest_dice_always_fail_is_always_shown(check):
    table = referee()
    check(table)
    assert len(table.notes) == 1


def test_a_check_whose_dice_the_gm_chose_is_always_shown():
    table = Referee(Dice(Random(), stage(traveller.LANDING, "3 3")), Tables())
    Attempt(2, []).throw(table, traveller.LANDING, "Landing")
    assert "GM's dice" in table.notes[0].text


@pytest.mark.parametrize(("check", "is_shown"), [("2D+3 5+", False), ("2D+3 6+", True)])
def test_a_scenes_check_is_shown_only_if_it_could_fail(check, is_shown):
    assert ("=" in spacefarers().do(skill_checks.roll, skill_checks.parse(check, SkillNames())).said) == is_shown


def test_a_secret_check_is_kept_for_the_gm_even_if_it_could_not_fail():
    table = referee()
    table.working(table.roll(Roll("hidden", d(6), secret=True)), "Hidden", "", needed=1)
    assert (len(table.notes), len(table.secrets)) == (0, 1)
