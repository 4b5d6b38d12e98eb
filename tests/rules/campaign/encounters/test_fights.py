import pytest

from rules.campaign import buttons
from rules.campaign.cargo import manifest
from rules.campaign.crew.state import Health
from rules.campaign.encounters import fights, finds
from rules.campaign.party import vehicles
from rules.campaign.scenes import narration
from rules.campaign.scenes.definition import When
from rules.campaign.setup.state import Fights
from rules.campaign.transit import hour, runs
from rules.campaign.transit.state import Order
from rules.core import Refusal
from rules.systems.starflight.terms import FindKind
from rules.systems.starflight.vehicle import Lot
from tests.support.expedition import ANA, GM, condition, labels, landed
from tests.support.situations import LIVING, four_crabs_met, has_line, waiting_for


@pytest.mark.parametrize(("fights", "ruling"), [(Fights.LATER, "Amend"), (Fights.GM, "Rule on")])
def test_stunned_and_killed_cannot_pass_the_herd(fights, ruling):
    game = four_crabs_met().settings(fights=fights).do(finds.take, FindKind.LIFEFORMS, by=ANA)
    with pytest.raises(Refusal, match="only 4"):
        game.press(ruling, "3", "2", "0")
    assert sum(lot.units for lot in game.press(ruling, "2", "2", "0").vehicle.cargo) == 4


CRAB = "Spinning Crab"


def test_so_does_a_herd_that_attacks():
    game = landed().fit(hold=3).settings(fights=Fights.QUICK).scene("nest", creatures="Spinning Crab", count=9)
    assert has_line(game.do(narration.play_scene, "nest").said, "room", "three", "Crabs")


def test_a_capture_stands_and_can_be_amended():
    game = landed(**LIVING).fit(refrigeration=True).queue(lifeform_count=4).start("9Nx0E").do(hour.advance)
    before = game.trip.minutes_left
    game.press("Capture Spinning Crab", by=ANA).press("Amend", "1", "2", "35")
    assert [(lot.name, lot.units, lot.dead) for lot in game.vehicle.cargo] == [(CRAB, 1, False), (CRAB, 2, True)]
    assert (game.vehicle.hit_points, game.trip.minutes_left) == (965, before + 3)


def test_under_fights_gm_a_dangerous_capture_waits():
    game = (
        landed(**LIVING)
        .settings(fights=Fights.GM)
        .start("9Nx0E")
        .do(hour.advance)
        .do(finds.take, FindKind.LIFEFORMS, by=ANA)
    )
    assert not game.vehicle.cargo
    with pytest.raises(Refusal, match=r"GM.*fight"):
        game.do(hour.advance, by=ANA)
    assert game.do(finds.take, FindKind.LIFEFORMS).vehicle.free_tenths == 470


def test_the_gm_can_lower_the_number_met():
    game = landed(**LIVING).queue(lifeform_count=5).start("9Nx0E").do(hour.advance).press("Lower", "2")
    assert game.do(finds.take, FindKind.LIFEFORMS).vehicle.free_tenths == 480


def test_every_dangerous_capture_of_a_run_can_be_amended_and_only_the_difference_costs_time():
    game = landed(**LIVING).do(runs.set_orders, {"lifeforms": Order.TAKE}).start("300 km north").do(runs.run)
    assert [offer.label[:12] for offer in game.offers() if "Amend" in offer.label] == [
        f"Amend hour {n}" for n in (3, 2, 1)
    ]
    assert game.public.clock == game.press("Amend hour 1", "3", "0", "0").public.clock


def attacked(game=None, count=4):
    game = game or landed()
    return game.scene("nest", creatures="Spinning Crab", count=count).do(narration.play_scene, "nest")


def form_of(game, label):
    return [field.value for offer in game.offers() if label in offer.label for field in offer.form]


