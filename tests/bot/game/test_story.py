"""The GM's story through the real bot: scenes, narration, and what waits for the GM."""

from random import Random

import pytest

from tests.support.table import DUST, exported, markdown, restore, sql, stored

NORTH = 'to:"600 km north" speed:60'
SHEET = """My adventure
Name;Text;At;Within (km);When;Day;Then;Loot;Value
cairn;"A **cairn**.
Someone was here.";58Nx64W;;;;;;
wreck;A wreck.;59.5Nx64W;10;;;;Recorder;"25,000"
beacon;A beacon.;;;Next hour;;;;
dawn;The second dawn.;;;;Day 2;;;
gate;A gate.;62Nx64W;;;;stop;;
"""


async def test_a_gm_writes_five_scenes_and_leaves_while_the_players_meet_them_all(table):
    await table.landed(DUST)
    await table.gm("/gm set clock_hours:20")
    (await table.gm("/scene import file:f", f=("s.csv", SHEET.encode()))).privately("Added 5 scenes")
    await table.gm("/me away")
    await table.ana(f"/transit start {NORTH}", "/transit auto every:8h hours:24")
    posts = "\n".join([(await table.later(8)).public for _ in range(12)])
    met = [
        "A beacon.",
        "A cairn.\nSomeone was here.",
        "The second dawn.",
        "A wreck.",
        "takes the Recorder",
        "A gate.",
        "Stopped",
    ]
    assert [posts.count(text) > 0 for text in met] == [True] * 7 and posts.count("A wreck.") == 1
    (await table.bo("/recap")).privately(*met)
    (await table.gm("/scene list")).privately("Still to come: none", "Already played: 5")
    (await table.gm("/scene import file:f", f=("s.csv", SHEET.encode()))).privately("5 scenes", "not changed")


@pytest.mark.parametrize("seed", range(2))
async def test_unfired_scenes_change_nothing_that_players_see(table, seed):
    random = Random(seed)
    twins = (table, table.another())
    for each in twins:
        await each.landed()
    steps = ["/transit plan to:59Nx64W", "/orders lifeforms:leave minerals:take", "/transit start to:59Nx64W"]
    steps += ["/transit hour", "/map", "/transit start to:vault", "/transit run", "/status", "/recap", "/help"]
    for step in steps:
        trigger = random.choice(["", "day:40", "when:orbit", f"at:58Nx{random.choice([63.9, 64.1, 20])}W"])
        extras = random.choice(["", "then:wait", 'loot:Idol creatures:"Wheel Snake"'])
        (await table.gm(f"/scene add name:vault{random.randrange(4)} text:Boo {trigger} {extras}")).privately()
        for each in twins:
            await each.ana(step)
    assert twins[0].as_players_saw_it() == twins[1].as_players_saw_it()
    assert not await table.ana.suggestions("scene play", "name")


async def test_scenes_survive_undo_redo_export_restart_and_being_forgotten(table):
    gm = table.gm
    await table.underway(NORTH, DUST)
    await gm("/scene add name:a text:First when:next_hour", "/scene add name:b text:Second day:9")
    await gm("/scene add name:a text:Changed", "/scene remove name:b", "/gm undo", "/gm undo", "/gm redo", "/gm undo")
    await gm("/scene add name:c text:Third")
    (await table.ana("/transit hour")).shows("First")
    await gm("/gm undo")
    copy = table.another()
    await restore(copy.gm, await exported(gm))
    await table.restart()
    await table.bo("/me forget")
    await table.bo.press("Forget me")
    for each in (table, copy):
        assert (
            "Changed"
            not in (await each.gm("/scene list")).privately("Still to come: 3", "First", "Second", "Third").private
        )
        (await each.ana("/transit hour")).shows("First")
    await copy.gm("/gm undo", "/gm undo")
    (await copy.gm("/scene list")).privately("Still to come: 2")


async def test_undo_to_here_arms_a_scene_again_and_keeps_those_written_since(table):
    await table.underway(NORTH, DUST)
    start = table.gm.find("GM screen")
    await table.gm("/scene add name:a text:First when:next_hour", "/transit hour", "/scene add name:b text:Second")
    await table.gm.press("", on=start)
    await table.gm.press("Undo to here")
    await table.gm.press("Take back")
    (await table.gm("/scene list")).privately("Still to come: 2")


async def test_a_move_stores_no_more_with_500_scenes_armed(table):
    rows = "".join(f"s{n},{'Text. ' * 300},{n % 80}Nx{n // 80}E\n" for n in range(500))
    sizes = []
    for each in (table, table.another()):
        await each.underway(NORTH, DUST)
        if sizes:
            await each.gm("/scene import file:f", f=("s.csv", f"name,text,at\n{rows}".encode()))
            (await each.gm("/scene add name:more text:x")).refused("at most 500")
        await each.ana("/transit hour")
        sizes += sql(table.database.path, "SELECT length(snapshot) FROM entry ORDER BY rowid DESC LIMIT 1")[0]
    assert sizes[1] < sizes[0] + 30


