"""Twin tests: two campaigns that differ only in a secret must look the same to players, in every word and picture."""

import re
from random import Random

import pytest

from tests.support.table import DUST, KOANN

LOOK = ["/status", "/recap", "/map", "/cargo", "/world show", "/help", "/rules topic:species"]
GO = ["ana /transit start to:59Nx64W", "ana /transit hour"]
VAULT = "gm /world site name:Vault at:58Nx64W hidden:true"
FAR = "gm /world add name:Far uwp:C9B4422-8 hex:0103"
ALOFT = ["gm /world set hex:0101", FAR, "gm /ship set spike_drive:2", "ana /takeoff"]
PLOT = "## Site: Vault\nat: 58Nx64W\nhidden: yes\n## first\nwhen: orbit\n## next\nafter: first\ndelay: 1 h\nto: Vault\n"
ENDINGS = "# Plot\n## a\nwhen: orbit\njob: start\n## {}\nafter: a\njob: done\n## b\nday: 9\nremember: {}\n"
ICE = ["gm /ice region region:arctic", "gm /world set bio:0 minerals:0"]


def dice(**rolls):
    return [f"gm /gm dice roll:{roll} faces:'{faces}'" for roll, faces in rolls.items()]


# Each is the steps of one twin, then of the other, then what both go on to do.
TWINS = {
    "the hourly roll and Meteorology's outcome": (
        dice(hourly=21, mineral=3),
        dice(hourly=39, mineral=38),
        [*dice(meteorology=48), *GO],
    ),
    "slipping past, or nothing there": (dice(hourly=50), dice(hourly=95), ["ana /crew set stealth:120", *GO]),
    "a forced encounter, or a failed Stealth": (
        [*dice(hourly=46), "ana /transit start to:59Nx64W", "gm /gm force"],
        [*dice(hourly=89), "ana /transit start to:59Nx64W"],
        ["ana /crew set stealth:100", "ana /transit hour"],
    ),
    "the faces behind terrain and weather": (
        dice(terrain=1, weather=0),
        dice(terrain=3, weather=19),
        ["ana /wait", GO[0]],
    ),
    "the faces behind a species": (dice(lifeform=6), dice(lifeform=7), GO),
    "the faces behind a rare mineral and a curio": (
        dice(mineral=90, rare_mineral=60, curio=0),
        dice(mineral=98, rare_mineral=64, curio=2),
        [*dice(hourly=10, lifeform=0, ruin=1), *GO],
    ),
    "species not yet met": ([], ["gm /world lifeform name:'Hot Fungus' value:9 volume:9"], GO),
    "whether a captured species is dangerous": (
        ["gm /world lifeform name:'Single Leaf' dangerous:true value:9"],
        [],
        [*GO, "ana /transit take find:lifeforms"],
    ),
    "a hidden site": (
        [VAULT],
        [],
        [
            "ana /transit plan to:Vault",
            "ana /transit start to:Vaul",
            "ana /transit start to:58Nx64W",
            "ana /transit run",
        ],
    ),
    "a hidden world": (
        ["gm /world add name:Vault hex:0102 hidden:true"],
        [],
        [*ALOFT, "ana /world show name:Vault", "ana /jump drill to:Vault", "ana /navigate cruise to:Vault au:1"],
    ),
    "an adventure that has not begun, and one that has been removed": (
        [f"plot # Vault\n{PLOT}", f"plot # Other\n{PLOT}", "gm /adventure remove name:Other"],
        [],
        [*GO, "ana /transit run", "ana /wait hours:100"],
    ),
    "where a choice leads, and the names of scenes": (
        ["plot # T\n## a\ndelay: 1 h\n\nWell?\n- Go -> b\n- Stay\n## b\npay: 500"],
        [f"plot # U\n{PLOT}## x\ndelay: 1 h\n\nWell?\n- Go -> y\n- Stay\n## y\nwound: 2"],
        ["ana /wait hours:5"],
    ),
    "secret moves and their undoing": (
        ["gm /encounter", "gm /encounter", "gm /gm undo", "gm /gm table name:fuel"],
        [],
        GO,
    ),
    "a blind roll": (["gm /roll dice:d20 visibility:blind"], [], GO),
    "a critical hit": (
        dice(critical=1),
        dice(critical=6),
        ["gm /campaign set bump:false", *dice(takeoff="1 1", hit="6 6"), "ana /takeoff", "ana /land"],
    ),
    "a starfall, good or lost": (dice(astrogation=20), dice(astrogation=7), [*ALOFT, "ana /jump starfall to:Far"]),
    "a starfall, good or the GM's": (
        dice(astrogation=20),
        dice(astrogation=1),
        [*ALOFT, "ana /jump starfall to:Far", "ana /wait"],
    ),
    "where off course is": (
        dice(off_course=1),
        dice(off_course=4),
        [*ALOFT, *dice(drill="1 1"), "ana /jump drill to:Far"],
    ),
    "a fork, right or wrong": (
        [*dice(fork=20), "gm /navigate fork to:1Nx1E true_branch:left"],
        [*dice(fork=1), "gm /navigate fork to:1Nx1E true_branch:right"],
        [],
    ),
    "a hidden world near a board": (
        [],
        ["gm /world add name:Vault uwp:A565666-9 hex:0102 hidden:true"],
        [*ALOFT, "gm /world set uwp:A565666-9", "gm /campaign set jobs:all", "ana /land"],
    ),
    "what lies behind a line of a board": (
        ["plot # Errand\noffer: port\n## Site: Vault\nkm: 5-9\nhidden: yes\n## first\nGoodbye.\n## then\nat: Vault"],
        ["plot # Errand\noffer: port\n## first\nHello."],
        ["ana /takeoff", "gm /world set uwp:A565666-9", "gm /campaign set jobs:own", "ana /land"],
    ),
    "which signal it is": (
        ["plot # Call\noffer: orbit\n## first\nHello."],
        ["plot # Cry\noffer: orbit\n## first\nHelp."],
        [FAR, *dice(signal=1), "gm /campaign set jobs:own", "gm /world go name:Far"],
    ),
    "a hidden site's ring": (
        ["gm /world site name:Vault at:57.5Nx64W hidden:true no_landing:200 top_speed:5"],
        [],
        [*GO, "ana /transit plan to:58Nx64W"],
    ),
    "how strangers would take being hailed": (
        dice(reaction="1 1"),
        dice(reaction="6 6"),
        ["gm /campaign set jobs:all", *dice(hourly=10, stealth=0, lifeform=0, ruin=2), *GO],
    ),
    "what an ending that was not reached would have written in the logbook": (
        [f"plot {ENDINGS.format('quiet', 'The mayor is a spy')}"],
        [f"plot {ENDINGS.format('other', 'The mayor is honest')}"],
        ["ana /takeoff", "ana /wait hours:1"],
    ),
    "hazards not met": ([*ICE, *dice(ice_hazard=3)], [*ICE, *dice(ice_hazard=99)], GO),
    "ice not yet crossed": (
        [*ICE, "gm /ice map", "gm /ice map hex:1108 terrain:pack_ice", "gm /ice survey"],
        [*ICE, "gm /ice map", "gm /ice map hex:1108 terrain:mountainous"],
        ["ana /transit start to:59Nx64W speed:20", "ana /transit hour"],
    ),
}


