"""Turns, proposals and rulings through the real bot: timers, pings, undo, import and being forgotten."""

import re
from collections import Counter
from random import Random

import pytest
from discord import ButtonStyle

from tests.support.table import DUST, EPHEMERAL, body, exported, parts, restore, sql, stored

PLOT = b"""# The Gate
## outer
A clerk.
- Argue -> guard
- Leave
## guard
The guard is bored.
- Pay him (costs 100) -> inside
- Sneak -> inside
- Sing -> inside
- Dance -> inside
- Run
## inside
The door opens.
"""
HOSTILE = "**@everyone** <@1> `/gm undo` ||x|| https://example.com"


async def at_the_gate(table):
    await table.crewed(DUST)
    await table.gm("/campaign set turns:8", "/purse amount:1000")
    await table.gm("/adventure add file:f", "/scene play name:outer", f=("plot.md", PLOT))
    await table.ana.press("Argue")
    return table


@pytest.fixture
async def gate(table):
    return await at_the_gate(table)


async def test_a_suggestion_pings_the_other_player_keeps_every_answer_and_goes_ahead_in_time(gate):
    step = await gate.ana.press("Pay him")
    step.shows(
        "Ana suggests: Pay him.", "The guard is bored.", "[Agree (Pay him, 100 MU)]", "[Run]", "[Something else…]"
    )
    assert step.public.count("⏳") == 1 and "waiting for you to answer a suggestion." in step.public
    assert step.pings == ["bo"]
    status = (await gate.bo("/status")).private
    assert status.index("The guard is bored.") < status.index("Ana suggests") < status.index("has to agree")
    await gate.restart()
    assert "door" not in (await gate.later(7.9)).public
    (await gate.later(0.2)).shows("the suggestion goes ahead", "Ana chooses: Pay him", "The door opens")


async def test_a_question_says_who_can_only_suggest_an_answer(gate):
    await gate.ana("/crew set rename:*Ana*")
    (await gate.bo("/status")).whispers("Anyone can answer, but *Ana* decided last and can only make a suggestion.")


@pytest.mark.parametrize(
    ("who", "command"),
    [("bo", "/me away"), ("gm", "/campaign set turns:0"), ("ana", "/crew leave"), ("bo", "/purse amount:-900")],
)
async def test_a_question_names_nobody_if_no_answer_would_wait(gate, who, command):
    await gate.people[who](command)
    assert "decided last" not in (await gate.gm("/status")).whispers("The guard is bored.").private


async def test_other_buttons_never_push_a_scenes_off_the_card(gate):
    step = await gate.bo("/purse amount:-900")
    step.shows("[Agree]", "[Not yet]", "[Sneak]", "[Sing]", "[Dance]", "[Run]", "[Something else…]")


async def test_a_rulings_choices_at_a_find_are_all_shown_and_the_find_comes_back_after_an_import(table):
    await table.underway()
    await table.dice(hourly=27, stealth=10, lifeform=6)
    await table.ana("/transit hour")
    await table.gm("/status")
    step = await table.gm.press("Antimony)", "It hums.\n- Tap -> end\n- Kick\n- Lick\n- Sing\n- Hold", "")
    step.shows("[Tap]", "[Kick]", "[Lick]", "[Sing]", "[Hold]", "[Something else…]")
    await restore((copy := table.another()).gm, await exported(table.gm))
    await copy.bo("/status")
    (await copy.bo.press("Kick")).shows("has found", "Antimony", "[Mine Antimony")


async def test_it_goes_ahead_at_once_if_the_other_player_goes_away(gate):
    await gate.ana.press("Pay him")
    (await gate.bo("/me away")).shows("is away", "The door opens")


async def test_a_suggestion_pings_all_the_other_players_and_outlasts_one_of_them_leaving(gate):
    await gate.zed("/crew join name:Zed")
    step = await gate.ana.press("Pay him")
    assert step.shows(f"<@{gate.bo.actor.id}> or <@{gate.zed.actor.id}> has to agree").pings == ["bo", "zed"]
    assert "door" not in (await gate.bo("/crew leave")).shows("Bo").public
    (await gate.zed.press("Agree")).shows("The door opens")


async def test_it_goes_ahead_at_once_if_the_only_other_player_leaves(gate):
    await gate.ana.press("Pay him")
    said = (await gate.bo("/crew leave")).public + (await gate.later()).public
    assert "The door opens" in said


async def test_a_vote_that_comes_off_hold_pings_only_those_who_have_not_voted(table):
    await table.crewed(DUST)
    await table.zed("/crew join name:Zed")
    plot = PLOT.replace(b"## outer\n", b"## outer\nvote: yes\n\n")
    await table.gm("/adventure add file:f", "/scene play name:outer", f=("plot.md", plot))
    await table.ana.press("Argue")
    await table.bo.press("Something else", "I sing.", "")
    assert (await table.bo.press("Withdraw")).pings == ["zed"]


