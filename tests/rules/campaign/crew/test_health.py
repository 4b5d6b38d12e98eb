import pytest

from rules.campaign.cargo import purse
from rules.campaign.checks import Needs
from rules.campaign.crew import health, roster
from rules.campaign.crew.state import Health
from rules.campaign.encounters import finds
from rules.campaign.party import vehicles
from rules.campaign.scenes import narration
from rules.campaign.scenes.definition import Then
from rules.campaign.ship import flying
from rules.campaign.transit import hour, runs, waiting
from rules.campaign.transit.state import AutoAdvance
from rules.campaign.worlds.locations import is_with_ship
from rules.core import DAY
from rules.systems.starflight.grid import Point
from rules.systems.starflight.terms import FindKind
from rules.systems.starflight.vehicle import Lot
from tests.support.expedition import ANA, BO, GM, condition, labels, landed, member, stricken
from tests.support.situations import has_line, waiting_for


def test_at_the_ship_the_wounded_never_wait_for_the_gm():
    game = stricken().press("Call the ship", by=BO).do(flying.takeoff, by=BO).do(flying.land, by=BO)
    assert not waiting_for(game) and "heal" in labels(game)
    assert not waiting_for(game.queue(wounded=1).do(health.wound_someone))


def test_a_players_condition_is_declared_and_withdraws_no_ruling():
    game = condition(stricken(), ANA, Health.FIT)
    assert has_line(game.said, "Declared", "Ana", "fit") and waiting_for(game) == ["casualty"]
    assert waiting_for(game.world("Far").do(roster.remove, by=ANA)) == ["casualty"]
    assert "Declared" not in stricken().said


def test_the_gms_ruling_stands_until_nobody_in_the_party_is_down():
    game = condition(landed().seat(BO).set(party_at="1Nx1E"), ANA, Health.DOWN)
    condition(game, BO, Health.DOWN).do(roster.update, "Bo", None, None, {}, Health.FIT)
    assert waiting_for(game) == ["casualty"] and "hang on" in labels(game, GM)


def test_a_party_that_is_down_does_not_set_out_until_it_is_helped():
    game = stricken()
    assert not Needs().are_met(game.public) and Needs(party=False).are_met(game.public)


@pytest.mark.parametrize(
    ("state", "piloting", "landing"),
    [
        (Health.HURT, "50 + 300 − 10 wounds = 340", "− 1 wounds"),
        (Health.BADLY_HURT, "50 + 300 − 20 wounds = 330", "− 2 wounds"),
    ],
)
def test_wounds_come_off_checks(state, piloting, landing):
    game = condition(landed(), ANA, state)
    assert landing in game.do(flying.takeoff).said and piloting in game.set(ship_at="0Nx0E").start("9 km north").said


def test_someone_down_rolls_nothing_slows_walkers_and_heals_at_the_ship():
    game = condition(landed().seat(BO, vehicle_piloting=7), ANA, Health.DOWN).start("8 km north", on_foot=True)
    assert "+ 7 =" in game.said and game.trip.speed_kph == 2
    game.do(runs.run).do(waiting.wait, 9 * DAY).set(party_at="ship").do(waiting.wait, 6 * DAY - 1)
    assert member(game, "Ana").health == "badly_hurt" and member(game.do(waiting.wait, 1), "Ana").health == "hurt"


def test_walkers_slow_down_when_someone_goes_down_on_the_way():
    game = landed().seat(BO).start("40 km north", on_foot=True).do(hour.advance)
    left = game.trip.minutes_left
    assert condition(game, BO, Health.DOWN).trip.minutes_left == 2 * left


def test_nobody_dies():
    game = (
        condition(landed().seat(BO), ANA, Health.DOWN).set(party_at="1Nx1E").queue(wounded=1).do(health.wound_someone)
    )
    assert member(game, "Ana").health == "down" and game.public.choices[0].owner == "gm"
    assert "hang on" not in labels(condition(game.press("hang on"), BO, Health.DOWN), GM)
    assert is_with_ship(game.press("brought back to the ship").public)


def test_the_gm_is_not_awaited_for_wounded_who_are_up_again():
    assert not stricken().do(roster.update, "Ana", None, None, {}, Health.FIT, None).public.choices


def healths(game):
    return [each.health for each in game.public.crew.members]


def test_a_new_wound_starts_its_three_days_of_healing_afresh():
    game = condition(landed(), ANA, Health.HURT).do(waiting.wait, 2 * DAY).do(health.wound_someone)
    assert healths(game.do(waiting.wait, 3 * DAY - 1)) == ["badly_hurt"]
    assert has_line(game.do(waiting.wait, 1).said, "Ana", "hurt") and healths(game) == ["hurt"]
    assert has_line(game.do(waiting.wait, 3 * DAY).said, "Ana", "fit") and healths(game) == ["fit"]


def test_rest_says_nothing_of_the_fit_or_of_those_who_have_yet_to_mend():
    game = condition(landed().seat(BO), ANA, Health.HURT)
    assert not game.do(health.heal, DAY).said
    assert "Bo" not in game.do(health.heal, 9 * DAY).said
    assert healths(game) == ["fit", "fit"]


