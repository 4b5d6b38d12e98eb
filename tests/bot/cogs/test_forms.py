"""Forms lose nothing that was typed, and accept nothing that was cut."""

import pytest

from bot.cards import forms
from tests.support.table import DUST, exported, restore, sql, stored

FERRY = "# The Ferry\n\n## bank\nwhen: next hour\npay: {}\n\nThe ferryman is asleep."


@pytest.fixture
async def ashore(table):
    return await table.landed(DUST)


async def opened(person, command, **options):
    return await person.actor.slash(person.table.channel, command, **options)


def boxes(shown):
    return [label["component"].get("value") for label in shown.modal["components"] if label["component"]["type"] == 4]


async def with_file(person, shown, file, text=""):
    return await person.table.watch(person, person.actor.submit_modal(shown, {"0": text, "file": file}))


def filling(length):
    """An adventure of exactly this length, whose last line is `Last wo`."""
    scenes = "".join(f"## s{number}\n{'word ' * 99}end\n" for number in range(7))
    start = f"# Long\n{scenes}## z\n"
    return f"{start}{'x' * (length - len(start) - 8)}\nLast wo"


async def test_a_refused_adventure_is_mended_after_an_undo_and_a_restart(ashore):
    gm = ashore.gm
    first = await opened(gm, "adventure add")
    (await gm.submit(first, FERRY.format("lots"), "", "## far\nFar.")).refused("Line 5", "[Mend it]")
    await gm("/gm undo")
    await ashore.restart()
    again = await gm.open("Mend it")
    assert boxes(again) == [FERRY.format("lots"), None, "## far\nFar."]
    (await gm.submit(again, FERRY.format("more"))).refused("[Mend it]")
    third = await gm.open("Mend it")
    assert len({shown.modal["custom_id"] for shown in (first, again, third)}) == 3
    assert "Mend it" not in (await gm.submit(third, FERRY.format(5))).privately("Added", "The Ferry").private


async def test_a_refused_note_is_mended_for_the_same_player(ashore):
    shown = await opened(ashore.gm, "gm say", to=ashore.ana.actor)
    assert shown.modal["title"].endswith(" ana")
    (await ashore.gm.submit(shown, "x" * 2001)).refused("2,001 characters")
    again = await ashore.gm.open("Mend it")
    assert boxes(again) == ["x" * 2001, None]
    assert "Psst" not in (await ashore.gm.submit(again, "Psst")).shows("note", "Ana").public


async def test_a_refused_scene_is_mended_and_takes_listed_options(ashore):
    shown = await opened(ashore.gm, "scene add", name="door")
    (await ashore.gm.submit(shown, "- pay: 5\nA door.", "delay: 2 h")).refused("players would see it")
    again = await ashore.gm.open("Mend it")
    assert boxes(again) == ["- pay: 5\nA door.", "delay: 2 h"]
    (await ashore.gm.submit(again, "A door.", "- **pay:** 5\n2. delay: 2 h")).privately("pay: 5 MU", "delay: 2 h")
    (await ashore.gm('/scene add name:gate text:"- pay: 5"')).refused("players would see it")


async def test_a_players_form_is_mended_by_them_alone(ashore):
    (await ashore.ana.press("Set out", "nowhere", "20")).refused("[Mend it]")
    (await ashore.bo.press_id(ashore.ana.find("Mend it")[1]["custom_id"])).refused("no longer")
    again = await ashore.ana.open("Mend it")
    assert boxes(again) == ["nowhere", "20"] and again.modal["title"] == "Set out"
    (await ashore.ana.submit(again, "59Nx64W", "20")).shows("20 km/h")


async def test_a_form_that_play_has_overtaken_gives_its_text_back_with_no_button(ashore):
    shown = await ashore.ana.open("Set out")
    await ashore.bo("/takeoff")
    assert "Mend it" not in (await ashore.ana.submit(shown, "3 km *north*", "")).refused("typed:\n3 km *north*").private