async def test_a_suggested_command_outlasts_undo_redo_and_import(gate):
    await gate.bo.press("Run")
    (await gate.bo("/purse amount:-900 reason:Guns")).shows("Bo suggests: Spend 900 MU (Guns)")
    await gate.ana.press("Agree")
    (await gate.gm("/gm undo")).shows("Bo suggests", "[Agree]")
    await gate.gm("/gm undo", "/gm redo")
    other = gate.another()
    await restore(other.gm, await exported(gate.gm))
    await other.ana("/status")
    (await other.ana.press("Agree")).shows("Bo spends 900 MU: Guns")


async def test_an_idea_is_plain_text_pings_only_the_gm_and_reaches_the_journal(gate):
    step = await gate.bo.press("Something else", HOSTILE, "")
    step.shows("Bo has an idea", "Waiting for the GM", "waiting for you to rule on Bo's idea")
    assert step.pings == ["gm"] and step.public.count("example.com") == 1
    assert not re.search(r"(?<!\\)\*\*@|<@1>|</gm|(?<!\\)\|\|x", str(body(step.messages[0])).replace("\\\\", "\\"))
    (await gate.ana("/recap")).privately("Bo has an idea", "The guard is bored.")
    files = (await gate.gm("/campaign export")).files
    assert b"has an idea" in next(content for name, content in files.items() if name.endswith("players.md"))
    (await gate.later(24)).shows("without a ruling", "The guard is bored.", "[Pay him")
    (await gate.ana("/status")).privately("The GM has yet to rule on Bo's idea.")


async def test_an_idea_with_no_choice_open_pings_once_and_is_told_at_the_gms_next_command(gate):
    await gate.bo.press("Run")
    await gate.bo("/status")
    step = await gate.bo.press("Something else", "I find a bar.", "")
    assert step.shows("waiting for you to rule on Bo's idea").pings == ["gm"]
    assert not (await gate.bo.press("Something else", "I find an inn.", "For my contact.")).pings
    await gate.restart()
    (await gate.another().gm("/help")).privately("I find an inn.", "For my contact.", "Rule it")
    assert "inn" not in (await gate.gm("/purse")).private
    await gate.bo.press("Something else", "", "y" * 500)
    status = (await gate.gm("/status")).private
    assert status.count("y" * 500) == 1 and "Something else" not in status


async def test_a_secret_is_told_at_the_gms_next_command_whatever_it_is(gate):
    await gate.bo.press("Something else", "", "I pocket it.")
    (await gate.gm("/purse")).whispers("I pocket it.")


async def test_a_mistake_in_a_ruling_loses_nothing_and_a_ruling_is_one_undo(gate):
    await gate.bo.press("Something else", "I offer my flask.", "")
    await gate.gm("/status")
    (await gate.gm.press("Rule it", "He drinks.\n- Push past -> inside\n- Wait", "pya: 5")).refused("pya")
    form = await gate.gm.open("Mend it")
    assert "He drinks." in str(form.modal) and "pya: 5" in str(form.modal)
    (await gate.gm.submit(form, "He drinks.\n- Push past -> inside\n- Wait", "pay: 5")).shows("[Push past]", "1,005")
    assert "ruling" not in (await gate.gm("/scene list")).private
    (await gate.gm("/gm undo")).shows("The guard is bored.", "I offer my flask.")
    await gate.gm("/gm redo")
    other = gate.another()
    await restore(other.gm, await exported(gate.gm))
    await other.bo("/status")
    (await other.bo.press("Push past")).shows("The door opens.")


async def test_a_secret_outlasts_undo_and_its_answer_can_be_undone(gate):
    await gate.gm("/campaign set pace:5")
    (await gate.bo.press("Something else", "", "I pocket the sextant.")).privately("Only the GM will see this")
    await gate.gm("/gm undo", "/gm undo", "/gm redo")
    other = gate.another()
    await restore(other.gm, await exported(gate.gm))
    (await other.gm("/status")).privately("I pocket the sextant.")
    assert "yours" not in (await other.gm.press("Rule it", "It is yours.", "")).public
    (await other.bo.press("Read")).privately("It is yours.")
    assert "sextant" not in (await other.gm("/status")).private
    await other.gm("/gm undo")
    (await other.gm("/status")).privately("I pocket the sextant.")


async def test_other_players_see_the_same_with_a_secret_and_without(table):
    seen = []
    for each, secret in ((table, "I pocket it."), (table.another(), "")):
        await at_the_gate(each)
        await each.ana.press("Sneak")
        await each.gm("/gm undo")
        await each.bo("/me away")
        if secret:
            await each.bo.press("Something else", "", secret)
        await each.ana("/status", "/recap")
        await each.ana.press("Sing")
        await each.gm("/gm undo", "/gm undo")
        await each.bo("/me away back:true")
        await each.bo.press("Something else", "I wave.", secret)
        await each.ana("/status", "/recap")
        seen.append([re.sub(r"\d{15,}", "ID", repr(body(message))) for message in each.ana.saw])
    assert seen[0] == seen[1]


