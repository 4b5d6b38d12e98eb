import pytest

from rules.campaign import buttons
from rules.campaign.cargo import manifest
from rules.campaign.encounters import meetings
from rules.campaign.party import vehicles
from rules.campaign.scenes import rulings
from rules.campaign.transit import hour
from rules.core import Refusal, Voice
from tests.support.expedition import ANA, BO, GM, Expedition, labels, landed
from tests.support.situations import LIVING, has_line, over_kettle, told, waiting_for


def meeting(uwp):
    game = landed(bio=100, uwp=uwp).seat(BO, anthropology=30, vehicle_technology=60).start("900 km north", 60)
    return game.queue(hourly=10, stealth=0, lifeform=0, ruin=2, encounter=[3, 3], encounter_number=[1, 2, 4]).do(
        hour.advance
    )


@pytest.mark.parametrize(
    ("uwp", "roll", "passing"), [("A600000-3", "anthropology", 46), ("A600000-4", "vehicle_technology", 16)]
)
def test_sizing_up_is_one_check_by_the_worlds_tech_level(uwp, roll, passing):
    """33 is 3D of Imperial Marines, with guns, armor and a vehicle, two tech levels up."""
    assert "7" not in meeting(uwp).queue(**{roll: passing - 1}).press("Size them up", by=ANA).said.split("\n")[-1]
    assert f"'s {roll.replace('_', ' ').title()})" in labels(meeting(uwp))
    game = meeting(uwp).queue(**{roll: passing}).press("Size them up", by=ANA)
    assert has_line(game.said, "7 strangers", "guns", "armor", "vehicle", f"level {int(uwp[-1]) + 2}")
    assert "Marines" not in game.said and labels(game) == "Steer clear | Something else…"
    assert "750 to 1,250" in buttons.agenda(game.state)[-1]


@pytest.mark.parametrize(
    "begin", [lambda game: game.press("Reveal"), lambda game: game.do(rulings.submit_form, "Two gunboats.")]
)
def test_once_the_gm_has_spoken_only_the_gm_ends_a_meeting(begin):
    game = meeting("A600000-9")
    assert game.public.choices[0].default
    begin(game)
    assert "Steer clear" not in [offer.label for offer in game.offers(ANA)] and not game.public.choices[0].default
    left = game.trip.minutes_left
    game.press("End it with debris", "Hull plate", "4,5", "300", by=GM).press("Mine Hull plate", by=ANA)
    assert (
        game.trip.minutes_left == left + 9
        and manifest.lot_value(game.public, game.tables, game.vehicle.cargo[0]) == 1350
    )


def test_an_unwanted_encounter_can_be_dismissed():
    game = landed().do(meetings.roll_on_table).press("Dismiss")
    assert not game.said and not buttons.agenda(game.state) and "Reveal" not in labels(game, GM)


def test_sentients_hold_the_trip_until_the_crew_steers_clear():
    game = landed(**LIVING).queue(lifeform=0, ruin=2).start("9Nx0E").do(hour.advance)
    assert "Reveal" in [offer.label for offer in game.offers()]
    with pytest.raises(Refusal):
        game.do(hour.advance, by=ANA)
    assert not game.press("Steer clear", by=ANA).public.choices


def test_an_encounter_spells_everything_out_and_reveals_only_appearances():
    game = over_kettle().queue(encounter=[3, 3], encounter_number=[1, 2, 3], reaction=[1, 2]).do(meetings.roll_on_table)
    for expected in (
        "6 Imperial Marines",
        "skilled leader",
        "guns",
        "armor",
        "a vehicle",
        "tech level 10",
        "attacks on 5+",
    ):
        assert expected in game.whispered
    assert not game.said
    game.queue(encounter=[5, 2], encounter_number=3).do(meetings.roll_on_table).press("Reveal")
    assert "3" in game.said and "Fugitives" not in game.said


def met(uwp="A600000-9"):
    return landed(uwp=uwp).queue(encounter=[3, 3], encounter_number=[1, 2, 4]).do(meetings.open_meeting)


