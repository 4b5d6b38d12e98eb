"""Each game's own words, and what each game leaves out."""

import pytest

from rules.campaign import book, catalog
from rules.campaign.crew import roster
from rules.campaign.crew.skill_names import SkillNames
from rules.campaign.jumps import drills, starfalls
from rules.campaign.scenes import scene_text, skill_checks, syntax
from rules.campaign.scenes.definition import SkillCheck
from rules.campaign.setup import configuring, new_campaign
from rules.campaign.setup.state import Jumps, Preset
from rules.campaign.transit import runs
from rules.core import Refusal, Score, squash
from rules.systems.spike.drill import Style
from rules.systems.starflight import book as starflight
from rules.systems.starflight import checks
from rules.systems.traveller import book as traveller
from rules.systems.traveller.landing_throws import Attempt
from tests.support.expedition import ANA, Expedition, spacefarers
from tests.support.frontier import with_table
from tests.support.situations import has_line, skilled

COLUMNS = [*Preset, "no_game"]


def new(game):
    return Expedition(example=False, game=game)


def with_words(game, column, **words):
    rows = [{**row.model_dump(), column: words.get(row.word, getattr(row, column))} for row in book.WORDS.rows]
    return with_table(game, book.WORDS, rows)


@pytest.mark.parametrize(
    ("game", "name", "word"),
    [
        (None, "SWN Navigation", "SWN Navigation"),
        (Preset.TRAVELLER, "SWN Navigation", "Astrogation"),
        (Preset.TRAVELLER, "drill", "jump"),
        (Preset.TRAVELLER, "Drill", "Jump"),
        (Preset.TRAVELLER, "m-drive", "M-drive"),
        (Preset.SWN, "Star drive", "Spike drive"),
        (Preset.SWN, "Fight", "Fight"),
    ],
)
def test_a_word_follows_the_game_and_keeps_a_capital(game, name, word):
    played = new(game)
    assert book.word(played.public, played.tables, name) == word


@pytest.mark.parametrize("column", COLUMNS)
def test_every_skill_has_a_word_that_names_no_other_skill(column):
    skills = [skill for skill in catalog.SKILLS.values() if skill.kind is int]
    words = {skill.name: squash(getattr(book.WORDS.index[skill.name,], column)) for skill in skills}
    assert len(set(words.values())) == len(skills)
    assert all(word != squash(other) for name, word in words.items() for other in words if other != name)


def test_a_traveller_jump_is_told_in_travellers_words():
    game = skilled(spacefarers().settings(game=Preset.TRAVELLER), swn_navigation=2, swn_intelligence=1)
    said = game.queue(drill=[1, 2]).do(drills.drill, "Cairn", trim=1).said
    assert has_line(said, "Jump to Cairn") and has_line(said, "hurried jump") and has_line(said, "jump goes wrong")
    assert has_line(said, "Jump 8+", "2 Astrogation", "1 Intelligence")
    assert "drill" not in said.lower() and "SWN" not in said


def test_a_starflight_jump_is_not_called_a_starfall():
    game = skilled(spacefarers().settings(game=Preset.STARFLIGHT), navigate=9)
    said = game.do(starfalls.starfall, "Cairn", take=10).said
    assert has_line(said, "Jump to Cairn") and "The jump takes 5 d 1 h." in said
    assert "starfall" not in said.lower() and "safe" not in said
    game = skilled(spacefarers().settings(game=Preset.STARFLIGHT), navigate=9)
    assert "9 Navigation" in game.do(starfalls.starfall, "Cairn").whispered and "% safe" in game.said


def test_changes_to_a_skill_and_to_the_ship_are_told_in_the_games_words():
    game = spacefarers().settings(game=Preset.TRAVELLER)
    assert "Electronics 40" in game.do(roster.update, None, None, None, {"quantum_mechanics": 40}, by=ANA).said
    assert "jump drive: 3, M-drive: 2" in game.do(configuring.set_ship, {"spike_drive": 3, "m_drive": 2}).said


def test_a_gms_table_renames_things_even_with_no_game():
    game = with_words(spacefarers(), "no_game", drill="hop")
    assert has_line(game.do(drills.drill, "Brill").said, "Hop to Brill")