async def test_a_scene_is_written_in_a_form_and_long_ones_are_posted_whole(table):
    await table.underway(NORTH, DUST)
    texts = [
        f"**Part {n}** @everyone <@1> [x](http://a.b)\n# *one* ||two|| **open " + "word " * 380 + f"end{n}"
        for n in range(3)
    ]
    for number, text in enumerate(texts):
        shown = await table.gm.actor.slash(table.channel, "scene add", name=f"s{number}", when="next_hour")
        (await table.gm.submit(shown, text)).privately("on the next transit hour")
    await table.gm.actor.slash(table.channel, "scene add", name="never finished", when="next_hour")
    hour = (await table.ana("/transit hour")).shows("Hour 1", "end0", "end1", "end2")
    written = "".join(markdown(message.components) for message in hour.messages)
    assert "**Part 0**" in written and "\n\\# *one* ||two||" in written and "\\*\\*open" in written
    assert "@everyone" not in written and "<@1>" not in written and not hour.pings
    (await table.gm("/scene list")).privately("Still to come: 1", "no text yet")


async def test_a_bad_row_is_named_and_a_misspelt_column_stops_the_import(table):
    await table.landed(DUST)
    sheet = b"name,text,at,day\na,One,Nowhere,\nb,Two,1Nx1E,4\nc,,,\nd,Four,,soon\ne,Five,,\nE,Six,,\n"
    report = await table.gm("/scene import file:f", f=("s.csv", sheet))
    report.privately("Added 1 scene", "5 rows", "Line 2: Dust", "Line 3", "one trigger")
    (await table.gm("/scene import file:f", f=("s.csv", b"name,text,whne\na,b,orbit"))).refused("mean when")


async def test_a_note_opens_for_its_player_and_gms_alone_however_old(table):
    await table.underway(NORTH, DUST)
    passed = await table.gm('/gm say text:"You alone see it." to:bo')
    assert "alone" not in passed.shows("note for Bo").public and passed.pings == ["bo"]
    await table.ana("/transit hour")
    await table.restart()
    (await table.ana.press("Read")).refused("someone else")
    for reader in (table.bo, table.gm):
        (await reader.press("Read")).privately("You alone see it.")
    assert "alone" not in (await table.bo("/recap")).private
    (await table.bo.press("Read your note")).privately("You alone")
    journals = (await table.gm("/campaign export")).files
    assert b"alone" in journals["koann-gm.md"] and b"alone" not in journals["koann-players.md"]
    assert "roll: " not in (await table.gm("/gm reveal roll:hourly to:ana")).public
    (await table.ana.press("Read")).privately("Hour 1 roll")
    await table.bo("/me forget")
    await table.bo.press("Forget me")
    assert str(table.bo.actor.id) not in stored(table)


async def test_a_late_joiner_gets_the_objective_and_the_story_and_no_settings(table):
    await table.landed(DUST)
    await table.gm('/campaign set objective:"Find the team" deadline:48')
    shown = await table.gm.actor.slash(table.channel, "gm say")
    (await table.gm.submit(shown, "The wind *drops*.")).shows("The wind")
    await table.gm("/gm say text:Oops", "/gm undo")
    (await table.zed("/crew join")).shows("Find the team")
    recap = (await table.zed("/recap")).privately("Find the team", "The wind").private
    assert not [word for word in ("choices wait", "Stealth 35", "Oops", "takes back") if word in recap]
    assert b"The wind *drops*." in (await table.gm("/campaign export")).files["koann-players.md"]


async def test_one_list_of_what_waits_heads_the_gms_status_recap_and_screen(table):
    await table.underway(NORTH, DUST)
    await table.gm(
        "/world site name:Cache at:57.2Nx64W hidden:true", "/scene add name:g text:Halt at:57.5Nx64W then:wait"
    )
    assert (await table.ana("/transit hour")).pings == ["gm"]
    for command in ("/status", "/recap", "/gm screen"):
        card = (
            (await table.gm(command)).privately("Play out the scene", "hidden site Cache", "[Let them go on]").private
        )
        assert card.startswith("⏳ Waiting for you") and "Nothing is waiting" not in card
    assert "Cache" not in (await table.ana("/status")).private


async def test_a_meeting_that_no_gm_touches_passes_by(table):
    await table.underway()
    await table.dice(hourly=10, stealth=0, lifeform=0, ruin=2, mineral=10, deposit=0)
    await table.ana("/orders minerals:leave", "/transit hour")
    await table.later(10)
    await table.bo.press("Size them up")
    assert "pass by at a distance" in "".join([(await table.later(hours)).public for hours in (2, 12)])


async def test_the_gms_map_shows_where_scenes_wait(table):
    await table.landed(DUST)
    await table.gm("/scene add name:ambush text:x at:57.3Nx64W")
    (public,) = (await table.ana("/map")).messages
    (private,) = (await table.gm("/map")).messages
    assert "ambush" in repr(private.components) and "ambush" not in repr(public.components)