async def test_forgetting_a_player_removes_their_words_and_frees_the_choice(gate):
    await gate.bo("/crew set rename:Quillon", "/purse amount:-900 reason:Zithers")
    await gate.bo.press("Something else", "I yodel.", "I pocket the sextant.")
    await gate.bo("/me forget")
    await gate.bo.press("Forget me")
    assert not re.search("Quillon|Zithers|yodel|sextant", stored(gate))
    await gate.later()
    await gate.ana("/status")
    (await gate.ana.press("Pay him")).shows("The door opens.")


def unread_press(message):
    """What someone who is not reading presses: the highlight, or else a menu's first line, or else any button."""
    controls = [part for part in parts(body(message)) if "custom_id" in part and ":screen:" not in part["custom_id"]]
    controls = [each for each in controls if not re.search("…|Full log|Not yet", each.get("label", ""))]
    control = min(controls, key=lambda each: (each.get("style") != ButtonStyle.primary.value, "options" not in each))
    return (control["options"][0]["label"] if "options" in control else ""), (message, control)


async def test_a_fortnight_in_three_time_zones_shares_out_the_decisions(table):
    """Each player looks in once a day, at 19:00 their time, and presses until a press has to wait for someone else."""
    table.bot.game.random = Random(1)
    await table.gm("/campaign start game:traveller")
    await table.gm.press("Roll a subsector")
    visits = [(table.ana, "Asia/Tokyo", 10), (table.bo, "Europe/Berlin", 18), (table.zed, "America/Chicago", 1)]
    for (player, zone, _), role in zip(visits, ("Pilot", "Navigator", "Scientist"), strict=True):
        await player(f"/crew join role:{role}", f"/me timezone zone:{zone}")
    ((campaign_id,),) = sql(table.database.path, "SELECT id FROM campaign")
    decisions = Counter()

    async def turns():
        return (await table.bot.game.load(campaign_id)).snapshot.state.public.turns

    for hour in range(14 * 24):
        if "suggestion goes ahead" in (await table.later(1)).public:
            decisions[(await turns()).last_decider] += 1
        for player in (player for player, _, at in visits if (hour + 1) % 24 == at):
            for _ in range(60):
                before = await turns()
                card = next(m for m in reversed(player.saw) if m.components and not m.flags & EPHEMERAL)
                label, control = unread_press(card)
                step = await player.press(label, on=control)
                assert len(set(before.absent) - {player.actor.id}) < 2, "someone was left to play alone"
                decisions[player.actor.id] += (await turns()).last_decider != before.last_decider
                if not step.public or "suggests" in step.public:
                    break
    assert decisions.total() >= 3 * 14 and max(decisions.values()) <= decisions.total() / 2, decisions


async def test_a_form_for_an_idea_that_was_withdrawn_gives_back_what_was_typed(gate):
    await gate.bo.press("Something else", "I sing.", "")
    await gate.gm("/status")
    form = await gate.gm.open("Rule it")
    await gate.bo.press("Withdraw")
    await gate.ana.press("Something else", "I dance.", "")
    (await gate.gm.submit(form, "He claps.", "pay: 5")).refused("out of date", "He claps.", "pay: 5")


async def test_the_form_for_a_secret_says_that_everyone_sees_its_effects(gate):
    await gate.bo.press("Something else", "", "I steal.")
    await gate.gm("/status")
    assert "Effects, which everyone sees" in str((await gate.gm.open("Rule it")).modal)


async def test_undo_quotes_a_long_idea_until_its_writer_is_forgotten(gate):
    await gate.bo.press("Something else", "I sing " + "la " * 60, "")
    (await gate.gm("/gm undo")).shows("takes back “Bo has an idea: “I sing la la")
    await gate.bo("/me forget")
    await gate.bo.press("Forget me")
    files = (await gate.gm("/campaign export")).files
    assert not any(b"I sing" in content for content in files.values())


async def test_a_ruling_in_a_job_has_one_heading_and_undo_quotes_its_prose(table):
    await table.crewed(DUST)
    plot = b"# Heron\n## a\njob: start\n\nA door.\n- In -> b\n- Out\n## b\njob: done"
    await table.gm("/adventure add file:f", "/scene play name:a", f=("plot.md", plot))
    assert (await table.gm("/gm say text:'It **creaks**.'")).shows("A door.").public.count("📋") == 1
    (await table.gm("/gm undo")).shows("takes back “It creaks”")
