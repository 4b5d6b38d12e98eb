import pytest

from rules.campaign.cargo import manifest
from rules.campaign.party import vehicles
from rules.campaign.setup import world_editing
from rules.campaign.trade import markets
from rules.core import Refusal
from tests.support.expedition import ANA, BARREN, Like, landed, mentions
from tests.support.situations import begun, played, plotted


def scene(options, game=None):
    return begun(f"## a\n{options}", game)


def held(game):
    holds = {"packs": game.party.packs, "vehicle": game.vehicle.cargo, "ship": game.ship.stores}
    return {name: [(lot.name, lot.units, lot.tenths) for lot in lots] for name, lots in holds.items() if lots}


@pytest.mark.parametrize(
    ("pay", "words", "purse", "line"),
    [
        ("2k", "receives 2,000", 3000, "Income from a scene at Dust"),
        ("-1,500", "pays 1,500", -500, "Expenses from a scene at Dust"),
        ("1", "receives 1", 1001, "Income from a scene at Dust"),
    ],
)
def test_pay_goes_either_way_even_into_debt(pay, words, purse, line):
    game = scene(f"pay: {pay}")
    assert (game.said, game.public.purse, game.ledger[-1].what) == (f"The crew {words} MU.", purse, line)


def test_an_advance_is_entered_under_its_job():
    assert scene("pay: 5\njob: start\n## b\nday: 9\njob: done").ledger[-1].what == "Income during the job Plot"


def test_a_payment_outside_a_job_is_entered_with_its_scenes_opening_words_and_no_spoiler():
    game = scene(f"pay: -5\n\nA **toll** on {{Here}}.\n\n||A trap.|| {'Pay up. ' * 20}")
    assert (
        game.ledger[-1].what == "Expenses from the scene “A toll on Dust. … Pay up. Pay up. Pay up. Pay up. Pay up.…”"
    )


def test_goods_take_no_room_and_cannot_be_sold():
    game = scene("give: Key, “Map”")
    assert game.said == Like("now has…Key…Map") and held(game) == {"packs": [("Key", 1, 0), ("Map", 1, 0)]}
    with pytest.raises(Refusal):
        game.set(ship_at="Starport").do(markets.sell, "Key", by=ANA)
    assert manifest.is_carrying(game.public, ["key", "MAP"]) and not manifest.is_carrying(game.public, ["Key", "Axe"])


def test_bulky_goods_go_where_there_is_room_and_are_never_left_behind():
    assert held(scene("give: Crate\nsize: 0.1")) == {"packs": [("Crate", 1, 1)]}
    assert held(scene("give: Crate\nsize: 3", landed().fit(hold=3))) == {"vehicle": [("Crate", 1, 30)]}
    assert held(scene("give: Crate\nsize: 3.1", landed().fit(hold=3))) == {"ship": [("Crate", 1, 31)]}
    afield = landed().fit(hold=3).set(party_at="5Nx0E")
    assert held(scene("give: Crate\nsize: 4", afield)) == {"packs": [("Crate", 1, 40)]}


def test_servicing_the_vehicle_leaves_such_goods_in_it():
    game = scene("give: Crate\nsize: 3").set(cargo="Gold", amount=1).do(vehicles.service, by=ANA)
    assert held(game) == {"vehicle": [("Crate", 1, 30)], "ship": [("Gold", 10, 10)]}


def test_goods_in_the_ship_are_carried_only_at_the_ship():
    game = scene("give: Crate\nsize: 900")
    assert manifest.is_carrying(game.public, ["Crate"])
    assert not manifest.is_carrying(game.set(party_at="5Nx0E").public, ["Crate"])


def test_take_removes_one_named_thing_or_all_of_a_mineral_and_passes_over_what_is_not_there():
    game = plotted("## a\ngive: Key\n## b\ntake: key, Gold, Axe\n## c\ntake: Axe").set(cargo="Gold", amount=2)
    played(game, "a", "a", "b")
    assert game.said == Like("no longer…Key and") and held(game) == {"packs": [("Key", 1, 0)]}
    assert played(game, "c").said == ""


def test_hours_wounds_and_damage():
    game = landed()
    clock = game.public.clock
    hit_points = game.vehicle.hit_points
    scene("hours: 90 min\nwound: 1\ndamage: 7", game)
    assert (game.public.clock - clock, hit_points - game.vehicle.hit_points) == (90, 7)
    assert [each.health for each in game.public.crew.members] == ["hurt"]
    assert "takes 7 damage" in game.said and "That takes 1 h 30 min." in game.said


def test_damage_to_walkers_is_the_gms_to_say():
    game = scene("damage: 7", landed().do(vehicles.walk))
    assert "damage" not in game.said and "7 damage" in game.whispered


def secrets():
    game = landed(hex="0101").do(world_editing.add_world, "Rime", BARREN | {"hex": "0102"}, True)
    return game.do(world_editing.edit_site, "Rime", "Vault", "1Nx1E", True, None, False).do(
        world_editing.edit_site, "Dust", "Cave", "2Nx2E", True, None, False
    )


def test_reveal_shows_a_site_with_its_world():
    game = scene("reveal: the cave, Vault on Rime", secrets())
    assert game.said.splitlines() == [
        Like("Cave…2Nx2E."),
        Like("Rime…0102"),
        Like("Vault…1Nx1E…Rime"),
    ]
    assert "Cave" in game.public.world.places and played(game, "a").said == ""


def test_a_destination_is_revealed_by_being_given():
    game = scene("to: Rime", secrets())
    assert game.said == Like("Rime…0102\ncrew…Rime")
    assert mentions(scene("to: Vault on Rime", secrets()).said, "crew…Vault…Rime")


def test_a_place_that_has_gone_is_passed_over():
    game = plotted("## a\nreveal: Rime\nto: Cave\n\nWords.", secrets())
    game.do(world_editing.remove_world, "Rime").do(world_editing.edit_site, "Dust", "Cave", None, None, None, True)
    assert played(game, "a").said == "Words." and game.public.destination is None


@pytest.mark.parametrize(("docked", "less"), [(0, ""), (30, ", less 30 MU docked")])
def test_a_jobs_costs_and_fee_are_entered_under_its_name_and_its_ends_are_major_events(docked, less):
    game = begun(f"reward: 100\n## a\njob: start\n\n- Bribe (costs 5) -> b\n- Go\n## b\npay: {-docked}\njob: done")
    assert [note.is_major for note in game.last.notes if "New job" in note.text] == [True]
    game.press("Bribe", by=ANA)
    assert [note.is_major for note in game.last.notes if "Job done" in note.text] == [True]
    assert [line.what for line in game.ledger[-2:]] == ["“Bribe”, during the job Plot", f"Fee for the job Plot{less}"]