async def seen_by_players(table, steps):
    await table.crewed(KOANN)
    await table.ana("/crew set vehicle_piloting:0", "/land at:57Nx64W")
    for step in steps:
        who, line = step.split(" ", 1)
        if who == "plot":
            (await table.gm("/adventure add file:f", f=("plot.md", line.encode()))).privately("Added")
        else:
            await table.people[who](line)
    await table.ana(*LOOK)
    await table.ana.press("Logbook")
    await table.ana.press("GM screen")
    suggested = [
        await table.ana.suggestions(*where)
        for where in (("transit start", "to"), ("jump drill", "to"), ("world lifeform", "name"), ("gm reveal", "roll"))
    ]
    return table.as_players_saw_it(), suggested


@pytest.mark.parametrize("secret", TWINS)
async def test_players_cannot_tell(table, secret):
    one, other, both = TWINS[secret]
    twin = table.another()
    assert await seen_by_players(table, one + both) == await seen_by_players(twin, other + both)
    assert [m.components for m in table.gm.saw] != [m.components for m in twin.gm.saw]


async def test_the_comparison_would_notice_a_leak(table):
    opened = ["gm /campaign set secrets:open", *GO]
    assert await seen_by_players(table, dice(hourly=46) + opened) != await seen_by_players(
        table.another(), dice(hourly=47) + opened
    )


