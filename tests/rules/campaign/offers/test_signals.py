import pytest

from rules.campaign import Emphasis
from rules.campaign.adventures import lifecycle
from rules.campaign.jumps import drills, jumping
from rules.campaign.setup import configuring, world_editing
from rules.campaign.setup.state import Jobs, Preset
from rules.campaign.ship import flying
from tests.support.expedition import ANA, Expedition, Like, labels, mentions, spacefarers
from tests.support.frontier import crewed, errand, with_offers
from tests.support.situations import emphasis_of

CALL = errand("Call", "offer: orbit", "hook: A beacon *chirps*.")


def arrived(face=1, *texts, ports="ACCC"):
    return with_offers(*(texts or [CALL]), ports=ports).queue(signal=face).do(world_editing.go_to_world, "Brill")


@pytest.mark.parametrize("face", range(1, 7))
def test_there_is_a_signal_on_1_or_2(face):
    game = arrived(face)
    assert mentions(game.said, "signal…A beacon chirps.") == ("Listen" in labels(game)) == (face <= 2)
    assert f"Signal: {face} → {'yes' if face <= 2 else 'none'}" in game.whispered
    assert (
        "Call" not in game.said and not game.public.choices and mentions(game.whispered, "signal…Call") == (face <= 2)
    )


def test_there_is_always_one_where_there_is_no_port():
    game = arrived(6, errand("Call", "offer: orbit"), ports="AX")
    assert mentions(game.said, "signal…transmitting") and "signal" not in game.rolled


@pytest.mark.parametrize("uwp", ["X000000-0", "XAFA000-0", "X9C0999-9", "???????-?"])
def test_the_library_has_one_for_any_world_at_all(uwp):
    game = Expedition(example=False, game=Preset.TRAVELLER).world(uwp=uwp)
    assert "Listen" in labels(crewed(game))


def test_only_the_first_time_in_orbit_counts():
    game = arrived(6).queue(signal=1).do(world_editing.go_to_world, "Anvil").do(world_editing.go_to_world, "Brill")
    assert "Listen" not in labels(game) and game.public.offers.scanned == [1, 2]


def test_a_ship_that_lifts_has_not_just_arrived_and_nothing_is_rolled_unseen_or_on_hold():
    game = spacefarers().set(ship_at="0Nx0E").settings(jobs=Jobs.OWN).adventure(CALL).queue(signal=1)
    assert "signal" not in game.do(flying.takeoff).rolled
    assert "signal" not in game.do(configuring.pause, True, "").do(world_editing.go_to_world, "Brill").rolled
    assert "Listen" in labels(game.do(configuring.pause, False, ""))
    assert Expedition(example=False, game=Preset.D20).world().public.offers.scanned == []


def test_listening_plays_its_first_scene_once():
    game = arrived()
    assert game.main.label == "Listen"
    assert game.press_main().said == "Call\nWanted: a crew for Call."
    assert "Listen" not in labels(game.press("Walk away")) and game.secret.castings.signal is None


def test_it_is_highlighted_even_for_a_crew_with_somewhere_to_go_or_a_job():
    assert emphasis_of(arrived().travel("Cairn"), "Listen") is Emphasis.HIGHLIGHT
    busy = with_offers(CALL, errand()).set(ship_at="0Nx0E").press("Errand").press("Take it").press("Later")
    assert emphasis_of(busy.queue(signal=1).do(world_editing.go_to_world, "Brill"), "Listen") is Emphasis.HIGHLIGHT


def test_it_waits_in_orbit_while_the_ship_lands():
    game = arrived().do(flying.land, by=ANA)
    assert "Listen" not in labels(game)
    assert "Listen" in labels(game.do(flying.takeoff, by=ANA))


@pytest.mark.parametrize(
    "leave",
    [
        lambda game: game.do(drills.drill, "Anvil"),
        lambda game: game.do(world_editing.go_to_world, "Anvil"),
        lambda game: game.settings(jobs=Jobs.OFF),
    ],
)
def test_it_is_lost_on_leaving(leave):
    game = leave(arrived())
    assert (game.public.offers.signal_at, game.secret.castings.signal) == (None, None)


def test_a_jump_finds_one_on_arrival_and_they_come_in_turn():
    game = with_offers(CALL, errand("Cry", "offer: orbit")).queue(signal=[1, 1])
    heard = [game.do(drills.drill, name).do(jumping.arrive).secret.castings.signal.title for name in ("Brill", "Cairn")]
    assert sorted(heard) == ["Call", "Cry"]


def test_one_that_the_gm_has_removed_has_stopped():
    assert arrived().do(lifecycle.remove, "Call").press("Listen").said == Like("signal…stopped")
