"""Adventures, through the real bot."""

import re

import pytest

from bot.cards.card import Colour
from bot.cards.public import guide
from tests.bot.cogs.test_travel import BARE, buttons_of
from tests.support import manual
from tests.support.expedition import mentions
from tests.support.table import DUST, exported, restore, stored

VOTE = """# Post
reward: 500
days: 30
## Site: Mast
at: 0.5Nx0E
hidden: yes
## offer
when: landing
job: start
pay: 100
give: Parcel
vote: yes

Well?
- North -> north
- South -> south
- Stay
## north
to: Mast

Northward.
## south
Southward.
## done
at: Mast
after: north
job: done
"""


def add(table, text):
    return table.gm("/adventure add file:f", f=("plot.md", text.encode()))


@pytest.fixture
async def voting(table):
    await table.crewed(DUST)
    await add(table, VOTE)
    table.opening = await table.ana("/land at:0Nx0E")
    return table


@pytest.fixture
async def courier(table):
    """The manual's adventure, with its ice world three jumps away."""
    await table.gm(
        "/campaign start game:traveller", "/campaign set turns:0", "/ship set spike_drive:1 fuel_tank:4 fuel:4"
    )
    for row, name in enumerate(("Anvil", "Brill", "Cairn", "Rime"), 1):
        surface = "frozen" if name == "Rime" else "rock"
        await table.gm(f"/world add name:{name} uwp:B300500-9 hex:010{row} surface:{surface} {BARE}")
    await table.ana("/crew join name:Ana", "/crew set station:both pilot:2 swn_navigation:4 vehicle_piloting:60")
    await table.bo("/crew join name:Bo")
    shown = await table.gm.actor.slash(table.channel, "adventure add")
    report = await table.gm.submit(shown, manual.example("adventure", "preparing.md"), "", "")
    assert "Worth a look" not in report.privately("Added The Lost Courier", "16 scenes").private
    (await table.ana("/land")).shows("An underwriter")
    (await table.ana.press("Take the job")).shows("New job: The Lost Courier", "60,000")
    return table


def highlighted(step):
    return [button["label"] for button in buttons_of(step) if button["style"] == 1]


async def follow(table, step):
    """Press what is highlighted until nothing is, and return the last card and all that was told."""
    told = step.public
    for _ in range(40):
        if not highlighted(step):
            return step, told
        step = await table.ana.press(highlighted(step)[0])
        told += step.public
    raise AssertionError(told)


async def test_the_manuals_adventure_can_end_with_the_log_delivered(courier):
    step, told = await follow(courier, await courier.ana.press("Buy it"))
    assert mentions(told, "Wreck…Rime…14 d…65 d")
    assert told.count("Arrival at") == 3 and "salvager" not in told
    assert step.shows("The courier's pilot is alive")
    await courier.ana.press("Take the log")
    step, told = await follow(courier, await courier.bo.press("Take the log"))
    assert step.shows("reads the last page", "Job done", "Lost Courier")
    assert "draft" not in (await courier.ana("/wait hours:'10 d'")).shows("thirty years").public
    (await courier.ana("/purse")).privately("+Cr60,000", "+Cr5,000", "−Cr3,000")


async def test_or_with_the_pilot_saved(courier):
    await courier.dice(check="1 1")
    step, _ = await follow(courier, (await courier.ana.press("Lean on him")).shows("guards are thorough"))
    assert step.shows("A salvager has got to Rime first")
    await follow(courier, await courier.later(25))
    await courier.bo.press("Burn the log")
    step, _ = await follow(courier, (await courier.later(25)).shows("crew chooses", "Burn the log"))
    assert step.shows("No survivors", "Job failed")
    (await courier.ana("/wait hours:'10 d'")).shows("A draft arrives", "15,000")
    assert "60,000" not in (await courier.ana("/purse")).private


async def test_or_too_late(courier):
    await courier.ana.press("Buy it")
    (await courier.ana("/wait hours:'90 d'")).shows("closed the file", "Job failed")