@pytest.mark.parametrize(
    ("game", "vehicle", "has_teleporter"),
    [
        (None, "ITV", True),
        (Preset.STARFLIGHT, "ITV", True),
        (Preset.TRAVELLER, "ATV", False),
        (Preset.SWN, "ATV", False),
        (Preset.D20, "Rover", True),
    ],
)
def test_a_new_crew_has_its_games_vehicle(game, vehicle, has_teleporter):
    played = new(game)
    assert (played.vehicle.name, played.vehicle.teleporter) == (vehicle, has_teleporter)


def test_a_game_that_is_changed_before_play_changes_the_vehicle():
    game = new(Preset.TRAVELLER).settings(game=Preset.STARFLIGHT)
    assert (game.vehicle.name, game.vehicle.teleporter) == ("ITV", True)
    assert not game.settings(game=Preset.SWN).vehicle.teleporter


def test_a_game_leaves_what_the_gm_has_given_the_vehicle():
    game = new(Preset.TRAVELLER).do(configuring.set_vehicle, {"name": "Mule", "teleporter": True})
    assert game.settings(game=Preset.SWN).vehicle.teleporter
    assert game.settings(game=Preset.D20).vehicle.name == "Mule"


def test_a_crew_that_is_under_way_keeps_its_teleporter():
    game = new(Preset.STARFLIGHT).do(lambda play: play.begin_beat())
    assert game.public.beat and game.settings(game=Preset.TRAVELLER).vehicle.teleporter


def test_the_vehicle_is_never_renamed_to_the_ship():
    game = with_words(new(None), "d20", vehicle="ship").do(new_campaign.choose_game, Preset.D20)
    assert game.vehicle.name == "ITV"


@pytest.mark.parametrize(
    ("jumps", "style", "is_read"),
    [
        (Jumps.STARFALL, Style.SIMPLE, False),
        (Jumps.STARFALL, Style.WRITTEN, True),
        (Jumps.DRILL, Style.SIMPLE, True),
        (Jumps.BOTH, Style.SIMPLE, True),
    ],
)
def test_a_drills_skills_are_read_only_where_a_rule_rolls_them(jumps, style, is_read):
    public = new(None).settings(jumps=jumps, drill=style).public
    unread = {name for name in catalog.SKILLS if not book.reads(public, name)}
    assert unread == (set() if is_read else {"swn_navigation", "swn_intelligence"})


@pytest.mark.parametrize("typed", ["Mechanic 70", "vehicle technology 70"])
def test_a_check_takes_either_name_and_is_told_in_the_games(typed):
    game = skilled(spacefarers().settings(game=Preset.TRAVELLER), vehicle_technology=30)
    word = book.words(game.public, game.tables)
    branch = syntax.parse_choice(f"Fix the drill ({typed})", "Cr", str, str, SkillNames.of(game.public, game.tables))
    assert branch.answer.trial == SkillCheck(70, "vehicle_technology")
    assert scene_text.format_choice(branch, game.public.settings, word) == "Fix the drill (Mechanic 70)"
    assert has_line(game.do(skill_checks.roll, branch.answer.trial).said, "Mechanic 70", "30 Mechanic")


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("Mechanic", "is not a cost"),
        ("Astrogation 70", "Astrogation is rolled on 2D"),
        ("Mechanik 70", "mean Mechanic"),
    ],
)
def test_a_mistaken_check_is_refused_in_the_games_words(typed, reason):
    game = new(Preset.TRAVELLER)
    with pytest.raises(Refusal, match=reason):
        syntax.parse_choice(f"Fix it ({typed})", "Cr", str, str, SkillNames.of(game.public, game.tables))


def test_a_gms_word_cannot_take_over_a_name_that_the_library_uses():
    game = with_words(new(None), "no_game", biology="Stealth")
    assert skill_checks.parse("Stealth 70", SkillNames.of(game.public, game.tables)).skill == "stealth"


def test_standing_orders_name_the_games_skills():
    game = spacefarers().settings(game=Preset.SWN)
    assert "Roll Survive and Sneak" in game.do(runs.set_orders, {"meteorology": True, "stealth": True}).said


def test_small_print_names_skills_and_drives_in_the_games_words():
    def throws(play):
        checks.check(play, starflight.ORIENTATION, "Orientation", Score(0), 50)
        checks.blind_check(play, starflight.STEALTH, "Stealth", Score(0), 50)
        Attempt(9, [("M-drive", 1)]).throw(play, traveller.TAKEOFF, "Take-off")

    game = new(Preset.SWN).do(throws)
    assert all(word in game.said for word in ("Notice, DC 50", "Sneak", "1 System drive")) and "Sneak" in game.whispered
