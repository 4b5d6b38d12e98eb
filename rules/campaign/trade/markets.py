"""Selling cargo at a starport or in a city.

The "haul" is everything that the party has mined, captured or found, and is sold all at once. Loot and goods, whose
lots are `named`, are sold only by name. With `jobs:all`, each world's port sets its budget for haul in a period.
Without one, crawling along to collect more finds would pay better than any job.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial

from rules.campaign import (
    NO_CHOICE_OPEN,
    Button,
    Confirmation,
    Emphasis,
    Play,
    PublicState,
    Urgency,
    passes,
    short_hash,
)
from rules.campaign.book import BOARDS, Figure, house_figure
from rules.campaign.cargo import manifest, purse
from rules.campaign.encounters import biology
from rules.campaign.setup.state import Jobs
from rules.campaign.ship import repairs
from rules.campaign.stars import GetStarMap
from rules.campaign.trade.state import MarketSales
from rules.campaign.worlds import world_text
from rules.campaign.worlds.state import MARKET_PORTS
from rules.core import DAY, NotNow, Refusal, Tables, bold, duration, join_first_words, join_words
from rules.systems.starflight.terms import FindKind
from rules.systems.starflight.vehicle import Lot, stow

_MAX_LOTS_LISTED = 6


def _recent_sales(public: PublicState, tables: Tables) -> dict[int, MarketSales]:
    """Return what each world has paid for haul in its current period, by world id. Drop periods that have ended."""
    period = house_figure(tables, Figure.MARKET_DAYS) * DAY
    all_sales = public.dealings.takings.items()
    return {world_id: sales for world_id, sales in all_sales if 0 <= public.clock - sales.since < period}


def _sales_here(public: PublicState, tables: Tables) -> MarketSales:
    return _recent_sales(public, tables).get(public.require_world().id, MarketSales(since=public.clock, amount=0))


def _market_budget(public: PublicState, tables: Tables) -> int | None:
    """Return what the market where the party stands can still pay for haul, or None if there is no limit."""
    world = public.require_world()
    limit = house_figure(tables, Figure.MARKET_PRICE_LIMIT)
    if public.settings.jobs is not Jobs.ALL or not (limit and world.is_settled(public.party.at)):
        return None
    rows = tables[BOARDS].index
    row = rows.get((world.uwp.starport,)) or rows.get((MARKET_PORTS[-1],))  # A city with no port buys as class E does.
    demand = limit * row.demand_percent // 100 if row else limit
    return max(0, demand - _sales_here(public, tables).amount)


def _units_wanted(public: PublicState, tables: Tables, lots: Sequence[Lot]) -> list[int]:
    """Return how many units the market would buy of each lot in turn. The last unit may take it over its budget."""
    budget = _market_budget(public, tables)
    wanted = []
    for lot in lots:
        value = manifest.lot_value(public, tables, lot)
        if budget is None or lot.named or not value:
            wanted.append(lot.units)
        else:
            affordable = math.ceil(Fraction(max(0, budget), value) * lot.units)
            wanted.append(min(lot.units, affordable))
            budget -= manifest.lot_value(public, tables, lot.part(wanted[-1])) or 0
    return wanted


def _charge_to_budget(play: Play, lots: Sequence[Lot]) -> None:
    public = play.public
    amount = sum(manifest.lot_value(public, play.tables, lot) or 0 for lot in lots if not lot.named)
    if amount and _market_budget(public, play.tables) is not None:
        earlier = _sales_here(public, play.tables)
        public.dealings.takings = _recent_sales(public, play.tables)
        public.dealings.takings[play.world.id] = MarketSales(earlier.since, earlier.amount + amount)


def _budget_spent_message(play: Play) -> str:
    period_end = _sales_here(play.public, play.tables).since + play.house_figure(Figure.MARKET_DAYS) * DAY
    wait = duration(period_end - play.public.clock)
    return f"The market on {play.world.name} can buy no more of the haul for {wait}. Try another world."


def _require_market(public: PublicState) -> None:
    if public.party.trip or not public.require_world().is_settled(public.party.at):
        raise NotNow(
            "There is no market here. To sell, the party has to be at a starport of class A to E, or in a city."
        )


def _is_unstudied(public: PublicState, lot: Lot) -> bool:
    return lot.kind is FindKind.LIFEFORMS and lot.value is None and lot.name not in public.lore


def sell(play: Play, what: str | None = None, amount: float | None = None, price: int | None = None) -> None:
    """Sell one thing by name, or else the whole haul. A GM can sell anywhere, and set a `price` for the whole sale."""
    play.require_crew()
    if not play.actor.is_gm:
        if price is not None:
            raise Refusal("Only a GM can set the price. Leave out `price` to sell at the market price.")
        _require_market(play.public)
    if what:
        goods = manifest.select(play, what, amount)
    elif amount is not None:
        raise Refusal("You gave an `amount`, but not what to sell. Name it with `what`.")
    else:
        goods = [(hold, replace(lot)) for hold in manifest.holds_in_reach(play.public) for lot in hold if not lot.named]
    if price is None and (not_owned := [lot.name for _, lot in goods if lot.given_by is not None]):
        raise Refusal(f"{not_owned[0]} was entrusted to the crew, and is not the crew's to sell.")
    if not goods:
        raise NotNow(
            "The party has no haul of minerals, creatures or curios to sell here. "
            "To sell anything else, name it with `/sell what:`."
        )
    for _, lot in goods:
        if _is_unstudied(play.public, lot):
            species = play.public.lore[lot.name] = biology.true_species(play, lot.name)
            play.narrate(
                f"The buyers recognise the {lot.name}: it is {world_text.describe_species(species, play.settings)}."
            )
    if price is None:
        _sell_at_market_price(play, goods)
    else:
        _complete_sale(play, goods, price)


def _sell_at_market_price(play: Play, goods: manifest.Selection) -> None:
    value = partial(manifest.lot_value, play.public, play.tables)
    if unpriced := dict.fromkeys(lot.name for _, lot in goods if value(lot) is None):
        play.report(f"Nobody here can put a price on {join_words(unpriced)}. A GM can, with `/sell price:`.")
    priced = [(hold, lot) for hold, lot in goods if value(lot) is not None]
    if not priced:
        return
    wanted = _units_wanted(play.public, play.tables, [lot for _, lot in priced])
    sold = [(hold, lot.part(units)) for (hold, lot), units in zip(priced, wanted, strict=True) if units]
    if not sold:
        raise NotNow(_budget_spent_message(play))
    _charge_to_budget(play, [lot for _, lot in sold])
    _complete_sale(play, sold, sum(value(lot) or 0 for _, lot in sold))
    if wanted != [lot.units for _, lot in priced]:
        play.report(_budget_spent_message(play))


def _complete_sale(play: Play, sold: manifest.Selection, price: int) -> None:
    manifest.take_out(sold)
    merged: list[Lot] = []
    for _, lot in sold:
        stow(merged, lot)
    description = join_first_words(merged, _MAX_LOTS_LISTED)
    if any(lot.named for lot in merged):
        play.decide(f"Sell {description}")
    purse.transact(play, price, f"Sold {description}")
    play.announce(f"The crew sells {description} for {bold(play.settings.money(price))}.")


def _can_sell(public: PublicState) -> bool:
    return any(manifest.all_holds(public)) and NO_CHOICE_OPEN.are_met(public) and passes(public, _require_market)


def buttons(public: PublicState, tables: Tables, stars: GetStarMap) -> Iterator[Button]:
    """Yield the button to sell the haul, labelled with as much of its value as the crew knows."""
    if not _can_sell(public) or _market_budget(public, tables) == 0:
        return
    haul = [lot for lot in manifest.lots_in_reach(public) if not lot.named]
    saleable = [lot.part(units) for lot, units in zip(haul, _units_wanted(public, tables, haul), strict=True)]
    values = [manifest.lot_value(public, tables, lot) for lot in saleable]
    has_unstudied = any(_is_unstudied(public, lot) for lot in haul)
    if has_unstudied or any(value is not None for value in values):
        known_value = sum(filter(None, values))
        terms = []
        if saleable != haul:
            terms.append(f"{public.settings.money(known_value)} for all that this market will buy")
        elif known_value:
            terms.append(public.settings.money(known_value) + (" or more" if has_unstudied else ""))
        if patch_mineral := public.ship.faults and repairs.patch_material(public, tables):
            terms.append(f"includes the {patch_mineral.name} that could patch the ship")
        emphasis = Emphasis.PLAIN if patch_mineral else Emphasis.HIGHLIGHT
        yield Button("sell", "Sell the haul", sell, emphasis, urgency=Urgency.SALE, terms=tuple(terms))


def loot_buttons(public: PublicState, tables: Tables, stars: GetStarMap) -> Iterator[Button]:
    """Yield a menu line, for `/cargo` and `/status` only, to sell each kind of loot or goods that has a value."""
    if not _can_sell(public):
        return
    prices: Counter[str] = Counter()
    for lot in manifest.lots_in_reach(public):
        prices[lot.name] += (manifest.lot_value(public, tables, lot) or 0) if lot.named else 0
    for name, price in prices.items():
        if price:
            terms = (public.settings.money(price),)
            key = f"sell_{short_hash(f'{name} {price}')}"  # A stale button cannot sell at a changed price.
            move = partial(sell, what=name)
            confirmation = Confirmation("Sell", -price)
            yield Button(
                key,
                f"Sell {name}",
                move,
                Emphasis.STATUS_ONLY,
                menu="Sell something",
                confirmation=confirmation,
                terms=terms,
            )