async def test_the_adventure_in_help_can_be_played(table):
    await table.crewed(DUST)
    text = re.search("```\n(.*)```", guide.page(guide.Topic.ADVENTURES).blocks[0], re.DOTALL)[1]
    assert "Worth a look" not in (await add(table, text)).privately("Added The Beacon").private
    await table.ana("/land")
    await follow(table, await table.ana.press("Take the job"))
    (await table.ana.press("Climb")).shows("Job done", "Beacon", "10,000 MU")


async def test_a_vote_pings_the_others_and_shows_who_wants_what(voting):
    assert voting.opening.pings == ["bo"] and not highlighted(voting.opening)
    step = (await voting.ana.press("North")).shows("North: Ana", "[South]")
    assert step.pings == []
    (await voting.zed.press("South")).refused()
    (await voting.bo.press("South")).shows("North: Ana", "South: Bo")
    await voting.restart()
    (await voting.ana.press("South")).shows("chooses: South", "Southward.")
    (await voting.gm("/recap")).privately("chooses: South")


async def test_only_those_who_have_not_voted_are_reminded(voting):
    await voting.ana.press("North")
    assert (await voting.later(13)).pings == ["bo"]
    (await voting.later(12)).shows("Northward.")


async def test_a_vote_is_settled_once_the_others_are_away(voting):
    await voting.ana.press("North")
    away = await voting.bo("/me away")
    told = away.public + (await voting.later()).public
    assert "vote closes" in told and "Northward." in told and "default" not in told


async def test_one_player_decides_if_the_rest_are_already_away(voting):
    await voting.bo("/me away")
    (await voting.ana.press("North")).shows("Northward.")


async def test_a_forgotten_players_vote_goes_with_them(voting):
    await voting.bo.press("South")
    await voting.bo("/me forget")
    await voting.bo.press("Forget me")
    assert str(voting.bo.actor.id) not in stored(voting)
    (await voting.later(25)).shows("answer", "Stay")
    (await voting.gm("/adventure list")).privately("Post")


async def test_status_and_recap_show_the_job(voting):
    await voting.gm("/status")
    await voting.gm.press("Settle it: North")
    for command in ("/status", "/recap"):
        (await voting.ana(command)).privately("Post", "500 MU", "Mast", "30 d left")
    await voting.gm("/status")
    (await voting.gm.press("Job done: Post")).shows("It pays 500 MU")


async def test_undo_takes_back_all_of_a_scene_and_redo_restores_it(voting):
    await voting.ana.press("North")
    await voting.bo.press("North")
    (await voting.gm("/gm undo")).shows("[South]", "North: Ana")
    assert "Mast" not in (await voting.ana("/status")).private + (await voting.ana("/world show")).private
    await voting.gm("/gm redo")
    (await voting.ana("/status")).privately("Mast")
    await voting.gm("/gm undo", "/gm undo", "/gm undo")
    assert not re.search(
        "Post|Parcel|100 MU", (await voting.ana("/status")).private + (await voting.ana("/cargo")).private
    )
    (await voting.ana("/land at:0Nx0E")).shows("Well?", "New job")


async def test_adding_changing_and_removing_are_each_undone(table):
    await table.crewed(DUST)
    await add(table, VOTE)
    (await add(table, VOTE.replace("500", "900"))).privately("Changed Post")
    (await table.gm("/adventure remove name:post")).privately("Removed")
    for words in ("pays 900 MU", "pays 500 MU", "There are none yet"):
        (await table.gm("/gm undo", "/adventure list")).privately(words)
    (await table.gm("/gm redo", "/adventure list")).privately("pays 500 MU", "Mast is at")


async def test_undo_to_here_keeps_a_later_edit_and_takes_back_the_play(voting):
    card = voting.gm.find("GM screen")
    await voting.ana.press("North")
    await voting.bo.press("North")
    await add(voting, VOTE.replace("Northward.", "To the pole."))
    await voting.gm.press("", on=card)
    await voting.gm.press("Undo to here")
    await voting.gm.press("Take back")
    assert "Mast" not in (await voting.ana("/world show")).private
    await voting.ana.press("North")
    (await voting.bo.press("North")).shows("To the pole.", "Mast", "0.5Nx0E")


