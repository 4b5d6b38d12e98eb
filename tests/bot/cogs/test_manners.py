"""Who may do what, where, and what happens to bad input and old buttons."""

import re

import discord
import pytest

from bot.cards.card import FOR_ANYONE, Verb
from tests.support import manual
from tests.support.table import DUST, EPHEMERAL, markdown, sql, stored

LONG_WALK = "to:59Nx64W speed:10"


async def test_outsiders_and_players_are_refused_what_is_not_theirs(table):
    await table.underway()
    for line in ("/transit hour", "/orders stealth:false", "/transit stop", "/wait"):
        (await table.zed(line)).refused("/crew join")
    for line in (
        "/campaign set pace:1", "/campaign export", "/campaign delete", "/campaign gm user:ana", "/crew add name:X",
        "/crew remove name:Bo", "/crew set name:Bo stealth:1", "/ship set m_drive:6", "/vehicle set fuel:100",
        "/world add name:X", "/world set bio:0", "/world go name:X", "/world site name:X", "/world lifeform name:X",
        "/world remove name:X", "/gm screen", "/gm dice roll:hourly faces:1", "/gm undo", "/gm redo",
        "/gm set fuel:1", "/gm reveal", "/gm reveal roll:hourly",
        "/gm force", "/gm hold", "/gm table name:fuel", "/gm table name:fuel reset:true", "/encounter",
        "/ice region region:arctic", "/ice survey", "/ice map",
    ):  # fmt: skip
        (await table.ana(line)).refused("GM")


async def test_every_command_and_button_that_is_a_gms_refuses_a_player_and_changes_nothing(table):
    await table.underway()
    before = sql(table.database.path, "SELECT count(*) FROM entry")
    samples = {"string": "x", "attachment": "f"}
    commands = [command for command in await manual.commands() if command.extras["gm"]]
    assert len(commands) > 30
    for command in commands:
        required = [each for each in command.parameters if each.required]
        options = [
            f"{each.display_name}:{each.choices[0].value if each.choices else samples[each.type.name]}"
            for each in required
        ]
        (await table.ana(" ".join([f"/{command.qualified_name}", *options]), f=("f.csv", b"x"))).refused("the GM")
    for verb in set(Verb) - FOR_ANYONE:
        for arguments in ("1", "1:1"):
            assert (await table.ana.press_id(f"d:0:{verb}:{arguments}")).is_refusal, verb
    assert sql(table.database.path, "SELECT count(*) FROM entry") == before


async def test_a_thread_uses_its_channels_campaign_unless_it_has_its_own(table):
    await table.underway(LONG_WALK, DUST)
    thread = table.thread()
    (await table.ana("/transit hour", where=thread)).shows("Hour 1")
    (await table.another().ana("/transit hour")).refused("/campaign start")
    (await table.zed("/campaign start")).refused("already has")
    await table.zed("/campaign start name:Side", where=thread)
    (await table.ana("/status", where=thread)).whispers("Side")
    (await table.ana("/status")).whispers("Hour 1")


async def test_a_button_applies_once_and_outlives_chatter_and_restarts(table):
    await table.underway(LONG_WALK, DUST)
    button = table.ana.find("Next hour")
    await table.bo("/crew set biology:5", "/roll dice:d6")
    await table.gm("/encounter", "/gm undo")
    await table.restart()
    (await table.ana.press("", on=button)).shows("Hour 1")
    (await table.bo.press_id(button[1]["custom_id"])).refused("of date", "[Next hour]")


async def test_a_form_works_after_a_restart(table):
    await table.landed()
    form = await table.ana.open("Set out")
    await table.restart()
    (await table.ana.submit(form, "59n 64w", "75,5")).shows("280 km", "75.5 km/h")


async def test_a_deleted_campaigns_buttons_do_not_work_on_the_next(table):
    await table.gm("/campaign start example:true")
    old = table.gm.find("Land at Ruins")
    await table.gm("/campaign delete")
    await table.gm.press("Delete it")
    await table.gm("/campaign start example:true")
    (await table.gm.press("", on=old)).refused("of date")


@pytest.mark.parametrize(
    "name", ["@everyone <@&900000000000000002>", "**x** ||y|| `z` [a](https://b.c)", "# - > 1. \\"]
)
async def test_users_text_stays_text(table, name):
    await table.gm("/campaign start")
    for person, line in (
        (table.gm, "/world add name:'{}'"),
        (table.ana, "/crew join name:'{}'"),
        (table.ana, "/land"),
        (table.ana, "/roll dice:d6 comment:'{}'"),
    ):
        step = await person(line.format(name))
        assert name.replace("`", "ˋ") in step.public + step.private and not step.pings
        unescaped = re.sub(r"\\.", "", markdown(step.messages[0].components))
        assert not re.search(r"@everyone|<@&|\|\||\]\(|\*\*x\*\*|://|^# |^> ", unescaped, re.MULTILINE)


async def test_bad_input_names_the_cause_and_changes_nothing(table):
    await table.landed()
    before = (await table.gm("/status")).private
    for line, cause in {
        "/transit start to:95Nx10E": "59Nx64W",
        "/transit start to:nowhere on_foot:true": "20 km north",
        "/transit start to:59Nx64W speed:151": "150",
        "/world set uwp:A78 gravity:3": "A788899-C",
        "/world set temperature:Artic": "arctic?",
        "/gm dice roll:hourli faces:3": "hourly?",
        "/gm dice roll:landing faces:7": "1 to 6",
        "/gm dice roll:landing faces:3": "2 dice",
        "/gm set fuel:1 cargo:Unobtainium amount:1": "not a known",
        "/jump drill to:Nowhere": "take off",
        "/transit take find:curio": "no curio",
        "/me timezone zone:Mars": "Europe/Berlin",
    }.items():
        (await table.gm(line)).refused(cause)
    assert (await table.gm("/status")).private == before


