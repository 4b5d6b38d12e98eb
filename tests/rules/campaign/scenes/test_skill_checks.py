from itertools import product

import pytest

from rules.campaign.crew import sheets
from rules.campaign.crew.skill_names import SkillNames
from rules.campaign.crew.state import Health
from rules.campaign.scenes import skill_checks
from rules.campaign.scenes.definition import SkillCheck
from rules.campaign.setup.state import Preset
from rules.core import Refusal
from tests.support.expedition import ANA, Expedition, condition

# Each check, its dice, and what the rule text wants of their sum from a crew with these skills.
CHECKS = {
    "2D 8+": ((6, 6), lambda total: total >= 8),
    "3D-2 9+": ((6, 6, 6), lambda total: total - 2 >= 9),
    "d20+3 12+": ((20,), lambda total: total + 3 >= 12),
    "Pilot 8+": ((6, 6), lambda total: total + 2 >= 8),
    "Navigate 15": ((20,), lambda total: total + 4 >= 15),
    "Vehicle Technology 75": ((100,), lambda total: total + 30 > 75),
}


def skilled():
    return Expedition(example=False).world().seat(ANA, pilot=2, navigate=4, vehicle_technology=30)


def passes(game, trial, shown):
    verdict = []
    game.queue(check=list(shown)).do(lambda play: verdict.append(skill_checks.roll(play, trial)))
    return verdict[0]


@pytest.mark.parametrize("typed", CHECKS)
def test_the_odds_and_every_throw_follow_the_skills_own_system(typed):
    dice, is_enough = CHECKS[typed]
    game = skilled()
    trial = skill_checks.parse(typed, SkillNames())
    throws = list(product(*(range(100) if sides == 100 else range(1, sides + 1) for sides in dice)))
    wanted = [is_enough(sum(throw)) for throw in throws]
    assert [passes(game, trial, throw) for throw in throws] == wanted
    assert skill_checks.chance(game.public, game.tables, trial) == pytest.approx(sum(wanted) / len(wanted))
    assert skill_checks.label(trial) == typed


def test_a_wound_counts_against_a_skill_and_not_against_plain_dice():
    game = condition(skilled(), ANA, Health.HURT)
    odds = [
        skill_checks.chance(game.public, game.tables, skill_checks.parse(typed, SkillNames()))
        for typed in ("Pilot 8+", "2D 8+")
    ]
    assert odds == pytest.approx([21 / 36, 15 / 36])


def test_the_working_is_shown():
    game = skilled()
    passes(game, skill_checks.parse("Pilot 8+", SkillNames()), (3, 4))
    assert "Pilot 8+" in game.said and "= 9\n" in game.said


@pytest.mark.parametrize(
    ("typed", "trial"),
    [
        ("2d6 8", SkillCheck(8)),
        ("D 4+", SkillCheck(4, count=1)),
        ("d% 50", SkillCheck(50, None, 1, 100)),
        ("10d2 + 1: 15", SkillCheck(15, None, 10, 2, 1)),
        ("navigate DC 15", SkillCheck(15, "navigate")),
        ("quietly", None),
        ("Stealth 21+", SkillCheck(21, "stealth")),
        ("Stealth 8", SkillCheck(8, "stealth")),
        ("Pilot 20", SkillCheck(20, "pilot")),
    ],
)
def test_a_check_is_read_as_people_write_it(typed, trial):
    assert skill_checks.parse(typed, SkillNames()) == trial


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Pilto 8+", "Pilot"),
        ("Stealth 20+", "rolled on d%"),
        ("Pilot 21", "rolled on 2D"),
        *((each, "1 to 10 dice") for each in ("11D 8", "0D 8", "d1 1", "d101 5")),
    ],
)
def test_an_unknown_skill_and_impossible_dice_are_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        skill_checks.parse(typed, SkillNames())


def test_navigate_has_the_help_that_it_has_on_a_course():
    game = Expedition(example=False).world().seat(ANA, swn_navigation=1, swn_intelligence=2)
    trial = SkillCheck(9, "swn_navigation")
    assert skill_checks.chance(game.public, game.tables, trial) == pytest.approx(26 / 36)


def test_a_score_that_only_helps_another_roll_is_not_a_skill_to_check():
    assert skill_checks.is_skill_name("SWN Navigation", SkillNames())
    assert not skill_checks.is_skill_name("SWN Intelligence", SkillNames())


@pytest.mark.parametrize("typed", ["Ana's idea", "Ana's 2D 8+"])
def test_a_characters_name_makes_a_check_only_with_a_skill(typed):
    game = skilled()
    assert skill_checks.parse_with_roller(typed, SkillNames.of(game.public, game.tables)) is None


@pytest.mark.parametrize("preset", Preset)
def test_none_clears_a_systems_skill_on_the_games_dice_and_is_refused_for_other_dice(preset):
    game = skilled().settings(game=preset)
    names = SkillNames.of(game.public, game.tables)
    if preset in (Preset.TRAVELLER, Preset.SWN):
        assert sheets.read("Pilot none", names, {}).system_scores == {"pilot": 0}
    else:
        with pytest.raises(Refusal, match="no own skill called"):
            sheets.read("Pilot none", names, {})
