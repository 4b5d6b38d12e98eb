import pytest

from rules.campaign.jumps import starfalls
from rules.campaign.navigation import cruises
from rules.core import Refusal
from rules.systems.spike.drill import Style
from tests.support.expedition import ANA, GM
from tests.support.situations import in_orbit, ready_to_jump


def test_only_a_gm_shortens_a_cruise():
    with pytest.raises(Refusal, match="30 AU away"):
        ready_to_jump().set(au=30).do(cruises.cruise, None, 0.1, by=ANA)
    assert "Declared by Ana: 30 AU" in ready_to_jump().set(au=30).do(cruises.cruise, None, 30, by=ANA).said
    assert "0.1 AU" in ready_to_jump().set(au=30).do(cruises.cruise, None, 0.1, by=GM).said


def test_a_cruise_stays_in_one_hex_of_one_sector():
    game = in_orbit().world("Moon", hex="0505").world("Twin", hex="0505")
    game.atlas.worlds[5].chart.sector = "Elsewhere"
    for name in ("Far", "Twin"):
        with pytest.raises(Refusal, match="another system"):
            game.do(cruises.cruise, name, 2)
    with pytest.raises(Refusal, match="No map puts"):
        game.do(cruises.cruise, "Off the map", 2, by=ANA)
    assert game.queue(navigate=20).do(cruises.cruise, "Moon", 2).public.world.name == "Moon"


def test_complexity_adds_to_a_cruises_dc():
    assert "DC 28" in in_orbit().set(au=20).do(cruises.cruise, complexity=6).said


def test_a_written_cruise_needs_a_check_only_with_a_hazard_or_trim():
    game = in_orbit(swn_navigation=1).settings(drill=Style.WRITTEN).set(au=6)
    assert game.do(cruises.cruise).rolled == []
    assert "7+" in game.set(au=6).do(cruises.cruise, trim=1).said


def test_a_disabled_small_craft_cannot_jump_and_written_cruises_refuse_d20_options():
    with pytest.raises(Refusal, match="cannot fly"):
        in_orbit().set(damage="drive", hits=1).do(starfalls.starfall, "Far")
    with pytest.raises(Refusal, match="no Navigate check"):
        in_orbit().settings(drill=Style.WRITTEN).set(au=5).do(cruises.cruise, complexity=6)