async def test_settings_that_restrict_the_crew(table):
    await table.underway(LONG_WALK, DUST)
    (await table.gm("/campaign set advance:gm seats:closed")).shows("only the GM can move the clock", "no more players")
    (await table.ana("/transit run")).refused("the GM", "clock")
    (await table.zed("/crew join")).refused("closed")
    await table.gm("/campaign set advance:crew pace:3")
    (await table.ana("/transit run")).shows("Hours 1 to 3", "pace")
    (await table.bo("/transit hour")).refused("3 hours of travel")
    (await table.gm("/transit hour")).shows("Hour 4")
    await table.later(24)
    (await table.gm("/gm hold reason:Holiday")).shows("hold", "Holiday")
    (await table.bo("/transit hour")).refused("Holiday")
    await table.gm("/gm hold")
    (await table.bo("/transit hour")).shows("Hour 5")


async def test_gms_are_named_in_public_by_a_gm_or_a_server_manager(table):
    await table.crewed()
    (await table.gm("/campaign gm user:gm remove:true")).refused("needs", "GM")
    role = table.guild.create_role("managers", permissions=discord.Permissions(manage_guild=True))
    table.zed.actor = table.guild.add_member(table.env.create_user("boss"), roles=[role])
    (await table.zed("/campaign gm user:ana")).shows("ana", "is now")
    await table.ana("/campaign gm user:gm remove:true")
    (await table.gm("/gm screen")).refused("the GM")


async def test_seats_and_stations(table):
    await table.crewed()
    (await table.bo("/crew set station:navigator rename:Beau")).shows("takes over from Ana", "navigator")
    await table.gm("/crew add name:Cook", "/crew set name:cook biology:60")
    (await table.zed("/crew join name:BEAU")).refused("already has")
    await table.ana("/crew leave")
    listed = (await table.zed("/crew list")).only_private
    assert "Biology 60" in listed and "Beau" in listed and "Ana" not in listed


async def test_help_starts_from_where_the_campaign_stands(table):
    (await table.ana("/help")).privately("/campaign start")
    await table.landed()
    (await table.zed("/help")).privately("(Pilot)")
    (await table.ana("/help")).privately("/transit start")
    (await table.ana("/help topic:dice")).privately("4d6kh3")


async def test_attach_files_is_named_and_only_a_timers_post_needs_it(table):
    table.channel = table.guild.create_text_channel(
        "bare", overwrites={table.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    )
    (await table.gm("/campaign start example:true")).whispers("Attach Files")
    (await table.ana("/help")).privately("Attach Files")
    assert (await table.ana("/map")).files and len((await table.gm("/campaign export")).files) == 3
    await table.gm("/gm set ship_at:0Nx0E", "/transit start to:'1 km north'", "/orders lifeforms:leave minerals:leave")
    await table.gm("/transit auto every:1h hours:3")
    assert not (await table.later(1)).shows("Arrived", "Attach Files").files


async def test_roll_works_anywhere(table):
    (await table.zed('/roll dice:"4d1kh3 − 1 keep going"')).shows("4d1kh3 − 1: keep going", "= 2")
    (await table.zed("/roll dice:1000d1 visibility:private")).privately("= 1000")
    (await table.zed("/roll dice:d6 visibility:blind")).refused("no campaign")
    (await table.zed("/rules topic:fuel")).privately("house", "0.75")


async def test_a_vehicles_name_takes_no_article_and_cannot_pass_for_the_ship(table):
    await table.landed()
    (await table.gm('/vehicle set name:"The Ship"')).refused("starship")
    await table.gm('/vehicle set name:"The Mule"')
    (await table.ana("/vehicle walk")).shows("\nThe Mule ", "parked")


async def test_a_player_cannot_press_a_gms_button_even_with_its_id(table):
    await table.underway()
    await table.ana("/transit hour")
    await table.gm("/encounter", "/transit hour")
    await table.gm.press("GM screen")
    await table.ana("/transit leave")
    await table.gm.press("Undo to here")
    await table.gm("/gm undo", "/gm reveal", "/campaign delete")
    before = stored(table)
    for label in ("Reveal", "Lower the number", "Undo to here", "Take back", "Show a roll", "Delete it"):
        (await table.ana.press_id(table.gm.find(label)[1]["custom_id"])).refused()
    assert stored(table) == before


async def test_a_gms_command_keeps_its_options_from_the_table(table):
    await table.crewed()
    step = await table.gm("/ship set name:Kestrel")
    first, card = step.messages
    assert first.flags & EPHEMERAL and not card.flags & EPHEMERAL and "Kestrel" in step.public


@pytest.mark.parametrize(
    ("dice", "verdict"),
    [("5d1 3+", "success by 2"), ("5d1 5-", "just succeeds"), ("5d1<=4", "failure by 1"), ("5d1 >=9", "failure by 4")],
)
async def test_a_roll_shows_its_margin(table, dice, verdict):
    (await table.zed(f'/roll dice:"{dice}"')).shows("= 5", verdict)
