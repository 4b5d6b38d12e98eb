"""The practice table's adventure and its other players, without a browser."""

from contextlib import asynccontextmanager
from random import Random

import pytest
from simcord.results import ResponseMessage

from bot.practice import adventure
from bot.practice.table import practice_table
from tests.support.expedition import Middling
from tests.support.table import EPHEMERAL, body, parts, plain

BLUE = "the blue button"
IDEA = f"Scientist has an idea: “{adventure.IDEA}”"
SUGGESTION = "Pilot suggests: Tell the captain to own up first"
VOTE = "Which way?\n- Left -> end\n- Right -> end"


class User:
    """The GM and captain. As on the page, the other players act once after each thing that they do."""

    def __init__(self, table):
        self.table = table
        self.actor = table.people[0]

    def messages(self):
        every = self.table.env.backend.messages[self.table.channel.id].values()
        return [each for each in every if each.visible_to(self.actor.id)]

    def card(self, private=False):
        """The newest card that has buttons."""
        cards = (each for each in reversed(self.messages()) if bool(each.flags & EPHEMERAL) is private)
        return next(each for each in cards if any("custom_id" in part for part in parts(each.components)))

    @property
    def sees(self):
        return plain(self.card().components)

    @property
    def told(self):
        return "\n".join(plain(body(each)) for each in self.messages())

    async def _then_others(self, action):
        result = await action
        await self.table.crewmates.act()
        assert not await self.table.crewmates.act() and not self.table.env.errors
        return result

    async def type(self, command, **options):
        await self._then_others(self.actor.slash(self.table.channel, command, **options))

    async def press(self, label, card=None):
        card = card or self.card()
        message = ResponseMessage(self.table.env, card)
        for part in parts(card.components):
            if label in part.get("label", "") or (label == BLUE and part.get("style") == 1):
                return await self._then_others(self.actor.click(message, custom_id=part["custom_id"]))
            for option in (each for each in part.get("options", []) if label in each["label"]):
                pick = self.actor.select(message, [option["value"]], custom_id=part["custom_id"])
                return await self._then_others(pick)
        raise AssertionError(f"There is no {label} on:\n{plain(card.components)}")

    async def press_privately(self, label):
        return await self.press(label, self.card(private=True))

    async def follow_blue_to(self, text):
        for _ in range(30):
            if text in self.sees:
                return
            await self.press("Steer clear" if "[Steer clear" in self.sees else BLUE)  # Strangers have no blue button.
        raise AssertionError(self.sees)

    async def take_the_job(self, *first):
        for label in (BLUE, "The Plover", *first, "Take the job"):
            await self.press(label)

    async def rule(self, text="You find a cash box.", effects="pay: 200"):
        form = await self.press_privately("Rule it…")
        await self._then_others(self.actor.submit_modal(form, {"0": text, "1": effects}))

    async def reach_the_idea(self, *first):
        await self.take_the_job(*first)
        await self.follow_blue_to(IDEA)
        await self.press("GM screen")

    async def reach_the_suggestion(self):
        await self.reach_the_idea()
        await self.rule()
        await self.press("Cut the weld")
        await self.follow_blue_to(SUGGESTION)


@asynccontextmanager
async def seated(random=None):
    async with practice_table(random or Middling()) as table:
        yield User(table)


async def test_the_idea_holds_the_choice_until_the_gm_rules():
    async with seated() as you:
        assert you.card().attachments and "% safe" in you.sees
        await you.reach_the_idea()
        assert "Waiting for the GM" in you.sees and "[Cut the weld" not in you.sees
        assert you.told.index("Press GM screen on the card below") < you.told.index(IDEA)
        await you.rule()
        assert "You find a cash box." in you.sees and "Purse 10,200 MU" in you.sees
        await you.press("Cut the weld")
        assert "Pilot agrees" in you.sees and "now has: Flight recorder" in you.sees


async def test_a_user_who_skips_the_advice_is_shown_how_to_rule_and_need_write_nothing():
    async with seated() as you:
        await you.take_the_job()
        await you.follow_blue_to(IDEA)
        await you.press("Withdraw my idea")
        assert "Waiting for the GM" in you.sees
        await you.type("status")
        await you.rule("", "")
        assert "[Cut the weld" in you.sees


@pytest.mark.parametrize(
    ("answers", "result"),
    [
        (["Agree"], "It pays 6,000 MU"),
        (["Give it to the assessor"], "It pays 9,000 MU"),
        (["Wipe ten seconds"], "Job done"),
        (["Not yet", "Sell it to the captain"], "Job failed"),
    ],
)
async def test_each_answer_to_the_suggestion_ends_the_job_with_the_subsector_open(answers, result):
    async with seated() as you:
        await you.reach_the_suggestion()
        assert you.told.count("[Give it to the assessor]") == 1  # so the suggestion cannot be missed
        for label in answers:
            await you.press(label)
        assert result in you.sees and "more to try" in plain(you.messages()[-1].components)
        if "[Take Antique sextant" in you.sees:
            await you.press("Take Antique sextant")
        await you.type("status")
        assert "(Cargo rack" in plain(you.card(private=True).components)
        await you.press_privately("Take off")
        assert "Pilot agrees" in you.told and "orbit" in you.sees
        assert you.told.count("more to try") == 1


async def test_giving_up_the_job_ends_the_practice_too():
    async with seated() as you:
        await you.take_the_job()
        await you.type("status")
        await you.press_privately("Give it up")
        await you.press_privately("Give it up")
        assert "Job failed" in you.sees and you.told.count("more to try") == 1


@pytest.mark.parametrize("seed", range(3))
async def test_the_blue_button_leads_to_the_idea_and_the_suggestion_and_the_end(seed):
    async with seated(Random(seed)) as you:
        await you.reach_the_suggestion()
        await you.press(BLUE)
        assert "Job done" in you.sees


async def test_the_pilot_suggests_at_the_wreck_if_the_turn_falls_there():
    async with seated() as you:
        await you.reach_the_idea("Ask what the story is")
        await you.rule()
        assert "Pilot suggests: Cut the weld" in you.sees
        await you.press("Agree")
        await you.follow_blue_to("[Give it to the assessor]")
        await you.press("Give it to the assessor")
        assert "Job done" in you.sees and you.told.count("The Pilot has a suggestion") == 1


async def test_undo_goes_back_past_every_move_of_the_other_players():
    async with seated() as you:
        await you.reach_the_suggestion()
        for _ in range(15):
            await you.type("gm undo")
            if "[Take the job]" in you.sees:
                break
        assert "[Take the job]" in you.sees and you.told.count("leaves it to you") == 1


async def test_the_gm_can_settle_a_suggestion_whose_agreement_was_undone():
    async with seated() as you:
        await you.take_the_job("Ask what the story is")
        await you.type("gm undo")
        assert "Captain suggests: Take the job" in you.sees
        await you.press("GM screen")
        await you.press_privately("Let it go ahead")
        assert "New job" in you.sees


async def test_the_pilot_votes_with_the_user():
    async with seated() as you:
        form = await you.actor.slash(you.table.channel, "gm say")
        await you.actor.submit_modal(form, {"0": VOTE, "1": "vote: yes"})
        assert not await you.table.crewmates.act()
        await you.press("Left")
        assert "Pilot casts the deciding vote, and the crew chooses: Left" in you.told
