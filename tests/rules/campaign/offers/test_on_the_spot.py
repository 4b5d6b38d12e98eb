"""Ruins and meetings that are played as adventures."""

import pytest

from rules.campaign import buttons
from rules.campaign.adventures import filters
from rules.campaign.adventures.parsing import InvalidAdventure
from rules.campaign.encounters import finds
from rules.campaign.scenes.definition import JobTerms
from rules.campaign.scenes.state import Job
from rules.campaign.setup.state import Jobs
from rules.campaign.transit import hour, runs, trips
from rules.core import Refusal
from rules.systems.starflight.grid import distance_km
from rules.systems.starflight.terms import Mode
from rules.systems.traveller.encounters import Strangers
from tests.support.expedition import ANA, labels, landed
from tests.support.situations import has_line, told, waiting_for

RUIN = "# Stair\noffer: ruin\n## top\nSteps go down.\n- Go down -> foot\n- Stay up\n## foot\npay: 5\n\nCoins."


def meeting(title, reaction):
    return f"# {title}\noffer: meeting\nreaction: {reaction}\n## a\nIt is {{Them}}.\n- Wave -> b\n- Go\n## b\nBye."


def travelling(*texts, jobs=Jobs.OWN):
    game = landed(bio=100).settings(jobs=jobs).do(runs.set_orders, {"stealth": False})
    for text in texts:
        game.adventure(text)
    return game.queue(terrain=1).start("9Nx0E", 60)


def at_ruin(game, archaeology=0, move=hour.advance):
    return game.queue(lifeform=0, ruin=1, archaeology=archaeology, curio=0).do(move)


def met(game, reaction=(3, 4), encounter=(2, 3)):
    return game.queue(lifeform=0, ruin=2, encounter=encounter, reaction=reaction).do(hour.advance)


def test_a_ruin_is_played_after_the_books_throws_and_names_its_site():
    game = at_ruin(travelling(RUIN), archaeology=99)
    assert has_line(
        game.said.replace("\n", " "), "Hour 1", "A Mulligan", "Steps go down.", "Discovery: Stair, at 0.3Nx0E"
    )
    assert game.rolled.index("curio") < game.rolled.index("board") and waiting_for(game) == ["find", "dilemma"]
    assert "Stair\n" not in game.said, "the card keeps the hour's title"


def test_a_ruin_ends_a_run_and_comes_round_again_with_every_answer():
    game = at_ruin(travelling(RUIN), move=runs.run)
    assert game.trip.hour == 1
    at_ruin(game.press("Go down"), move=runs.run).press("Go down")
    assert game.public.purse == 10 and [site.name for site in game.public.world.sites] == ["Stair", "Stair 2"]


def test_the_library_puts_no_ruin_twice_on_one_world():
    game = travelling(jobs=Jobs.ALL)
    names = []
    for _ in range(10):
        names.append(at_ruin(game).discoveries[-1].name)
        game.do(buttons.apply_defaults, game.public.choices, "Late")
        if game.public.choices:
            game.do(finds.leave)
    assert not [name for name in names if name[-1].isdigit() and "Ruin" not in name] and "Day" in names[-1]


def test_with_jobs_off_a_ruin_is_only_recorded_and_strangers_cannot_be_hailed():
    game = at_ruin(travelling(RUIN, meeting("Any", "2-12"), jobs=Jobs.OFF))
    assert not told(game) and "board" not in game.rolled and game.discoveries[0].name == "Day 1 Ruin"
    assert "Hail" not in labels(met(game)) and not buttons.needs_no_gm(game.public, game.public.choices[0])


@pytest.mark.parametrize(
    ("dice", "title"), [((1, 1), "Foes"), ((2, 3), "Foes"), ((3, 3), "Wary"), ((4, 5), "Wary"), ((5, 5), "Pals")]
)
def test_hailing_plays_the_meeting_that_suits_the_secret_reaction(dice, title):
    game = met(travelling(meeting("Foes", "hostile"), meeting("Wary", "6-9"), meeting("Pals", "Friendly")), dice)
    assert game.main.name == "Hail them" and buttons.needs_no_gm(game.public, game.public.choices[0])
    game.press_main()
    assert title in game.said.splitlines() and told(game) == ["It is a police patrol."]
    assert waiting_for(game) == ["dilemma"] and game.secret.strangers is None


