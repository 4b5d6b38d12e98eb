from dataclasses import replace

import pytest

from rules.campaign import Emphasis, book, buttons
from rules.campaign.cargo import purse
from rules.campaign.crew import roster
from rules.campaign.party import vehicles
from rules.campaign.setup import configuring
from rules.campaign.setup.state import Advance, Jobs, Jumps, Preset
from rules.campaign.undo import changes_setup, with_setup
from rules.core import DAY, NotNow, Refusal, unmarked
from rules.systems.starflight.terms import Mode
from tests.support.expedition import ANA, BO, Expedition
from tests.support.frontier import at_port, errand, with_house_figures, with_table
from tests.support.situations import has_line


def rich(ports="ACCC", **ship):
    return at_port(ports=ports, **ship).do(purse.adjust, 2_000_000, "")


def lines(game):
    return {offer.label.partition(" (")[0]: offer for offer in game.offers(ANA) if offer.menu == "Outfit"}


def buy(game, name):
    return game.do(buttons.press, lines(game)[name].key, by=ANA)


def skill(name):
    return lambda game: game.public.crew.members[0].skills[name]


@pytest.mark.parametrize(
    ("name", "detail", "figure", "value"),
    [
        ("Tuned engine", ["6 → 9", "1,500 km", "1,000 km"], lambda game: game.vehicle.engine_class, 9),
        (
            "Armour plate",
            ["hit points", "1,000 → 1,500"],
            lambda game: (game.vehicle.hit_points, game.vehicle.max_hit_points),
            (1500, 1500),
        ),
        ("Cargo rack", ["hold", "50 → 75 m³"], lambda game: game.vehicle.hold_tenths, 750),
        ("Cold locker", ["carcasses"], lambda game: repr(game.vehicle.refrigeration), "True"),
        ("Hover kit", ["water", "snow"], lambda game: repr(game.vehicle.hover), "True"),
        ("Second thruster", ["M-drive 1 → 2", "+1"], lambda game: game.ship.m_drive, 2),
        ("Saddle tanks", ["4 → 6 loads"], lambda game: game.ship.fuel_tank, 6),
        ("Courier drive", ["2 → 3", "3 hexes", "safer"], lambda game: game.ship.spike_drive, 3),
        ("Flight school", ["Ana", "Pilot 2 → 3"], skill("pilot"), 3),
        ("Driving course", ["Ana", "Vehicle Piloting 0 → 15"], skill("vehicle_piloting"), 15),
    ],
)
def test_a_row_costs_money_and_days_raises_one_figure_and_is_taken_back_with_play(name, detail, figure, value):
    game = rich()
    before = game.state
    row = book.OUTFITTING.index[name,]
    assert has_line(unmarked(lines(game)[name].detail), *detail)
    assert buy(game, name).said.startswith(f"{name}\n") and has_line(game.said, f"{row.price:,} MU", *detail)
    assert figure(game) == value
    assert (game.public.purse, game.public.clock) == (before.public.purse - row.price, row.days * DAY)
    assert with_setup(before, game.state) == before and not changes_setup(before, game.state)
    assert with_setup(game.state, before) == game.state


def test_it_is_cheapest_first_with_only_the_next_row_for_each_figure():
    game = rich()
    prices = [book.OUTFITTING.index[name,].price for name in lines(game)]
    assert (
        prices == sorted(prices)
        and "Survey engine" not in lines(game)
        and not any("Twin-coil" in name for name in lines(game))
    )
    assert lines(buy(game, "Tuned engine"))["Survey engine"].label == "Survey engine (45,000 MU, 4 d)"
    assert not {"Tuned engine", "Survey engine"} & lines(buy(game, "Survey engine")).keys()
    assert lines(game.fit(engine_class=8))["Tuned engine"].detail.startswith("Engine class 8 → 9")


def test_undo_takes_back_several_in_turn_and_keeps_those_that_came_before():
    game = buy(rich(), "Cargo rack")
    earlier = game.state
    for name in ("Cargo rack", "Flight school", "Flight school"):
        buy(game, name)
    assert with_setup(earlier, game.state) == earlier


def test_undo_leaves_a_figure_that_has_been_set_since():
    game = rich()
    before = game.state
    buy(buy(game, "Courier drive"), "Flight school").do(configuring.set_ship, {"spike_drive": 2})
    undone = with_setup(before, game.do(roster.update, "Ana", None, None, {"pilot": 5}).state)
    assert (undone.public.ship.spike_drive, undone.public.crew.members[0].skills["pilot"]) == (2, 5)


def test_a_course_goes_to_whoever_would_roll_that_skill():
    game = rich().seat(BO, biology=70)
    assert has_line(unmarked(lines(game)["Field biology course"].detail), "Bo", "Biology 70 → 75")
    assert [each.skills.get("biology") for each in buy(game, "Field biology course").public.crew.members] == [None, 75]


def test_what_cannot_be_afforded_is_shown_and_refused():
    game = at_port()
    assert has_line(lines(game)["Cargo rack"].label, "18,000 MU", "24 h", "too dear for the crew")
    with pytest.raises(NotNow, match=r"18,000 MU.*10,000 MU"):
        buy(game, "Cargo rack")
    assert buy(game.do(purse.adjust, 8000, ""), "Cargo rack").public.purse == 0


def test_a_line_warns_if_its_days_would_fail_a_job():
    game = (
        at_port(errand("Errand", "days: 2"))
        .do(purse.adjust, 50_000, "")
        .press("Errand")
        .press("Take it")
        .press("Later")
    )
    assert lines(game)["Tuned engine"].label == "Tuned engine (20,000 MU, 2 d)"
    assert has_line(lines(game)["Saddle tanks"].label, "late", "30,000 MU", "3 d")


