"""The practice game's other players, who press the real bot's buttons by themselves."""

from contextlib import suppress

import simcord
from simcord.components import walk_components
from simcord.results import InteractionResult, ResponseMessage

from bot.game.service import Game, NoCampaign
from bot.game.session import Request
from bot.practice import adventure, coach
from rules.campaign import Choice, PublicState
from rules.campaign.scenes.firing import answer_key
from rules.campaign.scenes.state import SceneChoice
from rules.campaign.turns.state import Suggestion


class Crewmates:
    """Two players who agree with the user. The Scientist also has one idea, and the Engineer makes one suggestion."""

    def __init__(
        self,
        env: simcord.Env,
        game: Game,
        channel: simcord.ChannelHandle,
        scientist: simcord.MemberActor,
        engineer: simcord.MemberActor,
    ) -> None:
        self.env = env
        self.game = game
        self.channel = channel
        self.scientist = scientist
        self.engineer = engineer
        self._has_had_idea = False
        self._has_suggested = False
        self._answered: set[str] = set()  # the keys of the buttons that they have pressed to side with the user
        self._left_to_user: set[str] = set()

    async def act(self) -> bool:
        """Make the next move that falls to one of them, and return whether there was one."""
        request = Request(0, self.engineer.guild.id, self.channel.id, None, self.engineer.id, self.engineer.name)
        with suppress(NoCampaign):
            return await self._act_on(await self.game.read(request, lambda session: session.public))
        return False

    async def _act_on(self, public: PublicState) -> bool:
        if public.pause_reason is not None:
            return False
        if (choice := public.find_choice(Suggestion)) and public.suggestion:
            return await self._agree(choice, public.suggestion)
        choice = public.find_choice(SceneChoice)
        if not (choice and isinstance(scene := choice.subject, SceneChoice)) or choice.is_left_to_gm:
            return False
        keys = {answer.text: f"{choice.id}.{answer_key(answer)}" for answer in scene.answers}
        if scene.is_vote:
            return await self._vote(public, scene, list(keys.values()))
        if adventure.IDEA_CUE in keys and not self._has_had_idea and self.scientist.id in public.crew.players:
            return await self._have_idea()
        # Only the last player to decide makes a suggestion. Anyone else's press would settle the choice.
        would_suggest = public.settings.turns and public.turns.last_decider == self.engineer.id
        favourite = next((keys[text] for text in adventure.FAVOURITE_ANSWERS if text in keys), None)
        if favourite and would_suggest and not self._has_suggested:
            return await self._suggest(favourite)
        return False

    async def _agree(self, choice: Choice, suggestion: Suggestion) -> bool:
        player = next((each for each in (self.engineer, self.scientist) if each.id in suggestion.asked), None)
        if player is None or suggestion.player == self.engineer.id:
            return False
        return await self._side_with_user(player, f"{choice.id}.agree")

    async def _vote(self, public: PublicState, scene: SceneChoice, keys: list[str]) -> bool:
        voters = (each for each in (self.engineer, self.scientist) if each.id in public.crew.players)
        player = next((each for each in voters if each.id not in scene.answered_by), None)
        if player is None or not scene.votes:
            return False
        return await self._side_with_user(player, keys[scene.votes[-1].answer])

    async def _side_with_user(self, player: simcord.MemberActor, key: str) -> bool:
        """Press a button only once. Pressing it again after an undo would stop the user from going further back."""
        if key in self._left_to_user:
            return False
        if key in self._answered:
            self._left_to_user.add(key)
            await coach.say(self.env.bot, self.channel.id, adventure.LEFT_TO_USER)
        else:
            self._answered.add(key)
            await self._press(player, key)
        return True

    async def _have_idea(self) -> bool:
        self._has_had_idea = True
        form = await self._press(self.scientist, "propose")
        await self.scientist.submit_modal(form, {"0": adventure.IDEA})
        await coach.say(self.env.bot, self.channel.id, adventure.HOW_TO_RULE)
        return True

    async def _suggest(self, key: str) -> bool:
        self._has_suggested = True
        await self._press(self.engineer, key)
        await coach.say(self.env.bot, self.channel.id, adventure.HOW_TO_SETTLE)
        return True

    async def _press(self, player: simcord.MemberActor, key: str) -> InteractionResult:
        """Press the newest button that has this key. If no card in the channel has it, `/status` does."""
        if not (found := self._find(player, key)):
            await player.slash(self.channel, "status")
            found = self._find(player, key)
        assert found
        message, custom_id = found
        return await player.click(message, custom_id=custom_id)

    def _find(self, player: simcord.MemberActor, key: str) -> tuple[ResponseMessage, str] | None:
        for message in reversed(self.env.backend.messages[self.channel.id].values()):
            for part in walk_components(message.components) if message.visible_to(player.id) else ():
                if part.get("custom_id", "").endswith(f":{key}"):
                    return ResponseMessage(self.env, message), part["custom_id"]
        return None