@pytest.mark.parametrize("meanwhile", [["/scene remove name:door"], ["/gm undo", "/scene add name:gate text:x"]])
async def test_the_long_text_of_a_scene_that_is_gone_comes_back_as_a_file(ashore, meanwhile):
    shown = await opened(ashore.gm, "scene add", name="door")
    await ashore.gm(*meanwhile)
    step = (await ashore.gm.submit(shown, "Long labour. " * 100, "pay: 5")).refused("removed")
    assert step.files == {"what-you-typed.txt": b"Long labour. " * 100 + b"\npay: 5"} and "Mend it" not in step.private


async def test_a_form_for_a_campaign_that_an_import_replaced_gives_its_text_back(ashore):
    shown = await opened(ashore.gm, "gm say")
    await restore(ashore.gm, await exported(ashore.gm))
    (await ashore.gm.submit(shown, "The wind drops.")).refused("of date", "The wind drops.")


async def test_a_failure_of_the_database_gives_the_text_back(ashore, caplog):
    shown = await opened(ashore.gm, "gm say")
    sql(ashore.database.path, "CREATE TRIGGER full BEFORE INSERT ON entry BEGIN SELECT RAISE(FAIL, 'no'); END")
    (await ashore.gm.submit(shown, "The wind drops.")).whispers("Nothing", "saved", "The wind drops.")
    caplog.get_records("call").clear()


@pytest.mark.parametrize("erased_by", ["time", "forgetting", "deletion"])
async def test_a_refused_text_is_not_kept_for_ever(ashore, erased_by):
    await ashore.ana.press("Set out", "Xanadu", "")
    ashore.clock.now += 23 * 3600
    await ashore.bot.orphans.loop()
    assert "Xanadu" in stored(ashore)
    if erased_by == "time":
        ashore.clock.now += 3600
        await ashore.bot.orphans.loop()
    elif erased_by == "forgetting":
        await ashore.ana("/me forget")
        await ashore.ana.press("Forget me")
    else:
        await ashore.gm("/campaign delete")
        await ashore.gm.press("Delete it")
    assert not sql(ashore.database.path, "SELECT * FROM refusedform")
    (await ashore.ana.press("Mend it")).refused("no longer")


@pytest.mark.parametrize("typed", [[filling(4000)], [filling(3998)], ["<!-- -->", filling(4000)], ["🙂" * 2000]])
async def test_an_adventure_whose_last_box_is_full_is_taken_to_be_cut(ashore, typed):
    shown = await opened(ashore.gm, "adventure add")
    (await ashore.gm.submit(shown, *typed)).refused("probably cut", typed[-1][-7:], "next box", "[Mend it]")
    (await ashore.gm("/adventure list")).privately("none yet")


async def test_any_other_full_box_is_too(ashore):
    shown = await opened(ashore.gm, "scene add", name="door")
    (await ashore.gm.submit(shown, "A door.", "\n" * 3994 + "pay: 5")).refused("probably cut", "Shorten it")


@pytest.mark.parametrize(
    ("typed", "ending"),
    [
        ([filling(3997)], "x\nLast wo"),
        ([filling(4000), "", "Last words."], "x\nLast words."),
        ([filling(4000), "## more"], "x\nLast wo\n## more"),
        ([filling(3900), "Last words."], "x\nLast wo\nLast words."),
    ],
)
def test_boxes_are_joined_and_a_line_that_was_cut_and_begun_again_counts_once(typed, ending):
    assert forms.join_boxes(typed).endswith(ending)


async def test_the_adventure_form_takes_a_file(ashore):
    gm = ashore.gm
    file = ("ferry.md", FERRY.format(5).encode())
    (await gm.submit(await opened(gm, "adventure add"))).refused("Paste", "attach")
    (await with_file(gm, await gm.open("Mend it"), ("a.pdf", b"%PDF-" + bytes(300_000)))).refused("word processor")
    assert "boxes" not in (await with_file(gm, await gm.open("Mend it"), file)).privately("Added", "The Ferry").private
    (await with_file(gm, await opened(gm, "adventure add"), file, "# Other")).privately("The Ferry", "boxes")


@pytest.mark.parametrize("name", ["…", "…and then", "Wait… what"])
async def test_a_forms_title_is_never_empty(ashore, name):
    assert (await opened(ashore.gm, "scene add", name=name)).modal["title"] == name
