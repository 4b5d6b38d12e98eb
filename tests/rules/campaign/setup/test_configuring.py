import pytest

from rules.campaign.book import Preset
from rules.campaign.setup import configuring, refitting
from rules.campaign.setup.state import Advance, Fights, Settings
from rules.campaign.transit.state import Auto
from rules.core import Refusal
from tests.support.expedition import Expedition, landed, spacefarers


def test_so_is_one_of_a_currency():
    assert [Settings(currency="credits").money(n) for n in (1, -1, 0, 2)] == [
        "1 credit",
        "−1 credit",
        "0 credits",
        "2 credits",
    ]
    assert Settings().money(1) == "1 MU"


def test_a_change_of_settings_is_told_to_the_table():
    assert "fuel tank: 6" in spacefarers().do(refitting.set_ship, {"fuel_tank": 6}).said


def test_credits_and_signs_go_before_the_amount():
    assert [Settings(currency=unit).money(-1200) for unit in ("Cr", "$", "MU")] == ["−Cr1,200", "−$1,200", "−1,200 MU"]


def test_changes_are_spelled_in_plain_words():
    game = Expedition(example=False)
    game.do(configuring.announce, "It", {"m_drive": 2, "hover": True, "lifter": False, "top": 4.0, "a": Fights.GM})
    assert game.said == "It · M-drive: 2, hover: yes, lifter: no, top: 4, a: gm."
    with pytest.raises(Refusal, match="at least one option"):
        game.do(configuring.announce, "It", {})


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("deadline", 1.5, "choices wait 1 h 30 min"),
        ("deadline", 0, "choices have no deadline"),
        ("pace", 3, "players may advance 3 transit hours a day"),
        ("pace", 0, "no cap on the pace"),
        ("fights", Fights.GM, "fights wait for the GM"),
        ("drill_days", 9, "drill days: 9"),
    ],
)
def test_a_setting_is_told_by_what_it_means(name, value, words):
    game = Expedition(example=False).settings(**{name: value})
    assert getattr(game.public.settings, name) == value
    assert game.said == f"Campaign settings · {words}."


def test_a_campaigns_name_and_currency_are_cleaned_and_a_long_currency_is_cut_short():
    game = Expedition(example=False).settings(name=" The  Heron ", currency=" gold ")
    assert (game.public.name, game.public.settings.currency) == ("The Heron", "gold")
    assert len(game.settings(currency="c" * 30).public.settings.currency) == 20
    with pytest.raises(Refusal, match="at least one setting"):
        game.settings()


def test_the_objective_stands_until_it_is_cleared():
    game = Expedition(example=False).settings(objective=" Find  it")
    assert game.said == "Objective: Find it"
    assert game.settings(game=Preset.D20).public.objective == "Find it"
    assert game.settings(objective=" None ").public.objective == ""
    assert game.said == "Objective: none, for now."


@pytest.mark.parametrize(
    ("advance", "by_gm", "stops"), [(Advance.GM, False, True), (Advance.GM, True, False), (Advance.CREW, False, False)]
)
def test_keeping_the_clock_for_the_gm_stops_a_transit_that_a_player_set_running(advance, by_gm, stops):
    game = landed().start("900 km north")
    game.public.auto = Auto(60, 1, by_gm)
    game.settings(advance=advance)
    assert (game.public.auto is None) == ("no longer advances by itself" in game.said) == stops


def test_a_hold_is_turned_on_and_off_and_a_new_reason_keeps_it_on():
    game = Expedition(example=False).do(configuring.pause, None, "")
    assert game.public.pause_reason == "" and "Play is on hold." in game.said and "Deadlines stop" in game.said
    assert game.do(configuring.pause, None, " Away ").public.pause_reason == "Away"
    assert "Play is on hold: Away" in game.said
    assert len(game.do(configuring.pause, True, "x" * 300).public.pause_reason) == 200
    assert game.do(configuring.pause, None, "").public.pause_reason is None and "hold is lifted" in game.said
    with pytest.raises(Refusal, match="not on hold"):
        game.do(configuring.pause, False, "")
