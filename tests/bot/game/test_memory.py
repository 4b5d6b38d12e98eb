"""The campaign's memory through the real bot: its card, undo, a restart, an export and `/me forget`."""

import pytest

from bot.game import moves
from bot.game.session import Request
from rules.campaign.scenes import rulings
from rules.campaign.scenes.definition import SceneForm
from tests.support.stories import GATE, letter
from tests.support.table import DUST, exported, restore, sql, stored

JOB = (
    "The Gate · done · Day 1 · Dust\n  Ana chose “Pay a fine”. The fine comes out of the fee. It paid 7,000 MU in all."
)
LINE = "The guard thinks well of the crew."
COMES = "A letter comes."


async def add(table, text):
    return await table.gm("/adventure add file:f", f=("a.md", text.encode()))


async def logbook(person):
    await person("/recap")
    return (await person.press("Logbook")).only_private


async def rule_many(table, options):
    """Make a ruling for each of these, without the time that its card would take."""
    request = Request(None, table.guild.id, table.channel.id, None, table.gm.actor.id, "gm")
    for lines in options:
        form = SceneForm("So it goes.", option_lines=lines)
        await table.bot.game.change(
            request, lambda session, form=form: moves.make_move(session, lambda play: rulings.rule(play, form))
        )


@pytest.fixture
async def gate(table):
    await table.landed(DUST)
    await add(table, GATE)
    await table.gm("/scene play name:hired")
    return table


async def test_the_logbook_is_private_and_has_lines_then_jobs_then_worlds(gate):
    assert "Each job is written here when it ends." in await logbook(gate.bo)
    (await gate.ana.press("Pay a fine")).shows(f"In the logbook: {LINE}", "[Logbook]")
    page = (await gate.bo.press("Logbook")).only_private
    assert page == f"Logbook\nTo remember\n- {LINE}\nJobs\n- {JOB}\nWorlds visited\n- Dust"


async def test_undo_unsays_it_and_redo_says_it_again(gate):
    await add(gate, letter("after: The Gate: fined", "delay: 1 h"))
    await gate.ana.press("Pay a fine")
    assert JOB in await logbook(gate.bo)
    await gate.gm("/gm undo")
    assert "The Gate" not in await logbook(gate.bo) and LINE not in await logbook(gate.bo)
    await gate.gm("/gm redo")
    assert JOB in await logbook(gate.bo)
    await gate.gm("/gm undo")
    await gate.ana.press("Force it")
    assert COMES not in (await gate.ana("/wait hours:2")).public and "failed" in await logbook(gate.bo)


async def test_undo_to_here_unsays_it_too_although_the_sequel_stays(gate):
    card = gate.gm.find("GM screen")
    await gate.ana.press("Pay a fine")
    await add(gate, letter("after: The Gate: fined", "delay: 1 h"))
    await gate.gm.press("", on=card)
    await gate.gm.press("Undo to here")
    await gate.gm.press("Take back")
    await gate.ana.press("Think it over")
    assert COMES not in (await gate.ana("/wait hours:2")).public


async def test_a_scene_that_plays_as_a_hold_ends_is_undone_with_its_memory(table):
    await table.landed(DUST)
    await add(table, "# Omen\n## omen\nA bird.")
    await add(table, letter("after: Omen: omen", "remember: It came"))
    await table.gm("/gm hold", "/scene play name:omen")
    (await table.gm("/gm hold")).shows(COMES)
    await table.gm("/gm undo")
    assert "It came" not in await logbook(table.bo)


async def test_it_survives_a_restart_and_an_export_whose_journals_begin_with_it(gate):
    await gate.ana.press("Pay a fine")
    await gate.gm('/adventure remove name:"The Gate"')
    await gate.restart()
    files = (await gate.gm("/campaign export")).files
    for name in ("koann-players.md", "koann-gm.md"):
        opening = files[name].decode().partition("## The story")[0]
        assert f"## Logbook\n\n### To remember\n\n- {LINE}\n\n### Jobs\n\n- **The Gate** · done" in opening
    copy = gate.another()
    await restore(copy.gm, await exported(gate.gm))
    assert JOB in await logbook(copy.bo)
    await add(copy, letter("after: The Gate: fined"))
    (await copy.ana("/wait hours:1")).shows(COMES)


