"""The practice game's other players, who press the real bot's buttons by themselves."""

from collections import Counter
from contextlib import suppress

import simcord
from simcord.backend.models import Message
from simcord.components import walk_components
from simcord.results import InteractionResult, ResponseMessage

from bot.game.service import Game, NoCampaign
from bot.game.session import Request
from bot.practice import adventure, coach
from rules.campaign import PublicState
from rules.campaign.scenes.firing import answer_key
from rules.campaign.scenes.state import SceneChoice
from rules.campaign.turns.state import Suggestion


class _NoButton(Exception):
    """No card in the channel has the button, as when the user has deleted one."""


class Crewmates:
    """The Scientist has one idea. The Pilot makes one suggestion, and otherwise sides with the user."""

    def __init__(
        self,
        env: simcord.Env,
        game: Game,
        channel: simcord.ChannelHandle,
        scientist: simcord.MemberActor,
        pilot: simcord.MemberActor,
    ) -> None:
        self.env = env
        self.game = game
        self.channel = channel
        self.scientist = scientist
        self.pilot = pilot
        self._has_had_idea = False
        self._has_suggested = False
        self._times_asked: Counter[str] = Counter()  # by the key of the button that sides with the user

    async def act(self) -> bool:
        """Make any move that falls to one of them, and return whether there was one."""
        request = Request(0, self.pilot.guild.id, self.channel.id, None, self.pilot.id, self.pilot.name)
        with suppress(NoCampaign, _NoButton):
            return await self._act_on(await self.game.read(request, lambda session: session.public))
        return False

    async def _act_on(self, public: PublicState) -> bool:
        if public.pause_reason is not None or not {self.scientist.id, self.pilot.id} <= set(public.crew.players):
            return False
        if (choice := public.find_choice(Suggestion)) and public.suggestion:
            return self.pilot.id in public.suggestion.asked and await self._side_with_user(f"{choice.id}.agree")
        choice = public.find_choice(SceneChoice)
        if not (choice and isinstance(scene := choice.subject, SceneChoice)) or choice.is_left_to_gm:
            return False
        keys = {answer.text: f"{choice.id}.{answer_key(answer)}" for answer in scene.answers}
        if scene.votes and self.pilot.id not in scene.answered_by:  # Two votes of three are a majority.
            return await self._side_with_user(keys[scene.answers[scene.votes[-1].answer].text])
        if adventure.IDEA_CUE in keys and not self._has_had_idea:
            return await self._have_idea()
        # Only the last player to decide makes a suggestion. Anyone else's press would settle the choice.
        would_suggest = public.settings.turns and public.turns.last_decider == self.pilot.id
        favourite = next((keys[text] for text in adventure.FAVOURITE_ANSWERS if text in keys), None)
        if favourite and would_suggest and not self._has_suggested:
            return await self._suggest(favourite)
        return False

    async def _side_with_user(self, key: str) -> bool:
        """Press a button only once. Pressing it again after an undo would stop the user from going further back."""
        self._times_asked[key] += 1
        if self._times_asked[key] == 1:
            await self._press(self.pilot, key)
        elif self._times_asked[key] == 2:
            await self._say(adventure.LEFT_TO_USER)
        return self._times_asked[key] <= 2

    async def _have_idea(self) -> bool:
        self._has_had_idea = True
        await self._say(adventure.HOW_TO_RULE)
        form = await self._press(self.scientist, "propose")
        await self.scientist.submit_modal(form, {"0": adventure.IDEA})
        return True

    async def _suggest(self, key: str) -> bool:
        self._has_suggested = True
        card, _ = self._find(key)
        await self._say(adventure.HOW_TO_SETTLE)
        await self._press(self.pilot, key)
        # The scene's card fills a phone's screen, so the user would answer there and never see the suggestion below.
        [box] = card.components
        prose = [part for part in box["components"] if not any("custom_id" in each for each in walk_components([part]))]
        self.env.backend.edit_message(self.channel.id, card.id, {"components": [box | {"components": prose}]})
        return True

    async def _say(self, text: str) -> None:
        await coach.say(self.env.bot, self.channel.id, text)

    async def _press(self, player: simcord.MemberActor, key: str) -> InteractionResult:
        card, custom_id = self._find(key)
        return await player.click(ResponseMessage(self.env, card), custom_id=custom_id)

    def _find(self, key: str) -> tuple[Message, str]:
        """Return the newest public card that has a button with this key, and that button's id."""
        for card in reversed(self.env.backend.messages[self.channel.id].values()):
            for part in walk_components(card.components) if card.visible_to(self.pilot.id) else ():
                if part.get("custom_id", "").endswith(f":{key}"):
                    return card, part["custom_id"]
        raise _NoButton