async def test_a_gm_can_read_any_cards_secrets_later(table):
    await table.underway("to:59Nx64W speed:10", DUST)
    await table.dice(hourly="37 38")
    await table.ana("/transit hour")
    card = table.gm.find("GM screen")
    await table.ana("/transit run hours:100")
    await table.restart()
    (await table.gm.press("", on=card)).privately("Hour 1 roll: 37", "(GM's dice)")
    (await table.ana.press("Full log")).privately("Hour 2 · Clear")
    (await table.gm("/gm screen")).privately("Hour 2 roll")


async def test_the_screen_pages_back_through_every_roll(table):
    await table.underway("to:59Nx64W speed:2", DUST)
    await table.ana("/transit run hours:60", "/transit hour")
    assert "Hour 61 roll" in (await table.gm("/gm screen")).private
    (await table.gm.press("Earlier")).privately("page 2", "Terrain")


async def test_a_command_that_may_hold_a_secret_is_answered_privately_first(table):
    await table.landed()
    for line in ("/navigate fork to:1Nx1E true_branch:left", "/gm set fuel:50", "/gm undo", "/gm hold"):
        first, card = (await table.gm(line)).messages
        assert first.flags & 64 and card.interaction_metadata is None


async def test_reveal_shows_one_roll_and_no_more(table):
    await table.underway()
    await table.dice(hourly=27)
    await table.ana("/transit hour")
    assert "Lifeform" not in (await table.gm("/gm reveal roll:hourly")).shows("27").public
    await table.gm("/gm reveal")
    (await table.gm.pick("Stealth")).shows("DC 117")


async def test_private_and_blind_rolls_reach_the_screen(table):
    await table.crewed()
    assert "437" not in (await table.ana("/roll dice:400d1+37 visibility:blind")).only_private
    (await table.bo("/roll dice:9d1 visibility:private")).privately("= 9")
    (await table.gm("/gm screen")).privately("= 437", "= 9")


async def test_the_species_table_does_not_answer_the_biology_check(table):
    await table.crewed()
    assert "2200" not in (await table.ana("/rules topic:species")).private
    (await table.gm("/rules topic:species")).privately("2200")


async def test_a_gm_who_names_a_hidden_place_is_told_that_it_is_now_known(table):
    await table.landed()
    await table.gm(
        VAULT[3:], "/world site name:North at:1Nx1E hidden:true", "/transit start to:'5 km north'", "/transit stop"
    )
    assert await table.ana.suggestions("transit start", "to") == ["ship"]
    (await table.gm("/transit start to:vault")).shows("Vault").whispers("now known to players")


async def test_a_worlds_species_do_not_follow_from_its_name_and_are_kept(table):
    async def listed(gm, name):
        return (await gm(f"/world show name:{name}")).private.partition("1. ")[2]

    table.bot.game.random = Random(1)
    other = table.another()
    sheet = ("w.csv", b"Name,Bio\nFen,50\n")
    for each in (table, other):
        await each.gm("/campaign start", "/world add name:Moor bio:50", "/world import file:f", f=sheet)
    lists = [await listed(each.gm, name) for name in ("Moor", "Fen") for each in (table, other)]
    assert len(set(lists)) == 4
    await table.gm(
        "/world set name:Moor rename:Heath",
        "/gm table name:species file:f",
        f=("s.csv", b"species,cubic_metres\nYeti,2\n"),
    )
    assert await listed(table.gm, "Heath") == lists[0]
    await table.gm("/world add name:Peak bio:50")
    assert (await listed(table.gm, "Peak")).startswith("Yeti")