def reveals(game):
    return [line for line in buttons.agenda(game.state) if "would tell" in line]


@pytest.mark.parametrize(("uwp", "who"), [("A600000-3", "on foot"), ("A600000-4", "vehicles")])
def test_a_meeting_opens_with_only_how_the_strangers_travel(uwp, who):
    game = met(uwp)
    assert who in game.said and len(game.last.notes) == 1 and "7" not in game.said
    assert "7 in all" in reveals(game)[0]


def test_an_unknown_encounter_table_is_refused_with_those_that_there_are():
    with pytest.raises(Refusal, match=r"Bazaar.*corridor"):
        landed().do(meetings.roll_on_table, "Bazaar")


def test_an_encounter_can_be_rolled_before_there_is_a_world():
    game = Expedition(example=False).do(meetings.roll_on_table)
    assert str(game.secret.encounter) in game.whispered and game.secret.encounter.tech_level is None


def test_an_encounter_is_revealed_once_in_the_gms_own_words():
    game = landed().do(meetings.roll_on_table)
    assert "Roll who" not in labels(game, GM) and buttons.agenda(game.state) == reveals(game)
    with pytest.raises(Refusal, match="Write"):
        game.press("Edit the line", " ")
    game.press("Edit the line", "Two monks.")
    assert [note.voice for note in game.last.notes] == [Voice.TITLE, Voice.STORY]
    assert told(game) == ["Two monks."] and not reveals(game)


def test_dismissing_an_encounter_is_confirmed_to_the_gm():
    assert "is dismissed" in landed().do(meetings.roll_on_table).press("Dismiss").whispered


def test_strangers_are_revealed_once_for_each_time_that_they_are_rolled():
    game = met().press("Reveal")
    assert "7 in all" in game.said and not reveals(game)
    game.queue(encounter=[3, 3], encounter_number=[1, 1, 1]).press("Roll who they are again")
    assert "3 in all" in reveals(game)[0] and not game.said and game.secret.encounter is None
    assert reveals(game.press("Reveal").press("The meeting is over").do(meetings.open_meeting))


def test_the_gms_agenda_says_whether_the_crew_can_still_steer_clear():
    game = met()
    assert has_line(buttons.agenda(game.state)[0], "meeting", "steers clear")
    line = buttons.agenda(game.press("Reveal").state)[0]
    assert "meeting" in line and "steers clear" not in line


def test_the_strength_band_is_never_below_nothing_and_walkers_have_none():
    assert "index of 0 to 350" in buttons.agenda(met().fit(strength_index=100).state)[-1]
    assert "strength" not in buttons.agenda(landed().do(vehicles.walk).do(meetings.open_meeting).state)[-1]


def test_a_failed_sizing_up_is_told():
    assert "Ana cannot make out" in met().press("Size them up", by=ANA).said


def test_strangers_that_a_stored_meeting_lacks_are_rolled_when_they_are_sized_up():
    game = met()
    game.secret.strangers = None
    game.queue(vehicle_technology=99, encounter=[3, 3], encounter_number=[1, 1, 1]).press("Size them up")
    assert has_line(game.said, "Ana", " 3 strangers") and game.secret.strangers.number == 3


@pytest.mark.parametrize(
    ("end", "words"),
    [
        (lambda game: game.press("Steer clear", by=ANA), ["steers clear"]),
        (lambda game: game.press("The meeting is over"), ["moves on"]),
        (lambda game: game.press("debris", "Scrap", "0.1", "30"), ["0.1 m³ of Scrap", " 3 MU"]),
        (lambda game: game.do(buttons.apply_defaults, game.public.choices, "Late."), ["pass by"]),
    ],
)
def test_each_end_to_a_meeting_is_told_and_forgets_the_strangers(end, words):
    game = end(met())
    assert has_line(game.said, *words) and game.secret.strangers is None and "meeting" not in waiting_for(game)


def test_debris_has_to_have_a_size():
    with pytest.raises(Refusal, match=r"from 0\.1 to 100,000 m³"):
        met().press("debris", "Scrap", "0", "30")
