import pytest

from rules.campaign.crew import roster, sheets
from rules.campaign.crew.skill_names import SkillNames, own_level
from rules.campaign.crew.state import Health
from rules.campaign.setup.state import Preset
from rules.core import Refusal
from tests.support.expedition import ANA, Expedition, condition, member


def read(typed, game=None, **held):
    campaign = Expedition(example=False, game=game)
    return sheets.read(typed, SkillNames.of(campaign.public, campaign.tables), held)


def paste(game, typed, by=ANA):
    return game.do(roster.update, None, None, None, {}, pasted=typed, by=by)


@pytest.mark.parametrize(
    ("typed", "own"),
    [
        *((f"Broker 1{gap}Admin 0", {"Broker": 1, "Admin": 0}) for gap in (", ", ";", " ", "\n", " • ", " - ", ". ")),
        *((f"Admin{one}", {"Admin": 1}) for one in ("-1", "–1", ": 1", ":1", " = 1", " +1", "+1", " 1%", " 1.")),
        *((f"Admin{minus}", {"Admin": -1}) for minus in (" -1", " −1", "−1", ": -1", ":-1")),
        *((f"{title} Admin 1", {"Admin": 1}) for title in ("Skills:", "SKILLS", "**Skills:**", "skill:", "-")),
        ("Zero-G 1 Jack-of-all-Trades-1, and Vacc Suit 0", {"Zero-G": 1, "Jack-of-all-Trades": 1, "Vacc Suit": 0}),
        ("Gun Combat (slug) 2 Art (2D, 3D)-1", {"Gun Combat (slug)": 2, "Art (2D, 3D)": 1}),
        ("Admin 1, admin 1", {"Admin": 1}),
        ("Low -100, High 300", {"Low": -100, "High": 300}),
    ],
)
def test_a_sheet_is_read_as_people_paste_it(typed, own):
    assert sheets.read(typed, SkillNames(), {}).own_skills == own


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *((f"Broker 1, {bad}, Art 2", "in “Admin") for bad in ("Admin", "Admin - 1", "Admin 1 2", "Admin 1.5")),
        *((bad, "in “Admin") for bad in ("Admin 2D+1", "Admin 1 (law)", "Admin 1 -2", "Admin--1")),
        ("Admin 1, ADMIN 2", "“ADMIN” is in the list twice"),
        ("Skills:", "no skills"),
        ("Admin 301", "“Admin” must be from -100 to 300"),
        ("Admin -101", "“Admin” must be"),
        ("Pilot 21", "“Pilot” must be from -5 to 20"),
        ("Admin none", "no own skill called “Admin”"),
        (f"{'x' * 61} 1", "1 to 60 characters"),
    ],
)
def test_anything_unclear_is_refused_by_name(typed, cause):
    with pytest.raises(Refusal, match=cause):
        sheets.read(typed, SkillNames(), {})


def test_a_later_list_changes_and_removes_skills_in_any_case():
    sheet = read("admin NONE broker 3 Stealth none", Admin=1, Broker=1, Art=0)
    assert (sheet.own_skills, sheet.removed, sheet.system_scores) == (
        {"Broker": 3, "Art": 0},
        ["Admin"],
        {"stealth": 0},
    )


def test_a_character_has_up_to_60():
    held = {"x" * length: 0 for length in range(1, 60)}
    assert len(read("Admin 1", **held).own_skills) == 60
    with pytest.raises(Refusal, match="would make 61"):
        read("Admin 1 Art 1", **held)


@pytest.mark.parametrize(
    ("game", "typed", "system", "own"),
    [
        (None, "stealth +4 Pilot-1", {"stealth": 4, "pilot": 1}, {}),
        (Preset.TRAVELLER, "Astrogation 1 Scout 1", {"swn_navigation": 1, "scout": 1}, {}),
        (Preset.TRAVELLER, "Mechanic 20 Navigation 1", {}, {"Mechanic": 20, "Navigation": 1}),
        (Preset.TRAVELLER, "Mechanic 21 Stealth 300", {"vehicle_technology": 21, "stealth": 300}, {}),
        (Preset.TRAVELLER, "Pilot 0 Pilot (small craft) 2", {"pilot": 2}, {"Pilot (small craft)": 2}),
        (Preset.TRAVELLER, "Pilot 3 Pilot (small craft) 2", {"pilot": 3}, {"Pilot (small craft)": 2}),
        (Preset.TRAVELLER, "Drive (wheel) 2 Pilot (x) 21", {}, {"Drive (wheel)": 2, "Pilot (x)": 21}),
        (Preset.STARFLIGHT, "Stealth 5% Pilot 45%", {"stealth": 5}, {"Pilot": 45}),
        (Preset.D20, "Hide +4 Navigate +6", {"navigate": 6}, {"Hide": 4}),
    ],
)
def test_a_systems_name_sets_its_skill_unless_the_score_is_for_other_dice(game, typed, system, own):
    sheet = read(typed, game)
    assert (sheet.system_scores, sheet.own_skills) == (system, own)


@pytest.mark.parametrize(
    ("name", "level"),
    [("gun combat", 2), ("Gun Combat (slug)", 1), ("Gun Combat (bow)", 0), ("Melee (blade)", 3), ("Gun", None)],
)
def test_specialities(name, level):
    assert own_level({"Gun Combat (slug)": 1, "Gun Combat (energy)": 2, "Melee": 3}, name) == level


def test_own_skills_outlast_a_change_of_role_and_leave_with_the_player():
    game = Expedition(example=False, game=Preset.TRAVELLER).do(roster.join, None, "Pilot", by=ANA)
    paste(game, "Mechanic 2, Admin 0, Art 1")
    assert "Ana, rolled on 2D: Mechanic 2, Admin 0, Art 1.\nThis does not change the Mechanic that" in game.said
    assert (
        paste(game, "Art none Admin 1").said == "Own skills set for Ana, rolled on 2D: Admin 1. Ana no longer has Art."
    )
    game.do(roster.join, None, "Scientist", by=ANA)
    assert member(game, "Ana").own_skills == {"Mechanic": 2, "Admin": 1}
    assert paste(game, "Pilot-4").said == "Ana: Pilot 4." and member(game, "Ana").skills["pilot"] == 4
    condition(game, ANA, Health.HURT).do(roster.remove, by=ANA)
    assert [former.own_skills for former in game.public.crew.former] == [{}]