async def test_it_goes_on_after_an_export_and_import_with_its_undo_history(voting):
    await voting.ana.press("North")
    await add(voting, VOTE.replace("Northward.", "To the pole."))
    other = voting.another()
    await restore(other.gm, await exported(voting.gm))
    assert b"To the pole." in (await other.gm("/adventure export name:Post")).privately("last added").files["post.md"]
    await other.gm("/gm undo")
    assert (await other.gm("/adventure export name:Post")).files == {"post.md": VOTE.encode()}
    await other.bo("/status")
    _, told = await follow(other, (await other.bo.press("North")).shows("Northward."))
    assert "Job done" in told


async def test_the_players_journal_has_nothing_that_did_not_fire(voting):
    await voting.ana.press("South")
    await voting.bo.press("South")
    files = (await voting.gm("/campaign export")).files
    (journal,) = (content.decode() for name, content in files.items() if name.endswith("players.md"))
    assert "Southward" in journal and not re.search("Northward|Mast|offer", journal)


@pytest.mark.parametrize("command", ["add", "list", "export name:Post", "remove name:Post"])
async def test_players_can_use_none_of_it(voting, command):
    (await voting.ana(f"/adventure {command}")).refused("GM")


async def test_titles_and_scenes_are_suggested_to_the_gm_alone(voting):
    assert await voting.gm.suggestions("adventure list", "name") == ["Post"]
    assert await voting.gm.suggestions("scene play", "name", "sou") == ["Post: south"]
    assert await voting.gm.suggestions("scene remove", "name") == []
    assert (
        await voting.ana.suggestions("adventure list", "name")
        == await voting.ana.suggestions("scene play", "name")
        == []
    )


async def test_the_list_has_every_headline_first_and_pages(voting):
    await add(voting, "# Long\n" + "".join(f"## scene {n}\nday: {n + 2}\npay: 5\n" for n in range(150)))
    step = (await voting.gm("/adventure list")).privately("Post: job open", "Long: not started", "North → north")
    assert step.private.index("Long: not started") < step.private.index("offer:") and "scene 149" not in step.private
    (await voting.gm.press("More")).privately("page 2")
    assert "Long" not in (await voting.gm("/adventure list name:Post")).private
    (await voting.gm("/adventure list name:Pots")).refused("Did you mean")
    (await voting.gm("/scene list")).privately("/adventure list")
    (await voting.gm("/gm screen")).privately("[Adventures]")
    (await voting.gm.press("Adventures")).privately("Long: not started")


async def test_mistakes_and_warnings_that_do_not_fit_come_as_a_file(table):
    await table.crewed(DUST)
    few = (await add(table, "# T\n## a\npay: @everyone")).refused("1 mistake", "Line 3")
    assert not few.files and not few.pings
    many = (await add(table, "# T\n" + "".join(f"## s{n}\npay: x\n" for n in range(200)))).refused(
        "The attached file lists all 200"
    )
    assert many.files["adventure-report.txt"].count(b"Line ") == 200
    warned = await add(table, "# T\n" + "".join(f"## s{n}\nS.\n" for n in range(9)))
    assert warned.privately("Worth a look", "The attached file lists all 9").private.count("Nothing leads to") == 8
    (await table.gm.press("Check how I read it")).privately("s8: only by /scene play")


async def test_a_long_text_is_read_and_one_past_the_limit_is_refused(table):
    await table.crewed(DUST)
    (await add(table, "# T\n" + "".join(f"## s{n}\nday: 5\n\n{'Words. ' * 200}\n" for n in range(100)))).privately(
        "100 scenes"
    )
    (await add(table, "# T\n" + "x" * 300_000)).refused("at most 200 kB")


async def test_the_form_needs_a_world_and_joins_its_boxes(table):
    await table.gm("/campaign start")
    (await table.gm("/adventure add")).refused("world")
    await table.gm(DUST)
    shown = await table.gm.actor.slash(table.channel, "adventure add")
    (await table.gm.submit(shown, "# T\n## a\nday: 3", "## b\nday: 4", "## c\nday: 5")).privately("3 scenes")


