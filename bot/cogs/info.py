"""The `/help`, `/status`, `/recap`, `/rules` and `/roll` commands."""

from functools import partial

from discord import Interaction
from discord.app_commands import Transform, autocomplete, rename

from bot import markup
from bot.cards import replies
from bot.cards.card import Colour, PrivateCard, PublicCard, Reply, text_card
from bot.cards.public import guide
from bot.cards.public.guide import Topic
from bot.cogs import suggest
from bot.cogs.base import Cog, Name, Text, WordChoice, command
from bot.discord_io import permissions, router
from bot.game import rolling
from bot.game.rolling import Visibility
from bot.game.service import NoCampaign
from bot.game.session import Request


class InfoCog(Cog):
    @command()
    async def help(self, interaction: Interaction, topic: Transform[Topic, WordChoice(Topic)] | None = None) -> None:
        """Get advice on what to do next, or a short guide.

        Args:
            topic: A short guide to one part of the game.
        """

        async def work(request: Request) -> PrivateCard:
            try:
                if topic:
                    card = guide.page(topic)
                else:
                    card = await self.game.read(request, lambda session: guide.next_step(session.view, session.actor))
            except NoCampaign:
                card = guide.welcome()
            card.blocks.append(permissions.posting_warning(interaction))
            return card

        await self.answer_privately(interaction, work)

    @command()
    async def status(self, interaction: Interaction) -> None:
        """See where things stand, who the game is waiting for, and what you can do now."""
        await self.show(interaction, replies.status_card)

    @command()
    async def recap(self, interaction: Interaction) -> None:
        """Catch up on what you missed, and see what is waiting for you."""
        await self.show(interaction, replies.recap_card)

    @command()
    @autocomplete(topic=suggest.topic)
    async def rules(self, interaction: Interaction, topic: Name | None = None) -> None:
        """Look up any table or ruling, and see where it comes from.

        Args:
            topic: A rule system, a table or a ruling.
        """
        await self.answer_privately(interaction, partial(router.rules_card, self.game, topic=topic))

    @command()
    @rename(for_="for")
    @autocomplete(for_=suggest.member_or_everyone)
    async def roll(
        self,
        interaction: Interaction,
        dice: str,
        comment: Text | None = None,
        visibility: Transform[Visibility, WordChoice(Visibility)] = Visibility.PUBLIC,
        for_: Name | None = None,
    ) -> None:
        """Roll dice, or check one of your character's skills.

        Args:
            dice: Such as 2d6+1, 2D 8+ boon, 4d6 drop lowest, d% <=45, 6x 2d6 or Streetwise 8+.
            comment: What the roll is for.
            visibility: You and the GM see a private roll. Only the GM sees a blind one.
            for_: For a GM: the character to roll for, or everyone.
        """

        async def work(request: Request) -> Reply:
            text = await rolling.roll(self.game, request, dice, comment or "", visibility, for_)
            if visibility is Visibility.PUBLIC:
                return Reply(PublicCard([markup.lines(text)], colour=Colour.PLAIN))
            return Reply(private=text_card(text, Colour.SECRET))

        await self.answer(interaction, work)
