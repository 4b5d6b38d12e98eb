"""The crew's purse."""

from rules.campaign import Play, Public
from rules.campaign.book import Figure, house
from rules.campaign.cargo.state import LedgerLine
from rules.core import DAY, NotNow, Refusal, Tables, clean, day_of, shorten, strong

MOST = 10**12


def enter(play: Play, amount: int, what: str, *, who: str | None = None, at: int | None = None) -> None:
    """Add to the purse or take from it, with a line in the ledger."""
    if abs(play.public.purse + amount) > MOST and abs(play.public.purse + amount) > abs(play.public.purse):
        raise Refusal(f"The purse holds at most {play.settings.money(MOST)}, and can owe no more than that.")
    if amount:
        play.public.purse += amount
        by = play.name if who is None else who
        day = day_of(play.public.clock if at is None else at)
        play.ledger.append(LedgerLine(day, by, shorten(what, 200), amount, play.public.purse))


def enter_up_to(play: Play, amount: int, what: str) -> int:
    """Enter as much of an amount as the purse can hold, for what may not be refused, and return that."""
    amount = max(-MOST - play.public.purse, min(amount, MOST - play.public.purse))
    enter(play, amount, what, who="")
    return amount


def covers(public: Public, amount: int) -> bool:
    """Whether the crew can pay this much without overdrawing."""
    return amount <= max(0, public.purse)


def price(public: Public, amount: int) -> str:
    """A cost as a button gives it."""
    money = public.settings.money(amount)
    return money if covers(public, amount) else f"{money} on credit"


def spend(play: Play, amount: int, what: str, *, on_credit: bool = False) -> None:
    """Pay for something. Only a GM can overdraw, but for what the crew can have on credit."""
    if not (covers(play.public, amount) or on_credit or play.actor.is_gm):
        money = play.settings.money
        raise NotNow(
            f"That costs {money(amount)}, and the purse has {money(play.public.purse)}. Only a GM can overdraw it."
        )
    enter(play, -amount, what)


def adjust(play: Play, amount: int, reason: str) -> None:
    """Spend by hand, or as a GM add money."""
    play.require_crew()
    if not amount:
        raise Refusal("Give an amount to spend, like `amount:-40 reason:Drinks`.")
    if amount > 0 and not play.actor.is_gm:
        raise Refusal(f"Only a GM can add money. To spend that, write `amount:-{amount}`.")
    what = clean(reason)
    money = strong(play.settings.money(abs(amount)))
    if amount > 0:
        enter(play, amount, what or "Added by the GM")
    else:
        spend(play, -amount, what or "Spent")
    play.report(
        f"{f'The crew receives {money}' if amount > 0 else f'{play.name} spends {money}'}{f': {what}' if what else '.'}"
    )


def _upkeeps_due(public: Public, period: int, start: int, end: int) -> int:
    """How many periods end between two times on the clock, and have not been paid for."""
    return max(0, end // period - max(start // period, public.upkeeps_paid))


def upkeep_within(public: Public, tables: Tables, minutes: int) -> int:
    """What upkeep would be charged if this long passed."""
    period = house(tables, Figure.UPKEEP_DAYS) * DAY
    if not period:
        return 0
    return _upkeeps_due(public, period, public.clock, public.clock + minutes) * public.settings.upkeep


def charge_upkeep(play: Play) -> None:
    """Charge for each period that this move has seen out."""
    if not (play.settings.upkeep and (period := play.house(Figure.UPKEEP_DAYS) * DAY)):
        return
    if due := _upkeeps_due(play.public, period, play.before.public.clock, play.public.clock):
        reached = play.public.clock // period
        play.public.upkeeps_paid = reached
        cost = min(due * play.settings.upkeep, MOST + play.public.purse)
        enter(play, -cost, "Upkeep" if due == 1 else f"Upkeep, {due} times", who="", at=reached * period)
        play.report(f"Upkeep falls due: {strong(play.settings.money(cost))}.")