@pytest.mark.parametrize("answers", [["Pay a fine"], ["Think it over"], ["Think it over", "Give it up"]])
async def test_a_player_who_is_forgotten_leaves_the_logbook_and_the_open_job(gate, answers):
    await gate.ana("/crew set rename:Anastasia")
    for answer in answers:
        await gate.ana("/status")
        await gate.ana.press(answer)
    if "Give it up" in answers:
        (await gate.ana.press("Give it up")).shows("Job failed")
    await logbook(gate.bo)
    await gate.ana("/me forget")
    await gate.ana.press("Forget me")
    assert "Anastasia" not in stored(gate) + await logbook(gate.bo)


async def test_a_line_cannot_ping_or_break_out(table):
    await table.landed(DUST)
    await rule_many(table, ["remember: **@everyone** [a](https://b.c)"])
    await table.bo("/recap")
    (message,) = (await table.bo.press("Logbook")).messages
    assert "\\\\*\\\\*@\\u200beveryone" in repr(message.components)


async def test_a_long_logbook_is_paged_and_adds_nothing_to_a_move(table):
    async def bytes_of_a_move():
        await table.ana("/wait hours:1")
        columns = "length(public) + length(secret) + length(snapshot) + coalesce(length(memory), 0)"
        return sql(table.database.path, f"SELECT {columns} FROM entry ORDER BY seq DESC LIMIT 1")[0][0]

    def jobs(numbers):
        return (lines for n in numbers for lines in (f"job: start\ngoal: Errand {n}", f"job: done\nremember: Debt {n}"))

    await table.landed(DUST)
    await rule_many(table, jobs(range(2)))
    after_two = await bytes_of_a_move()
    await rule_many(table, jobs(range(2, 200)))
    assert await bytes_of_a_move() < after_two * 1.02
    pages = [await logbook(table.bo)]
    while "[More]" in pages[-1]:
        pages.append((await table.bo.press("More")).only_private)
    assert len(pages) > 5 and "".join(pages).count("Errand") == "".join(pages).count("Debt") == 200


async def test_the_gm_can_export_any_text_of_the_library_or_a_whole_season(table):
    await table.landed(DUST)
    assert await table.gm.suggestions("adventure export", "name", "ninth") == [
        "Season: The Ninth Boat",
        "The Ninth Boat",
    ]
    assert await table.ana.suggestions("adventure export", "name", "ninth") == []
    assert list((await table.gm('/adventure export name:"the plover"')).files) == ["the-plover.md"]
    assert len((await table.gm('/adventure export name:"the walled gardens"')).files) == 6
    season = (await table.gm('/adventure export name:"Season: The Ninth Boat"')).privately("parts of that season")
    for text in season.files.values():
        assert "Worth a look" not in (await add(table, text.decode())).privately("Added").private
    (await table.gm('/adventure export name:"The Ninth Boat"')).privately("as it was last added")
    (await table.gm("/adventure export name:Nothing")).refused("No adventure is called")


async def test_asides_do_not_bring_a_library_job_nearer_to_being_cleared_away(table):
    def chatter(session):
        for _ in range(120):
            moves.append_aside(session, say="Hm.")

    await table.gm("/campaign start game:traveller", "/world add name:Port uwp:A867777-9 hex:0101")
    await table.ana("/crew join")
    await table.gm("/gm set ship_at:Starport")
    board = table.ana.find("Postage")[1]["options"]
    await table.ana.press("Postage")
    await table.ana.press("Take the job")
    await table.gm("/status")
    await table.gm.press("Job failed")
    await table.bot.game.change(Request(None, table.guild.id, table.channel.id, None, table.gm.actor.id, "gm"), chatter)
    await table.ana.press(board[1]["label"])
    (await table.gm("/adventure list")).privately("Forty Years' Postage: job failed")
