from bot.game.admin import MAX_GMS
from tests.support.table import Person


async def test_a_gm_names_another_who_can_then_take_the_role_from_them(table):
    await table.gm("/campaign start")
    (await table.gm("/campaign gm user:ana")).shows("ana is", "now", "gm made")
    (await table.gm("/gm screen")).privately()
    (await table.ana("/campaign gm user:gm remove:true")).shows("gm is", "no longer", "ana made")
    (await table.gm("/gm screen")).refused("GM")
    (await table.ana("/gm screen")).privately()


async def test_a_change_that_makes_no_sense_is_refused(table):
    await table.gm("/campaign start")
    (await table.ana("/campaign gm user:ana")).refused("manage")
    (await table.gm("/campaign gm user:gm")).refused("gm", "already")
    (await table.gm("/campaign gm user:bo remove:true")).refused("bo", "is not")
    (await table.gm("/campaign gm user:gm remove:true")).refused("needs")


async def test_a_bot_cannot_be_a_gm(table):
    await table.gm("/campaign start")
    robot = table.guild.add_member(table.env.create_user("robot", bot=True))
    (await table.gm("/campaign gm user:robot", robot=robot)).refused("bot")


async def test_gms_are_limited_to_ten_and_one_can_still_be_removed_at_the_limit(table):
    await table.gm("/campaign start")
    for number in range(1, MAX_GMS):
        table.people[f"g{number}"] = Person(table, table.guild.add_member(table.env.create_user(f"g{number}")))
        await table.gm(f"/campaign gm user:g{number}")
    (await table.gm("/campaign gm user:ana")).refused("at most 10 GMs")
    (await table.gm("/campaign gm user:g1 remove:true")).shows("g1", "no longer")
