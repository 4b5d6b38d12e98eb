import pytest

from rules.campaign.encounters import exploring, finds
from rules.campaign.setup.state import Fights
from rules.campaign.transit import hour, runs
from rules.campaign.transit.state import Order
from rules.core import Refusal, Voice
from rules.systems.starflight.terms import FindKind, Mode
from tests.support.expedition import landed
from tests.support.situations import LIVING, has_line, skilled, waiting_for


def test_deposits_at_sea_use_a_d10_and_a_short_lithosphere_repeats():
    game = landed(minerals=100, lithosphere="Iron, Gold").fit(kind=Mode.SEA).queue(mineral=80, deposit=7)
    assert "0.7 m³ of Gold" in game.start("9Nx0E").do(hour.advance).said


@pytest.mark.parametrize(
    ("fitting", "why"), [({"manipulator": False, "lifter": True}, "no manipulator"), ({"hold": 0}, "no room")]
)
def test_minerals_that_cannot_be_mined_are_not_rolled(fitting, why):
    game = landed(minerals=100).fit(**fitting).start("9Nx0E").do(hour.advance)
    assert why in game.said and game.rolled == ["hourly"] and not game.public.choices


def test_aircraft_meet_nothing():
    game = landed(minerals=100, **LIVING).fit(kind=Mode.AIR).queue(piloting=0).start("10 km north").do(hour.advance)
    assert game.rolled == ["hourly"] and game.trip.ending == "arrived"


def test_stealth_is_rolled_whether_or_not_anything_is_there():
    assert landed(**LIVING).queue(hourly=95).start("9Nx0E").do(hour.advance).rolled == ["hourly", "stealth"]


def test_a_critical_failure_overrides_stealth_once():
    game = skilled(landed(**LIVING), stealth=300).queue(piloting=0).start("9Nx0E")
    assert "Spinning Crab" in game.do(hour.advance).said
    assert "Spinning Crab" not in game.do(finds.leave).do(hour.advance).said


def test_a_trip_that_has_met_something_is_owed_nothing_at_its_end():
    game = landed(**LIVING).queue(piloting=0, hourly=[10, 95]).start("100 km north").do(hour.advance).do(finds.leave)
    assert game.do(hour.advance).trip.ending == "arrived" and not game.secret.encounter_owed


def test_the_gm_can_force_an_encounter_only_after_a_failure():
    with pytest.raises(Refusal, match="piloting check"):
        landed(**LIVING).start("9Nx0E").do(exploring.force_encounter)
    game = skilled(landed(**LIVING), stealth=300, vehicle_piloting=0).start("9Nx0E").do(exploring.force_encounter)
    assert not game.said and "Spinning Crab" in game.do(hour.advance).said


def botched(to="900 km north", **figures):
    return skilled(landed(**LIVING | figures), stealth=300, vehicle_piloting=0).queue(piloting=10).start(to, 60)


def voice_of(game, words):
    return next(note.voice for note in game.last.notes if words in note.text)


def test_no_encounter_is_forced_with_no_trip_or_on_a_lifeless_world():
    with pytest.raises(Refusal, match="piloting check"):
        landed().do(exploring.force_encounter)
    with pytest.raises(Refusal, match="lifeless"):
        botched(bio=0).do(exploring.force_encounter)


def test_a_trip_has_one_forced_encounter_and_only_the_gm_hears_that_it_was():
    game = botched().do(exploring.force_encounter)
    assert "will happen anyway" in game.whispered
    with pytest.raises(Refusal, match="already"):
        game.do(exploring.force_encounter)
    assert "Crab" not in game.queue(hourly=95).do(hour.advance).said and "avoided" not in game.whispered
    assert "is forced" in game.do(hour.advance).whispered and "forced" not in game.said
    with pytest.raises(Refusal, match="already"):
        game.do(exploring.force_encounter)


@pytest.mark.parametrize(("minutes", "is_met"), [(60, True), (61, False)])
def test_an_owed_encounter_comes_in_the_last_hour_at_the_latest(minutes, is_met):
    game = botched().do(exploring.force_encounter).set(minutes_left=minutes).queue(hourly=95).do(hour.advance)
    assert ("Crab" in game.said) == is_met


@pytest.mark.parametrize(
    ("hourly", "stealth", "outcome"), [(20, 50, "met"), (20, 51, "avoided"), (29, 0, "met"), (30, 0, "")]
)
def test_a_roll_under_the_bio_rating_is_met_unless_stealth_beats_their_sum(hourly, stealth, outcome):
    game = landed(**LIVING | {"bio": 30}).start("9Nx0E").queue(hourly=hourly, stealth=stealth).do(hour.advance)
    assert ("Crab" in game.said) == (outcome == "met")
    assert ("check avoided" in game.whispered) == (outcome == "avoided") and "avoided" not in game.said


def test_a_party_that_does_not_hide_makes_no_stealth_check():
    game = skilled(landed(**LIVING), stealth=300).start("9Nx0E").do(hour.advance, stealth=False)
    assert "stealth" not in game.rolled and "Crab" in game.said


@pytest.mark.parametrize(("hourly", "finds_made"), [(29, [FindKind.MINERALS]), (30, [])])
def test_a_roll_under_the_mineral_rating_finds_a_deposit(hourly, finds_made):
    game = landed(minerals=30).start("9Nx0E").queue(hourly=hourly).do(hour.advance)
    assert game.marks[-1].finds == finds_made


def test_geology_adds_to_a_deposit_and_one_of_no_size_is_only_a_trace():
    game = landed(minerals=100, lithosphere="Gold").start("9Nx0E").queue(deposit=[0, 0])
    assert has_line(game.do(hour.advance).said, "trace", "Gold") and not game.public.choices
    assert has_line(skilled(game, geology=10).do(hour.advance).said, "1.0 m³ of Gold", "380 MU")


@pytest.mark.parametrize(
    ("archaeology", "words", "choices"),
    [(75, ["no artifact"], []), (76, ["A Mulligan", "0.1 m³", "1 MU"], ["find"])],
)
def test_a_ruin_has_a_curio_for_a_good_archaeologist(archaeology, words, choices):
    game = landed(**LIVING).start("9Nx0E").queue(lifeform=0, ruin=1, archaeology=archaeology, curio=0).do(hour.advance)
    assert has_line(game.said, "ruin", *words) and waiting_for(game) == choices


def test_a_find_that_is_passed_by_is_colour_and_one_that_is_asked_about_is_news():
    game = landed(**LIVING).start("9Nx0E").do(hour.advance)
    assert voice_of(game, "Crab") is Voice.EVENT
    game.do(runs.set_orders, {"lifeforms": Order.LEAVE}).do(hour.advance)
    assert voice_of(game, "each)") is Voice.COLOUR
    game.do(runs.set_orders, {"lifeforms": Order.ASK}).fit(stunner=False).do(hour.advance)
    assert voice_of(game, "each)") is voice_of(game, "no stunner") is Voice.COLOUR


def test_harmless_creatures_never_go_for_walkers():
    game = landed(bio=90, lifeforms="Hill Rat").settings(fights=Fights.QUICK).start("9 km north", on_foot=True)
    assert "Hill Rat" in game.do(hour.advance).said and "temper" not in game.rolled
