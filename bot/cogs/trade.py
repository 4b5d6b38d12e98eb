"""The `/cargo`, `/sell` and `/purse` commands."""

from functools import partial
from typing import Annotated

from discord import Interaction
from discord.app_commands import Range, autocomplete

from bot.cards import replies
from bot.cards.card import Reply
from bot.cards.public import listings
from bot.cogs import suggest
from bot.cogs.base import Cog, Name, Value, command, quantity_option
from bot.game.session import Request
from rules.campaign.cargo import manifest, purse
from rules.campaign.trade import markets
from rules.core import Refusal
from rules.core.quantities import MONEY, VOLUME

Amount = Range[float, 0, 10**9]
Size = Annotated[float, quantity_option("size", float, VOLUME, 0.1, 100_000)]
Price = Annotated[int, quantity_option("price", int, MONEY, 0, purse.MAX_BALANCE)]
Payment = Annotated[int, quantity_option("amount", int, MONEY, -purse.MAX_BALANCE, purse.MAX_BALANCE)]


class TradeCog(Cog):
    @command()
    @autocomplete(drop=suggest.cargo, add=suggest.cargo)
    async def cargo(
        self,
        interaction: Interaction,
        drop: Name | None = None,
        amount: Amount | None = None,
        add: Name | None = None,
        size: Size | None = None,
        value: Value | None = None,
    ) -> None:
        """See what the party is carrying, and what it is worth.

        Args:
            drop: Something to throw away.
            amount: How many, or how many m³ of a mineral. Default: drop all, or add one.
            add: GM: goods to add. To price goods already carried, name them and give only a value.
            size: GM: the size of one item, in m³. Default: 1.
            value: GM: what one is worth.
        """

        async def list_cargo(request: Request) -> Reply:
            if drop or size or value is not None:
                raise Refusal("Give either `drop`, or `add` with its `size` and `value`.")
            return await self.game.read(request, replies.cargo_reply)

        if add and not drop:
            await self.play(interaction, partial(manifest.add_goods, typed=add, amount=amount, size=size, price=value))
        elif drop and not add:
            await self.play(interaction, partial(manifest.drop, typed=drop, amount=amount))
        else:
            await self.answer(interaction, list_cargo)

    @command()
    @autocomplete(what=suggest.cargo)
    async def sell(
        self,
        interaction: Interaction,
        what: Name | None = None,
        amount: Amount | None = None,
        price: Price | None = None,
    ) -> None:
        """Sell at a starport or in a city.

        Args:
            what: What to sell. Default: all of the crew's minerals, specimens and curios.
            amount: How many, or how many m³ of a mineral. Default: all.
            price: GM: a price for the whole lot. With this, you can sell where there is no market.
        """
        await self.play(interaction, partial(markets.sell, what=what, amount=amount, price=price))

    @command(name="purse")
    async def purse_(self, interaction: Interaction, amount: Payment | None = None, reason: Name = "") -> None:
        """See the crew's money and its ledger, or spend some.

        Args:
            amount: A negative amount to spend, such as -40 or -2k. Only a GM can add money.
            reason: What it is for.
        """
        if amount is None and not reason:
            await self.show(interaction, lambda session: listings.purse_card(session.view, session.story))
        else:
            await self.play(interaction, partial(purse.adjust, amount=amount or 0, reason=reason))
