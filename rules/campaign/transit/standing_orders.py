"""The crew's standing orders."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from rules.campaign import Play, Public
from rules.core import listing, strong


def is_at_fuel_floor(public: Public) -> bool:
    """Whether the party's vehicle is at or under the fuel floor in their orders."""
    floor = public.orders.fuel_floor
    return bool(public.party.ride and floor and public.party.vehicle.fuel <= floor)


def orders_text(public: Public) -> str:
    """The orders in words."""
    orders = public.orders
    checks = [name for name, made in (("Meteorology", orders.meteorology), ("Stealth", orders.stealth)) if made]
    parts = [
        f"roll {listing(checks)}" if checks else "skip both checks",
        f"lifeforms: {orders.lifeforms}, minerals: {orders.minerals}, curios: {orders.curios}",
    ]
    if orders.min_value:
        parts.append(f"leave anything under {public.settings.money(orders.min_value)}")
    if orders.fuel_floor:
        parts.append(f"stop a run at {orders.fuel_floor}% fuel")
    return f"{strong('Standing orders')}: {'; '.join(parts)}."


def set_orders(play: Play, changes: Mapping[str, Any]) -> None:
    """Change the orders."""
    play.require_crew()
    play.public.orders = replace(play.public.orders, **changes)
    play.report(orders_text(play.public))