@pytest.mark.parametrize(("days", "is_late"), [(7, False), (6.9, True)])
def test_it_counts_the_travel_that_is_still_to_do(days, is_late):
    """The engine takes 2 days, and the drill 5."""
    game = at_port(errand("Errand", f"days: {days}", to="hexes: 1")).do(purse.adjust, 50_000, "")
    assert ("late" in lines(game.press("Errand").press("Take it"))["Tuned engine"].label) == is_late


@pytest.mark.parametrize(("port", "is_sold"), [("A", True), ("B", True), ("C", False)])
def test_only_a_class_a_or_b_port_sells_it_and_only_to_a_crew_at_its_ship(port, is_sold):
    game = rich(f"{port}C")
    assert bool(lines(game)) == is_sold
    assert not lines(game.set(party_at="1Nx1E")) and not lines(game.set(ship_at="1Nx1E"))


def test_it_needs_a_game_or_jobs_and_keeps_out_of_the_way_of_a_crew_that_is_leaving():
    game = rich()
    assert lines(game)["Cargo rack"].emphasis is Emphasis.PLAIN
    assert lines(game.travel("Brill"))["Cargo rack"].emphasis is Emphasis.SECONDARY
    assert not lines(game.settings(jobs=Jobs.OFF)) and lines(game.settings(game=Preset.SWN))
    with pytest.raises(Refusal, match="clock"):
        buy(game.settings(advance=Advance.GM), "Cargo rack")


def test_nothing_is_sold_that_the_crew_has_no_use_for():
    assert not {"Cargo rack", "Hover kit"} & lines(rich().do(vehicles.walk)).keys()
    flier = lines(rich().fit(kind=Mode.AIR))
    assert "Cargo rack" in flier and "Hover kit" not in flier
    assert "Saddle tanks" not in lines(rich(fuel_tank=0)) and "Saddle tanks" in lines(rich(fuel_tank=1))
    assert "Navigator's school" in lines(rich())
    falling = lines(rich().settings(jumps=Jumps.STARFALL))
    assert "Navigator's school" not in falling and "Astrogation course" in falling
    assert has_line(falling["Courier drive"].detail, "2 → 3", "hit") and "hexes" not in falling["Courier drive"].detail
    crewless = rich().do(roster.remove, "Ana")
    assert [offer.label for offer in crewless.offers() if "school" in offer.label] == []


@pytest.mark.parametrize(
    ("raises", "detail"),
    [
        ("engine class", "6 → 100:"),
        ("hit points", "→ 1,000,000"),
        ("hold", "→ 100,000 m³"),
        ("m drive", "1 → 20:"),
        ("star drive", "2 → 20:"),
        ("tank", "4 → 1000 "),
        ("pilot", "2 → 20"),
        ("hover", "cross water"),
        ("refrigeration", "carcasses"),
    ],
)
def test_a_gms_table_cannot_raise_a_figure_past_what_it_can_be(raises, detail):
    row = {"refit": "Magic", "raises": raises, "adds": 10**6, "up_to": 10**6, "price": 1, "days": 1}
    game = with_table(rich(), book.OUTFITTING, [row])
    assert detail in lines(game)["Magic"].detail
    assert not lines(buy(game, "Magic")) and game.state.copy() == game.state


@pytest.mark.parametrize(("name", "drive"), [("Cargo rack", 2), ("Courier drive", 3)])
def test_a_later_game_refits_the_ship_unless_its_drive_or_tank_was_bought(name, drive):
    game = Expedition(example=False, game=Preset.D20).world().seat().set(ship_at="0Nx0E").do(purse.adjust, 10**6, "")
    game.public.ship = replace(game.ship, spike_drive=drive - 1)
    assert buy(game, name).settings(game=Preset.TRAVELLER).ship.spike_drive == drive


@pytest.mark.parametrize(
    ("hours", "money", "is_warned"), [(695, 8000, False), (696, 8099, True), (696, 8100, False), (720, 8000, False)]
)
def test_a_line_warns_if_upkeep_would_fall_due_in_its_days_and_overdraw_the_purse(hours, money, is_warned):
    game = at_port().set(clock_hours=hours).settings(upkeep=100).do(purse.adjust, money, "")
    assert ("upkeep" in lines(game)["Cargo rack"].label) == is_warned
    assert (buy(game, "Cargo rack").public.purse < 0) == is_warned


def test_upkeep_that_has_been_paid_or_never_falls_due_is_no_warning():
    game = at_port().set(clock_hours=696).settings(upkeep=100)
    assert [purse.upkeep_within(game.public, game.tables, days * DAY) for days in (1, 31)] == [100, 200]
    game.public.upkeeps_paid = 2
    assert purse.upkeep_within(game.public, game.tables, DAY) == 0
    game.public.upkeeps_paid = 0
    assert purse.upkeep_within(game.public, with_house_figures(game, upkeep_days=0).tables, DAY) == 0


def test_a_traveller_crew_is_sold_its_own_astrogation_and_no_other():
    sold = lines(rich().settings(game=Preset.TRAVELLER))
    assert "Astrogation course" not in sold and "Ana: Astrogation" in unmarked(sold["Navigator's school"].detail)
    assert sold["Courier drive"].detail.startswith("Jump drive 2 → 3")


def test_a_lines_key_follows_the_terms_of_the_sale_and_not_its_wording():
    def key(game=None, **cells):
        row = book.OUTFITTING.index["Cargo rack",].model_dump() | cells
        (line,) = lines(with_table(game or rich(), book.OUTFITTING, [row])).values()
        return line.key.partition(".")[2]

    assert key(refit="Roof rack") == key(rich().fit(name="Mule")) == key()
    assert len({key(), key(price=1), key(days=2), key(adds=5), key(at_port())}) == 5
