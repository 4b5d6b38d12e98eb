"""Quotes for repairs, the work itself, and the life support alarm."""

from collections.abc import Iterator
from functools import partial

from rules.campaign import Button, ChoiceType, Emphasis, GmButton, Play, Public
from rules.campaign.ship.state import FAULTS, Fault, LifeSupport, fault_name
from rules.core import NotNow, Refusal, fold, listing, quoted, squash, strong
from rules.systems.spike.drill import Mishap
from rules.systems.traveller import landing_throws

_OTHER_NAMES = {
    "manoeuvre": "maneuver",
    "mdrive": "maneuver",
    "stardrive": "jump",
    "spikedrive": "jump",
    "wrecked": "explode",
}


def fault_named(typed: str, among: dict[str, Fault]) -> Fault | None:
    """A fault by its name, with or without "down" or "hit" after it."""
    wanted = squash(fold(typed).removesuffix(" hit"))
    wanted = _OTHER_NAMES.get(wanted, wanted)
    names = {squash(words): fault for words, fault in among.items()}
    return names.get(wanted) or names.get(f"{wanted}down") or names.get(f"{wanted}sdown")


def quote(play: Play, typed: str, price: int | None = None) -> None:
    """Roll what a repair will cost, or repeat the standing quote."""
    play.require_crew()
    ship, broken = play.ship, {words: fault for words, fault in FAULTS.items() if fault in play.ship.faults}
    fault = fault_named(typed, broken)
    if fault is None:
        damage = f"What needs repair: {listing(broken)}." if broken else "Nothing on the ship needs repair."
        raise Refusal(f"{quoted(typed)} is not damaged. {damage}")
    if price is not None and play.actor.is_gm:
        ship.prices[fault] = price
    elif price is not None and fault not in ship.prices:
        play.declared(f"a new price of {price:,}")
    if fault not in ship.quotes:
        ship.quotes[fault] = landing_throws.roll_repair(play)
    percent, price = ship.quotes[fault], ship.prices.get(fault, price)
    play.title(f"Repair quote: {fault_name(fault)}")
    cost = "the new price, which the GM can give with `price:`" if price is None else f"{price:,}"
    total = "" if price is None else f": {strong(f'{price * percent // 100:,}')}"
    play.report(f"The work will cost {strong(f'{percent}%')} of {cost}{total}. The quote stands until it is done.")


def repair(play: Play, fault: Fault) -> None:
    """Mend one hit."""
    play.require_gm()
    if fault not in play.ship.faults:
        raise NotNow("That has already been repaired.")
    play.ship.quotes.pop(fault, None)
    play.ship.add_fault(fault, -1)
    left = f" {play.ship.faults[fault]} more to go." if fault in play.ship.faults else ""
    play.report(f"Repaired: {strong(fault_name(fault))}.{left}")


def buttons(public: Public) -> Iterator[Button]:
    """For each fault, a quote or the work that was quoted for."""
    ship = public.ship
    crippled = not (ship.has_thrust and ship.star_drive_now) or Mishap.NAVIGATION_DOWN in ship.faults
    emphasis = Emphasis.PLAIN if crippled else Emphasis.SPARE
    for fault, hits in ship.faults.items():
        if fault in ship.quotes:
            yield Button(f"mend_{fault}{hits}", f"GM: {fault_name(fault)} repaired", partial(repair, fault=fault))
        else:
            yield Button(f"quote_{fault}", f"Repair quote: {fault_name(fault)}", partial(quote, typed=fault), emphasis)


def _noted(play: Play) -> None:
    play.report("The GM has the life support failure in hand. It stays down until it is repaired.")


def drop_settled_alarm(play: Play) -> None:
    """Close the life support choice once it is mended."""
    if Mishap.LIFE_SUPPORT_DOWN not in play.ship.faults:
        play.public.choices = [choice for choice in play.public.choices if not isinstance(choice.subject, LifeSupport)]


LIFE_SUPPORT = ChoiceType(
    LifeSupport,
    rulings=lambda state, subject: [
        GmButton("mended", "Life support is repaired", partial(repair, fault=Mishap.LIFE_SUPPORT_DOWN), Emphasis.MAIN),
        GmButton("noted", "I will play it out", _noted),
    ],
)