async def test_one_that_waits_is_offered_by_its_button(table):
    await table.crewed(DUST)
    (await add(table, "# T\noffer: port\n## World: W\n## a\nA stranger, of {W}.")).privately("waits to be offered")
    await table.gm("/adventure list")
    (await table.gm.press("Offer it here")).refused("Line 3", "hexes")
    await table.gm("/world set hex:0101", "/world add name:Rime hex:0102")
    (await table.gm.press("Offer it here")).shows("A stranger, of Rime.")
    assert "Offer it here" not in (await table.gm("/adventure list")).private
    await table.gm("/adventure remove name:T")
    (await table.gm.press("Offer it here")).refused("removed")


async def test_a_single_scenes_form_takes_choices_and_options_and_gives_them_back(table):
    await table.landed(DUST)
    await table.gm("/scene add name:inside text:Dark.")
    shown = await table.gm.actor.slash(table.channel, "scene add", name="door")
    (await table.gm.submit(shown, "A door.\n- Go in -> inside", "pay: lots")).refused("Mend it")
    shown = await table.gm.actor.slash(table.channel, "scene add", name="door")
    (await table.gm.submit(shown, "A door.\n- Go in -> inside\n- Leave", "Pay: 2k\n\ndelay: 2 h")).privately("2,000 MU")
    (await table.gm("/scene list")).privately("Go in → inside", "inside: from another scene")
    (await table.gm("/scene remove name:inside")).refused("by door")
    (await table.ana("/wait hours:9")).shows("A door.", "receives 2,000 MU")
    (await table.ana.press("Go in")).shows("Dark.")


async def test_a_sheet_takes_them_too(table):
    await table.landed(DUST)
    sheet = (
        'name,text,after,Pay,job,goal\ndoor,"A door.\n- Go in -> inside",,,start,Get in\ninside,Dark.,door,5,done,\n'
    )
    sheet += 'lost,"- Go -> bad",,,,\nbad,Bad.,,lots,,\n'
    report = await table.gm("/scene import file:f", f=("scenes.csv", sheet.encode()))
    assert report.privately("`pay`".strip("`"), "names “bad”")
    (await table.gm("/scene play name:door")).shows("New job", "Get in")
    (await table.ana.press("Go in")).shows("Dark.", "Job done")


async def test_the_gm_is_told_what_a_new_one_waits_for_and_a_job_is_given_up_from_a_menu(table):
    await table.crewed(DUST)
    (await add(table, VOTE)).privately("The first is offer: on landing on Dust")
    assert "The first is" not in (await add(table, VOTE)).private
    await table.ana("/land")
    (await table.ana("/status")).privately("(Give it up (Post))")
    (await table.ana.press("Give it up")).privately("fails at once")
    (await table.ana.press("Give it up")).shows("Job failed", "Post", "Ana")


def colour(step):
    return step.messages[0].components[0]["accent_color"]


async def test_the_gms_cards_have_their_colours_and_a_heading_for_each_of_several(table):
    await table.crewed(DUST)
    assert colour(await add(table, VOTE)) == Colour.GOOD
    alone = await table.gm("/adventure list")
    assert colour(alone) == Colour.SECRET and alone.private.count("Post") == 1 and "Offer it" not in alone.private
    assert colour(await add(table, "# Later\noffer: port\n## a\nA.\n## b\nB.")) == Colour.WAITING
    both = (await table.gm("/adventure list")).private.splitlines()
    assert "Post" in both and "Later" not in both and "[Offer it here, now]" not in both
    (await table.gm("/adventure list name:Later")).privately("[Offer it here, now]")
    assert "/adventure list" not in (await table.gm("/adventure remove name:Post", "/scene list")).private


async def test_the_hold_says_what_is_not_for_sale(voting):
    await voting.gm("/cargo add:Cloth value:10")
    (await voting.ana("/cargo")).shows("Parcel · not for sale", "10 MU")
