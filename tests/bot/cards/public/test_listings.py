from dataclasses import replace

import pytest

from bot.cards.public import listings
from bot.game import moves
from bot.game.service import Game
from bot.game.session import Request, View
from bot.store.records import Kind, PublicRecord, SecretRecord
from rules.campaign import PublicState
from rules.campaign.cargo.state import LedgerLine
from rules.campaign.crew.state import Crew, Health, Member
from rules.campaign.party.state import Parked
from rules.campaign.setup import world_editing
from rules.core import Note, Station, Voice
from rules.systems.starflight.grid import Point
from rules.systems.starflight.terms import FindKind, Mode
from rules.systems.starflight.vehicle import Lot
from tests.support.expedition import GM, Expedition

IDOL = Lot(FindKind.CURIO, "Idol", 1, 10, value=300)
SHARD = Lot(FindKind.CURIO, "Shard", 1, 5)


def crew(*members, gms=(1,), page=1):
    return listings.crew_card(View(7, 12, PublicState("Test", crew=Crew(list(members))), list(gms), [], None, []), page)


def cargo(public):
    return listings.cargo_card(public, lambda lot: lot.value).blocks[1:]


@pytest.mark.parametrize(
    ("member", "about"),
    [
        (Member("Ana"), "NPC"),
        (Member("Ana", 2, Station.BOTH), "<@2>, pilot and navigator"),
        (Member("Ana", health=Health.BADLY_HURT, aboard=True), "NPC, badly hurt, stays aboard"),
        (Member("Ana", aboard=True, left_on=1), "NPC, left behind on another world"),
    ],
)
def test_the_crew_list_says_only_what_is_notable_of_each_member(member, about):
    assert crew(member).blocks == [f"### The crew\n**Ana** ({about})\n-# No skills set\nGM: <@1>"]


def test_the_crew_list_leaves_out_skills_of_zero():
    assert (
        "\n-# Pilot 2, Stealth 35\n" in crew(Member("Ana", skills={"pilot": 2, "geology": 0, "stealth": 35})).blocks[0]
    )


def test_an_empty_crew_list_says_how_to_join():
    assert crew(gms=[]).blocks[0].endswith("joined the crew yet.\nGM: none")


def test_a_long_crew_list_turns_its_pages():
    members = [Member(f"{number:02}" * 30, 10**17) for number in range(25)]
    assert crew(*members).rows[0][0].id == "d:7:crew:2"
    assert "24" * 30 in crew(*members, page=2).blocks[0]


def test_cargo_lists_each_hold_with_what_is_known_of_its_worth():
    public = PublicState("Test")
    assert cargo(public) == ["**ITV** · 50.0 m³ free · empty"]
    public.party.vehicle.cargo = [IDOL, SHARD]
    public.party.packs = [SHARD]
    public.ship.stores = [IDOL]
    assert cargo(public) == [
        "**ITV** · 48.5 m³ free · worth 300 MU, plus some not yet valued\n- Idol · 300 MU\n- Shard",
        "**Carried by hand** · not yet valued\n- Shard",
        "**Ship's stores** · worth 300 MU\n- Idol · 300 MU",
    ]


@pytest.mark.parametrize(("at", "title"), [(Point(1, 1), "**ITV**, left at 1Nx1E on Dust · "), (None, "**ITV** · ")])
def test_cargo_says_where_a_vehicle_was_left_on_the_ground(at, title):
    public = PublicState("Test")
    public.party.parked = Parked(1, "Dust", at)
    assert cargo(public)[0].startswith(title)


def test_a_party_with_no_vehicle_is_shown_a_hold_only_if_something_is_in_it():
    public = PublicState("Test")
    public.party.vehicle.kind = Mode.FOOT
    assert cargo(public) == ["The party has no vehicle, and is carrying nothing."]
    public.party.vehicle.cargo = [IDOL]
    assert cargo(public)[0].endswith("- Idol · 300 MU")


@pytest.mark.parametrize(("lots", "last"), [(22, "- Idol 22 · 300 MU"), (24, "-# and 2 more")])
def test_a_hold_lists_22_lots_and_counts_the_rest_in_its_worth(lots, last):
    public = PublicState("Test")
    public.ship.stores = [replace(IDOL, name=f"Idol {number + 1}") for number in range(lots)]
    listed = cargo(public)[1]
    assert f"worth {300 * lots:,} MU" in listed
    assert listed.count("\n- ") == 22
    assert listed.endswith(last)


async def test_the_purse_lists_its_ledger_from_the_newest_line_with_signed_amounts(database):
    game = Game(database)
    ledger = [
        LedgerLine(1, "", "Wages", 1, 1),
        LedgerLine(2, "", "Gift", 0, 1),
        LedgerLine(3, "Ana", "Drinks", -40, -39),
    ]
    record = PublicRecord(notes=[Note(Voice.EVENT, "Paid.")], ledger=ledger)
    request = Request(8, 1, 1, None, GM.id, GM.name)
    await game.start(replace(request, id=7), "Test", False)
    await game.change(request, lambda session: moves.append(session, Kind.PLAY, record, SecretRecord()))
    listed, hint = (await game.read(request, lambda session: listings.purse_card(session.view, session.story))).blocks
    assert listed.splitlines() == [
        "### Purse 0 MU",
        "**−40 MU** Drinks",
        "-# Day 3 · Ana · balance −39 MU",
        "**0 MU** Gift",
        "-# Day 2 · balance 1 MU",
        "**\\+1 MU** Wages",
        "-# Day 1 · balance 1 MU",
    ]
    assert "`/sell`" in hint


def test_a_world_gives_its_survey_its_sites_and_its_distance_from_another():
    game = Expedition(example=False).world("Home", hex="0101").world("Far", hex="0103")
    game.do(world_editing.edit_site, "Far", "Ruins", "5Nx5E", None, None, False)
    _, far = (world.chart for world in game.atlas.worlds.values())
    survey, places = listings.world_card(game.public, far, []).blocks
    assert survey.startswith("### Far\n2 hexes from Home\nThere is a class A starport")
    assert "\n-# UWP A600000-0 · hex 0103 · derived by the bot: " in survey
    assert "**Ruins** at 5Nx5E" in places
    for here in (far, None):
        assert (
            listings.world_card(replace(game.public, world=here), far, [])
            .blocks[0]
            .startswith("### Far\nThere is a class A starport")
        )


async def test_upkeep_and_the_roles_that_are_taken_are_shown_where_a_player_would_look(table):
    (await table.gm("/campaign start game:starflight")).shows("upkeep of 20,000 MU is due in 30 d")
    assert "Pilot (taken by" in (await table.ana("/crew join role:Pilot")).public
    await table.ana.press("Captain")
    (await table.ana("/crew list")).privately("Captain, pilot and navigator", "Captain (taken by")
    for command in ("/purse", "/status"):
        (await table.ana(command)).privately("upkeep of 20,000 MU is due in 30 d")
