"""The crew's standing orders."""

from collections.abc import Mapping

from rules.campaign.play import Play
from rules.campaign.transit.state import Orders
from rules.core.text import listing, strong


def orders_text(orders: Orders) -> str:
    checks = [name for name, made in (("Meteorology", orders.meteorology), ("Stealth", orders.stealth)) if made]
    parts = [
        f"roll {listing(checks)}" if checks else "skip both checks",
        f"lifeforms: {orders.lifeforms}, minerals: {orders.minerals}, curios: {orders.curios}",
        *[f"leave anything under {orders.min_value:,} MU"] * bool(orders.min_value),
        *[f"stop a run at {orders.fuel_floor}% fuel"] * bool(orders.fuel_floor),
    ]
    return f"{strong('Standing orders')}: {'; '.join(parts)}."


def set_orders(play: Play, changes: Mapping[str, object]) -> None:
    play.require_crew()
    for name, value in changes.items():
        setattr(play.public.orders, name, value)
    play.report(orders_text(play.public.orders))