@pytest.mark.parametrize(
    ("name", "rows"),
    [("species", b"species,cubic_metres\nYeti,2\n"), ("corridor", b"low,high,encounter\n11,66,Yeti\n")],
)
async def test_rules_keeps_a_gms_secret_table_behind_the_screen(table, name, rows):
    await table.gm("/campaign start", f"/gm table name:{name} file:f", f=("t.csv", rows))
    assert "Yeti" not in (await table.ana(f"/rules topic:{name}")).privately("Only the GM").private
    (await table.gm(f"/rules topic:{name}")).privately("Yeti")


async def test_a_name_reveals_the_latest_roll_however_old_and_never_who_chose_it(table):
    await table.underway("to:59Nx64W speed:2", DUST)
    await table.ana("/roll dice:437d1 visibility:blind")
    await table.bo("/roll dice:219d1 visibility:private")
    await table.dice(hourly=" ".join(["21"] * 29 + ["77"]))
    await table.ana("/transit run hours:30", *["/transit hour"] * 30)
    await table.gm(*["/gm undo"] * 30)
    assert "GM's dice" not in (await table.gm("/gm reveal roll:Hourly")).shows("Hour 30 roll: 77").public
    (await table.gm("/gm reveal roll:blind")).shows("= 437")
    (await table.gm("/gm reveal roll:private")).shows("= 219")
    (await table.gm("/gm reveal roll:curio")).refused("No curio roll")
    await table.gm("/gm reveal")
    await table.gm.press("Earlier")
    (await table.gm.pick("Hour 1 roll")).shows("Hour 1 roll: 21")


async def test_open_secrets_do_not_say_who_chose_them(table):
    await table.underway("to:59Nx64W speed:2", DUST)
    await table.gm("/campaign set secrets:open", "/gm dice roll:hourly faces:37")
    assert "GM's dice" not in (await table.ana("/transit hour")).shows("roll: 37").public


async def test_the_gm_is_told_of_a_players_secret_roll_once_and_in_private(table):
    await table.crewed()
    (await table.ana("/roll dice:437d1 visibility:blind", "/roll dice:219d1 visibility:private")).privately()
    await table.restart()
    assert "437" not in (await table.bo("/status")).private
    (await table.another().gm("/help")).privately("Secret rolls by players in Koann", "= 437", "= 219")
    assert "Secret rolls by" not in (await table.gm("/status")).private


async def test_a_page_of_the_screen_is_the_same_by_number_as_by_button(table):
    await table.underway("to:59Nx64W speed:1", DUST)
    await table.ana("/transit run hours:90", "/transit run hours:10")
    pages = [(await table.gm("/gm screen")).private]
    while "[Earlier]" in pages[-1]:
        pages.append((await table.gm.press("Earlier")).private)
    assert sorted(map(int, re.findall(r"Hour (\d+) roll", "".join(pages)))) == list(range(1, 101))
    assert [(await table.gm(f"/gm screen page:{n}")).private for n in (2, 200)] == [pages[1], pages[-1]]


async def test_someone_who_is_no_longer_a_gm_is_not_told_of_a_secret_roll(table):
    await table.crewed()
    await table.gm("/campaign gm user:bo")
    await table.ana("/roll dice:437d1 visibility:blind")
    await table.gm("/campaign gm user:bo remove:true")
    assert "437" not in (await table.bo("/status")).private


async def test_a_plan_is_the_same_whatever_the_gm_has_hidden(table):
    twins = await table.landed(), await table.another().landed()
    for each in twins:
        await each.gm("/ice region region:arctic", "/orders lifeforms:take")
    await table.gm('/world set lifeforms:"Wandering Chandelier"', "/ice map radius:2")
    await table.gm("/world site name:Vault at:58Nx64W hidden:true", '/gm dice roll:hourly faces:"99 99 99"')
    rigged, plain = [await each.ana('/transit plan to:"50 km north"') for each in twins]
    assert "arrive" in plain.public and rigged.public == plain.public
    (await table.gm("/transit plan to:Vault")).refused("not a known place")