def test_a_meeting_comes_round_again_with_the_new_group_as_it_looks():
    game = met(travelling(meeting("Any", "2+"))).press("Hail", by=ANA).press("Wave")
    assert told(met(game, encounter=(6, 3)).press("Hail")) == ["It is rough-looking locals."]
    assert "Wave" in labels(game) and "Press Gang" not in game.said


def test_if_no_meeting_fits_the_crew_sees_who_is_there_and_the_gm_can_still_play_it():
    game = met(travelling(meeting("Foes", "hostile"))).press("Hail", by=ANA)
    assert "a police patrol" in game.said and waiting_for(game) == ["meeting"]
    assert "Hail" not in labels(game) and game.main.name == "Steer clear"


def test_a_meeting_that_the_gm_has_begun_cannot_be_hailed():
    game = met(travelling(meeting("Any", "2-12"))).press("Reveal")
    assert "Hail" not in labels(game) and not buttons.needs_no_gm(game.public, game.public.choices[0])


def test_the_group_has_a_capital_only_where_it_begins_a_sentence():
    text = '# Any\noffer: meeting\n## a\n{Them} waits. "Halt." {Them} has guns, says {them}.'
    expected = 'A police patrol waits. "Halt." A police patrol has guns, says a police patrol.'
    assert told(met(travelling(text)).press("Hail")) == [expected]


def test_one_that_gives_a_job_is_passed_over_while_the_crew_has_no_room_for_it():
    text = "# Plea\noffer: meeting\n## Site: Camp\nkm: 10\n## a\njob: start\nto: Camp\n## b\nat: Camp\njob: done"
    free = met(travelling(text).do(hour.advance, by=ANA).do(finds.leave)).press("Hail")
    assert distance_km(free.party.at, free.public.world.places["Camp"], 1) == pytest.approx(10, abs=0.1)
    busy = met(travelling(text))
    busy.public.jobs = [Job(number, JobTerms("Other"), 0) for number in (7, 8, 9)]
    assert waiting_for(busy.press("Hail")) == ["meeting"] and not busy.secret.story.put_off


def test_the_library_plays_nothing_at_sea():
    game = landed(bio=100).settings(jobs=Jobs.ALL).do(runs.set_orders, {"stealth": False}).fit(kind=Mode.SEA)
    assert not told(at_ruin(game.start("9Nx0E", 60))) and game.discoveries


def test_a_result_that_is_a_sentence_is_only_strangers():
    assert Strangers("A storm blows up.", 1, is_counted=False).appearance == "strangers"
    assert Strangers("Nothing", 1, is_counted=False).appearance == "strangers"
    assert Strangers("They ride by.", 3).appearance == "strangers"


@pytest.mark.parametrize(
    ("text", "throws"),
    [("neutral", {6, 7, 8, 9}), ("Hostile or 12", {2, 3, 4, 5, 12}), ("unreceptive, 10+,", {6, 10, 11, 12})],
)
def test_a_reaction_is_a_mood_a_word_of_the_table_or_a_range(text, throws):
    assert filters.parse_reactions(text) == throws


@pytest.mark.parametrize(
    ("text", "mistake"),
    [
        (meeting("A", "cross"), "Line 3: “cross” is not a reaction"),
        (meeting("A", "13"), "Line 3: .*12"),
        ("# A\noffer: ruin\nreaction: hostile\n## a\nA.", "Line 3: .*`offer: meeting`"),
        ("# A\noffer: ruin\n## a\nIt is {Them}.", "Line 4: .*not a placeholder"),
    ],
)
def test_mistakes_are_refused_by_line(text, mistake):
    with pytest.raises(InvalidAdventure, match=mistake):
        landed().adventure(text)


def test_a_meeting_that_comes_round_again_has_a_new_site_near_the_party():
    text = "# Plea\noffer: meeting\n## Site: Camp\nkm: 10\nhidden: yes\n"
    text += "## a\njob: start\nto: Camp\n## b\nat: Camp\njob: done"
    game = met(travelling(text)).press("Hail").do(trips.stop).set(party_at="Camp").start("0.1Nx0E", 60)
    game.public.jobs.clear()
    met(game.do(trips.stop).set(party_at="5Nx0E").queue(terrain=1).start("9Nx0E", 60)).press("Hail")
    assert game.public.destination.site == "Camp 2"
    assert distance_km(game.party.at, game.public.world.places["Camp 2"], 1) == pytest.approx(10, abs=1)


def test_a_list_of_no_reactions_is_refused():
    with pytest.raises(Refusal, match="not a reaction"):
        filters.parse_reactions(",")