def test_those_aboard_heal_while_the_party_is_away_and_those_left_behind_do_not():
    game = condition(landed().seat(BO), BO, Health.HURT, aboard=True)
    condition(game, ANA, Health.HURT).set(party_at="1Nx1E")
    assert healths(game.do(waiting.wait, 3 * DAY)) == ["hurt", "fit"]
    member(game.set(party_at="ship"), "Ana").left_on = 7
    assert healths(game.do(waiting.wait, 3 * DAY)) == ["hurt", "fit"]


def test_each_wound_is_one_step_and_only_one_past_down_goes_to_the_gm():
    game = landed().seat(BO).set(party_at="1Nx1E")
    for words in ("hurt", "badly hurt", "down"):
        game.queue(wounded=2).do(health.wound_someone)
        assert has_line(game.said, "Bo", words) and member(game, "Bo").health.words == words and "d2" in game.said
        assert not waiting_for(game)
    assert has_line(game.queue(wounded=2).do(health.wound_someone).said, "Bo", "again")
    assert waiting_for(game.do(health.wound_everyone, 1, "Frozen")) == ["casualty"]
    assert "wounded" in game.press("hang on").said
    assert healths(game) == ["hurt", "down"]


def test_a_wound_with_nobody_to_take_it_is_told_only_to_the_gm():
    game = landed().do(roster.remove, "Ana").set(party_at="1Nx1E")
    assert "no members" in game.do(health.wound_someone).whispered and not game.said
    assert not game.do(health.wound_everyone, 1, "Frozen").said and not waiting_for(game)


def test_a_wound_to_everyone_names_those_who_were_standing():
    game = condition(landed().seat(BO), BO, Health.DOWN)
    assert has_line(game.do(health.wound_everyone, 2, "Frozen").said, "Frozen", "Ana", "badly hurt")
    assert "Bo" not in game.said
    assert has_line(game.do(health.wound_everyone, 1, "Frozen").said, "Frozen", "Ana", "down") and "Bo" not in game.said
    assert has_line(game.do(health.wound_everyone, 1, "Frozen").said, "Frozen", "weaker") and "Ana" not in game.said


def test_a_wait_ends_with_the_first_wound():
    game = landed().settings(hardship=True).set(party_at="1Nx1E").do(waiting.wait, 40 * DAY)
    assert (game.public.clock, healths(game)) == (31 * DAY, ["hurt"])


@pytest.mark.parametrize("wound", [health.wound_someone, lambda play: health.wound_everyone(play, 1, "Frozen")])
def test_a_wound_slows_walkers_before_the_rest_of_its_move(wound):
    def wound_and_look(play):
        wound(play)
        speeds.append(play.party.trip.speed_kph)

    speeds = []
    game = condition(landed().seat(BO), BO, Health.BADLY_HURT).start("8 km north", on_foot=True)
    game.queue(wounded=2).do(wound_and_look)
    assert speeds == [2] and has_line(game.said, "slows", "2 km/h")


@pytest.mark.parametrize(("speed", "on_foot"), [(2, True), (1, True), (60, False)])
def test_riders_and_slow_walkers_keep_their_pace_when_someone_goes_down(speed, on_foot):
    game = condition(landed().seat(BO).start("8 km north", speed, on_foot=on_foot), BO, Health.DOWN)
    assert game.trip.speed_kph == speed and "slows" not in game.said


def test_only_those_who_were_down_come_round_badly_hurt():
    game = condition(landed().seat(BO), ANA, Health.DOWN).set(party_at="1Nx1E")
    game.queue(wounded=1).do(health.wound_someone).press("They come round")
    assert healths(game) == ["badly_hurt", "fit"] and "badly hurt" in game.said


def test_a_rescue_leaves_the_vehicle_and_its_finds_where_the_party_fell():
    game = landed().set(party_at="1Nx1E").do(finds.present, Lot(FindKind.MINERALS, "Gold", 5))
    condition(game, ANA, Health.DOWN).press("brought back")
    assert "Help comes" in game.said and not waiting_for(game)
    assert (game.party.at, game.party.parked.at) == (Point(0, 0), Point(1, 1))


def test_a_rescue_of_walkers_moves_no_vehicle_and_ends_no_scene():
    game = (
        landed().do(vehicles.walk).set(party_at="1Nx1E").scene("hold", then=Then.WAIT).do(narration.play_scene, "hold")
    )
    condition(game, ANA, Health.DOWN).press("brought back")
    assert game.party.parked.at == Point(0, 0) and waiting_for(game) == ["interlude"]


def test_a_ruling_that_a_player_has_talked_past_outlasts_the_gms_other_moves():
    game = condition(stricken(), ANA, Health.FIT).do(purse.adjust, 5, "")
    assert waiting_for(game) == ["casualty"]


def test_a_rescue_stops_a_trip_from_advancing_by_itself():
    game = landed().start("900 km north").do(hour.advance)
    game.public.auto = AutoAdvance(60, 1, False)
    assert condition(game, ANA, Health.DOWN).press("brought back").public.auto is None


def test_a_lone_walker_who_goes_down_is_not_said_to_be_carried():
    game = condition(landed().start("8 km north", on_foot=True), ANA, Health.DOWN)
    assert "Carrying" not in game.said and game.trip.speed_kph == 4
