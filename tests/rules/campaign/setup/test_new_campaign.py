import pytest

from rules.campaign import buttons
from rules.campaign.cargo import purse
from rules.campaign.jumps import drills, starfalls
from rules.campaign.setup import configuring, subsectors
from rules.campaign.setup.state import Jobs, Preset
from rules.core import NotNow, Refusal
from rules.systems.starflight.grid import Point
from tests.support.expedition import GM, Expedition, labels, landed


@pytest.mark.parametrize(
    ("example", "preset", "offers_games"), [(False, None, True), (False, Preset.D20, False), (True, None, False)]
)
def test_a_new_campaign_says_what_is_still_to_be_done(example, preset, offers_games):
    game = Expedition(example=example, game=preset)
    assert game.said.startswith("Test\n") and "with GM" in game.said
    assert ("/world import" in game.whispered) == (game.public.world is None) == (not example)
    assert ("vehicle" in game.said) == (not example)
    assert ("First pick" in game.whispered) == game.public.offers_games == offers_games


def test_the_example_is_the_books_world_and_crew():
    game = Expedition()
    assert game.public.world.places == {"Landing Field": Point(57, -64), "Ruins": Point(59, -64)}
    assert [member.name for member in game.public.crew.members] == ["Navigator", "Scientist"]
    assert "Koann III" in game.said and "1.4 G" in game.said
    assert [world.chart.name for world in game.world("Moon").atlas.worlds.values()] == ["Koann III", "Moon"]


@pytest.mark.parametrize(
    ("name", "money", "jumps", "days", "drive", "tank"),
    [
        ("starflight", "10,000 MU", "starfall", 5, 1, 0),
        ("traveller", "Cr10,000", "drill", 7, 2, 4),
        ("swn", "10,000 credits", "drill", 6, 2, 4),
        ("d20", "10,000 credits", "starfall", 5, 1, 0),
    ],
)
def test_a_game_sets_the_table_by_option_or_by_button(name, money, jumps, days, drive, tank):
    game = Expedition(example=False, game=Preset(name))
    later = Expedition(example=False)
    later.do(buttons.press, f"game_{name}")
    assert later.public == game.public and gm_keys(game) == ["subsector"]
    settings = game.public.settings
    assert (settings.money(game.public.purse), settings.jumps, settings.drill_days) == (money, jumps, days)
    assert (game.ship.spike_drive, game.ship.fuel, settings.fights, settings.hardship) == (drive, tank, "quick", True)
    game.settings(maps=False).world("Home", hex="0101").world("Far", hex="0102")
    assert ("at least" in game.travel("Far", by=GM).said) == (jumps == "starfall")
    with pytest.raises(Refusal, match=f"/jump {jumps}"):
        game.do(starfalls.starfall if jumps == "drill" else drills.drill, "Far")


def test_a_game_chosen_later_leaves_the_purse_and_a_described_ship():
    game = landed().do(configuring.set_ship, {"spike_drive": 3}).settings(game=Preset.TRAVELLER, drill_days=9)
    assert (game.public.purse, game.ship.spike_drive, game.ship.fuel_tank, game.public.settings.drill_days) == (
        0,
        3,
        0,
        9,
    )
    assert landed().settings(game=Preset.TRAVELLER).ship.fuel == 4


@pytest.mark.parametrize("preset", Preset)
def test_no_game_that_is_chosen_later_overwrites_a_drive_that_the_gm_has_set(preset):
    for drive in range(21):
        game = Expedition(example=False).do(configuring.set_ship, {"spike_drive": drive})
        assert game.settings(game=preset).ship.spike_drive == drive


@pytest.mark.parametrize("preset", Preset)
def test_a_games_button_or_a_second_game_keeps_a_drive_that_the_gm_has_set(preset):
    game = Expedition(example=False).do(configuring.set_ship, {"spike_drive": 4})
    assert game.do(buttons.press, f"game_{preset}").ship.spike_drive == 4
    game = Expedition(example=False, game=Preset.SWN).do(configuring.set_ship, {"spike_drive": 4})
    assert game.do(configuring.set_ship, {"fuel": 1}).settings(game=preset).ship.spike_drive == 4


def test_the_games_are_offered_to_the_gm_alone_until_play_begins():
    game = Expedition(example=False)
    assert gm_keys(game) == ["game_starflight", "game_traveller", "game_swn", "game_d20"]
    assert "Traveller" not in labels(game.world().seat())
    assert "Traveller" not in labels(game.set(ship_at="0Nx0E"), GM)
    assert "Traveller" in game.settings(game=Preset.TRAVELLER).said


def gm_keys(game):
    return [button.key for button in game.offers(GM)]


def has_opened(game):
    return (game.public.purse, game.public.settings.jobs) == (10_000, Jobs.ALL) and game.public.settings.upkeep > 0


@pytest.mark.parametrize("has_a_world", [False, True])
def test_no_subsector_is_rolled_until_a_game_is_picked(has_a_world):
    game = Expedition(example=False)
    if has_a_world:
        game.world()
    with pytest.raises(NotNow, match="game first"):
        game.do(subsectors.roll_subsector)
    assert has_opened(game.settings(game=Preset.TRAVELLER))
    assert ("/world import" in game.whispered) != has_a_world and "this late" not in game.whispered


def test_a_second_game_brings_no_second_purse():
    game = Expedition(example=False, game=Preset.SWN).settings(game=Preset.TRAVELLER)
    assert has_opened(game) and "this late" not in game.whispered


def test_the_books_example_can_be_started_with_a_game():
    assert has_opened(Expedition(game=Preset.STARFLIGHT))


def test_a_game_that_is_picked_late_says_how_to_start_jobs_and_money():
    whispered = landed().settings(game=Preset.TRAVELLER).whispered
    assert "jobs:all upkeep:" in whispered and "/purse amount:10000" in whispered


def test_a_campaign_that_is_playing_in_a_rolled_subsector_with_no_game_can_still_pick_one():
    def stored():
        return landed(hex="0101", sector="Tallow Reach")

    assert has_opened(stored().press("Traveller"))
    assert has_opened(stored().settings(game=Preset.TRAVELLER))
    assert "Traveller" not in labels(stored().settings(jobs=Jobs.OWN), GM)
    assert "Traveller" not in labels(stored().do(purse.adjust, 5, ""), GM)
