"""The crew's standing orders."""

from collections.abc import Mapping

from rules.campaign import Play, Public
from rules.campaign.setup import configuring
from rules.core import listing, strong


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


def set_orders(play: Play, changes: Mapping[str, object]) -> None:
    """Change the orders."""
    play.require_crew()
    configuring.assign(play.public.orders, changes)
    play.report(orders_text(play.public))
