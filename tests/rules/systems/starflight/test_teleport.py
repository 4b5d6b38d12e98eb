from collections import Counter

import pytest

from rules.core import Score
from rules.systems.starflight import teleport
from rules.systems.starflight.teleport import Result
from tests.support.expedition import referee


@pytest.mark.parametrize(("skill", "arrivals", "disasters"), [(0, 69, 10), (25, 94, 6), (31, 100, 0)])
def test_a_natural_00_to_09_is_a_disaster_only_if_the_total_fails_and_the_odds_say_so(skill, arrivals, disasters):
    results = Counter(teleport.attempt(referee(teleport=face), Score(skill)) for face in range(100))
    assert [results[each] for each in Result] == [arrivals, 100 - arrivals - disasters, disasters]
    assert teleport.chances(skill) == (arrivals / 100, disasters / 100)


def test_a_disaster_does_ten_d10_in_the_open():
    table = referee(teleport_damage=range(10))
    assert teleport.lethal_damage(table) == 45
    assert table.notes[0].text.endswith("8 + 9 = 45")