def test_a_ruling_loads_what_was_stunned_or_killed_and_says_what_it_cost():
    game = attacked(landed().fit(refrigeration=True, hold=4))
    assert "Crabs attack" in game.said and form_of(game, "Rule on") == ["4", "0", "0"]
    (line,) = buttons.agenda(game.state)
    assert has_line(line, "fight", CRAB)
    game.press("Rule on", "1", "3", "20")
    assert has_line(game.said, CRAB, "1 captured", "3 killed", "20 damage")
    assert (game.vehicle.free_tenths, game.vehicle.hit_points, game.public.clock) == (0, 980, 4)


@pytest.mark.parametrize(
    ("fitting", "answers", "cause"),
    [
        ({"stunner": False}, ("1", "0", "0"), "no stunner"),
        ({"hold": 2.9, "refrigeration": True}, ("1", "2", "0"), r"2\.9 m³ free"),
    ],
)
def test_a_ruling_cannot_capture_what_the_vehicle_could_not(fitting, answers, cause):
    game = attacked(landed().fit(**fitting))
    assert "without harm" not in labels(game, GM) and form_of(game, "Rule on") == ["0", "0", "0"]
    with pytest.raises(Refusal, match=cause):
        game.press("Rule on", *answers)


def test_walkers_keep_no_carcass_and_their_fight_does_not_damage_the_vehicle():
    game = attacked(landed().fit(refrigeration=True).do(vehicles.walk)).press("Rule on", "0", "2")
    assert has_line(game.said, "carcasses", "walkers") and ": none captured and 2 killed." in game.said
    assert (game.vehicle.cargo, game.vehicle.hit_points) == ([], 1000)


def test_attackers_can_be_driven_off_or_captured_with_no_further_fight():
    game = attacked(landed().settings(fights=Fights.GM), 1)
    assert "Crab attacks" in game.said
    assert has_line(game.press("Driven off").said, "drives off", CRAB) and not game.vehicle.cargo
    attacked(game.settings(fights=Fights.LATER)).press("Captured without harm")
    assert game.vehicle.cargo == [Lot(FindKind.LIFEFORMS, CRAB, 4, 10)] and "Amend" not in labels(game, GM)


def test_a_capture_is_amended_once_even_after_the_party_has_got_out():
    game = attacked(landed().fit(hold=3).settings(fights=Fights.QUICK))
    assert has_line(labels(game, GM), "Amend", "capture", CRAB) and form_of(game, "Amend") == ["3", "0", "0"]
    game.do(vehicles.walk).press("Amend", "3", "0", "20")
    assert (game.vehicle.hit_points, game.vehicle.cargo) == (980, [Lot(FindKind.LIFEFORMS, CRAB, 3, 10)])
    assert "Amend" not in labels(game, GM)


@pytest.mark.parametrize(("counts", "amendable"), [((2, 3), 2), ((2, 2), 1)])
def test_two_captures_in_one_move_never_share_a_button(counts, amendable):
    game = landed().settings(fights=Fights.QUICK)
    for number, count in enumerate(counts):
        game.scene(f"nest {number}", when=When.NEXT_HOUR, creatures=CRAB, count=count)
    game.start("9Nx0E").do(hour.advance)
    keys = [button.key for button in fights.amend_buttons(game.state)]
    assert len(game.secret.captures) == 2 and len(keys) == len(set(keys)) == amendable


def test_a_capture_cannot_be_amended_once_its_live_catch_has_left_the_hold():
    game = attacked(landed().settings(fights=Fights.QUICK)).do(manifest.drop, "Spinning Crab", 1)
    game.vehicle.cargo.append(Lot(FindKind.LIFEFORMS, "Spinning Crab", 9, 10, dead=True))
    assert "Amend" not in labels(game, GM)


def test_under_quick_fights_walkers_flee_and_a_party_that_is_down_is_the_gms():
    game = attacked(landed().settings(fights=Fights.QUICK).do(vehicles.walk).queue(stealth=99))
    assert "gets away" in game.said and not waiting_for(game)
    assert waiting_for(attacked(condition(game, ANA, Health.DOWN))) == ["fight"]


def test_a_ruling_mentions_no_kills_or_damage_where_there_were_none():
    assert attacked().press("Rule on", "2", "0", "0").said.endswith("Spinning Crabs: 2 captured.")
