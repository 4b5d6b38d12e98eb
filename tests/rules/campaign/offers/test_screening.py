"""A board's budget of work."""

import pytest

from rules.campaign.offers import screening, sources
from rules.campaign.offers.screening import Screening
from rules.campaign.offers.sources import Candidate
from rules.campaign.offers.state import Budget, OverBudget
from rules.campaign.setup import world_editing
from rules.campaign.setup.state import Jobs
from rules.campaign.transit import waiting
from rules.core import DAY
from tests.support.expedition import ANA, mentions
from tests.support.frontier import at_port, errand, posted, with_offers

TOO_LONG = "was not offered, because fitting it to the map took too long"


def with_sites(title, count, km, *options):
    sites = "".join(f"## Site: {title} {number}\nkm: {km}\nhidden: yes\n" for number in range(count))
    return errand(title, *options).replace("## offer", f"{sites}## offer")


def wordy(title, lines, *options, to=None):
    return errand(title, *options, to=to) + "\n" * lines + "Done."


def mapped(*texts, uwp="A863666-9"):
    game = with_offers(*texts).settings(maps=True).world("Isle", hex="0201", uwp=uwp, surface="rock")
    return game.queue(signal=6).do(world_editing.go_to_world, "Isle")


def next_board(game):
    return posted(game.do(waiting.wait, 14 * DAY))


def test_work_that_is_refused_costs_nothing():
    budget = Budget(10)
    budget.spend(6)
    with pytest.raises(OverBudget):
        budget.spend(5)
    budget.spend(4)
    assert budget.left == 0


def test_an_offer_with_as_many_sites_as_a_world_holds_is_still_posted_and_can_be_picked():
    game = mapped(with_sites("Large", 50, "20-60")).set(ship_at="Starport")
    assert len(game.press("Large").secret.dossier.sites) == 50


def test_one_that_is_too_much_work_alone_is_passed_over_and_the_gm_is_told_once():
    game = mapped(with_sites("Vast", 40, "3000-4000")).settings(jobs=Jobs.ALL).set(ship_at="Starport")
    assert len(posted(game)) == 3 and "Vast" not in posted(game)
    assert f"Vast {TOO_LONG}" in game.whispered and "Vast" not in game.said
    for _ in range(2):
        game.do(waiting.wait, 14 * DAY, by=ANA)
    assert [TOO_LONG in memo for memo in game.secret.memos] == [True]


def test_a_pick_has_a_budget_too():
    game = mapped(with_sites("Vast", 1, "20")).set(ship_at="Starport")
    (adventure,) = game.script.plots.values()
    object.__setattr__(adventure, "text", with_sites("Vast", 50, "3000-4000"))
    assert "already taken" in game.press("Vast").said


@pytest.mark.parametrize(
    "text",
    [
        wordy("Big", 2500),
        errand("Big").replace("## offer", "".join(f"## World: W{n}\n" for n in range(11)) + "## offer"),
        errand("Big")
        + "".join(f"## s{n}\nto: Starport on W{n}\n" for n in range(6))
        + "".join(f"## World: W{n}\n" for n in range(6)),
    ],
    ids=["lines", "worlds", "voyages"],
)
def test_reading_and_casting_are_work_too(text):
    assert TOO_LONG in at_port(text).whispered


def test_only_so_much_text_is_read_for_one_board():
    game = at_port(*(errand(title) + f"<!-- {'x' * 80_000} -->" for title in "ABCD"))
    assert len(posted(game)) == 2 and TOO_LONG not in game.whispered


@pytest.mark.parametrize("to", [None, "hexes: 1"])
@pytest.mark.parametrize("throw", range(3))
def test_one_that_fits_is_not_starved_by_those_that_do_not(throw, to):
    unfit = [wordy(f"Unfit {number}", 1200, "port: E") for number in range(6)]
    game = with_offers(*unfit, wordy("Fit", 1200, to=to)).queue(board=throw).set(ship_at="0Nx0E")
    assert "Fit" in posted(game) + [title for _ in range(6) for title in next_board(game)]


def test_nor_is_a_signal():
    unfit = [wordy(f"Unfit {number}", 1600, "offer: orbit", "port: E") for number in range(4)]
    game = with_offers(*unfit, wordy("Fit", 1600, "offer: orbit"), ports="AXXX")
    heard = ""
    for _ in range(5):
        game.public.offers.scanned.clear()
        heard += game.do(world_editing.go_to_world, "Brill").whispered
    assert mentions(heard, "signal…Fit")


def test_one_that_does_not_fit_keeps_its_turn_while_there_is_work_to_spare():
    turns = []
    game = at_port(errand("Unfit", "port: E"), errand())
    game.do(lambda play: turns.append(sources.queue_position(play, "Unfit")))
    assert turns == [0]


def screened(game, *candidates):
    """The titles that fit, and those that have lost their turn."""
    found = []

    def screen(play):
        screening = Screening(play, candidates)
        found.append([fit.prepared.title for fit in screening.fits(candidates)])
        screening.finish()
        found.append([each.title for each in candidates if sources.queue_position(play, each.title)])

    game.do(screen)
    return found


def test_one_that_is_cut_short_by_the_work_of_others_keeps_its_turn():
    unfit, cut_short = (Candidate(title, wordy(title, 1600, "port: E" * (title == "A")), False) for title in "AB")
    game = with_offers()
    assert screened(game, unfit, cut_short) == [[], ["A"]] and TOO_LONG not in game.whispered


def test_the_library_has_a_budget_of_its_own_and_goes_on_with_what_costs_nothing():
    vast = Candidate("Vast", with_sites("Vast", 45, "20-60"), True)
    game = mapped()
    assert screened(game, vast, Candidate("Errand", errand(), True)) == [["Errand"], ["Vast"]]
    assert TOO_LONG not in game.whispered


def test_a_trial_stops_at_the_first_site_that_cannot_be_placed():
    text = with_sites("Vast", 40, "3000-4000").replace("## Site", "## World: Far\nhexes: 19\n## Site", 1)
    game = mapped(text).set(ship_at="Starport")
    assert not posted(game) and TOO_LONG not in game.whispered


def test_a_search_that_finds_no_way_is_work():
    away = Candidate("Away", errand("Away", to="hexes: 3"), True)
    with pytest.raises(OverBudget):
        with_offers(ports="A  C").do(screening.try_offer, away, Budget(0))
