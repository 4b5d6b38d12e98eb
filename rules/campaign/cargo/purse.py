"""The crew's shared money, and its regular upkeep. A `Figure` names a number in the house rules (`book`)."""

from rules.campaign import Play, PublicState
from rules.campaign.book import Figure, house_figure
from rules.campaign.cargo.state import LedgerLine
from rules.core import DAY, NotNow, Refusal, Tables, bold, clean, count_of, day_of, duration, shorten

MAX_BALANCE = 10**12
_UPKEEP_NOTICE = 10 * DAY  # longer than a jump, so that one jump does not pass both the notice and the payment


def transact(play: Play, amount: int, reason: str, *, who: str | None = None, clock: int | None = None) -> None:
    """Add an amount to the purse, or subtract a negative one, and write a line in the ledger.

    The line names the user who made the move, unless `who` is another name, or "" for nobody. `clock` backdates it.
    """
    if abs(play.public.purse + amount) > max(MAX_BALANCE, abs(play.public.purse)):
        raise Refusal(f"The purse holds at most {play.settings.money(MAX_BALANCE)}, and can owe no more than that.")
    if amount:
        play.public.purse += amount
        who = play.name if who is None else who
        day = day_of(play.public.clock if clock is None else clock)
        play.ledger.append(LedgerLine(day, who, shorten(reason, 200), amount, play.public.purse))


def transact_clamped(play: Play, amount: int, reason: str, *, who: str = "") -> int:
    """Make a payment, reduced if need be to keep the purse within its limits. Return the amount used."""
    amount = max(-MAX_BALANCE - play.public.purse, min(amount, MAX_BALANCE - play.public.purse))
    transact(play, amount, reason, who=who)
    return amount


def can_afford(public: PublicState, amount: int) -> bool:
    return amount <= max(0, public.purse)


def cost_text(public: PublicState, amount: int) -> str:
    """Format a cost for a button, adding "on credit" if the purse cannot cover it."""
    money = public.settings.money(amount)
    return money if can_afford(public, amount) else f"{money} on credit"


def spend(play: Play, amount: int, reason: str, *, on_credit: bool = False) -> None:
    """Pay for something. Refuse to overdraw the purse, unless the actor is a GM or the purchase is on credit."""
    if not (can_afford(play.public, amount) or on_credit or play.actor.is_gm):
        money = play.settings.money
        raise NotNow(
            f"That costs {money(amount)}, but the purse has {money(play.public.purse)}. Only a GM can overdraw it."
        )
    transact(play, -amount, reason)


def adjust(play: Play, amount: int, reason: str) -> None:
    """Apply an amount that a user has typed. A negative amount is spent, and only a GM may give a positive one."""
    play.require_crew()
    if not amount:
        raise Refusal("Give an amount to spend, like `amount:-40 reason:Drinks`.")
    if amount > 0 and not play.actor.is_gm:
        raise Refusal(f"Only a GM can add money. To spend that, write `amount:-{amount}`.")
    reason = clean(reason)
    ending = f": {reason}" if reason else "."
    money = bold(play.settings.money(abs(amount)))
    if amount > 0:
        transact(play, amount, reason or "Added by the GM")
        play.report(f"The crew receives {money}{ending}")
    else:
        spend(play, -amount, reason or "Spending, with no reason given")
        play.report(f"{play.name} spends {money}{ending}")


def _upkeep_period(public: PublicState, tables: Tables) -> int:
    """Return the game minutes between payments of upkeep, or 0 if there is no upkeep."""
    return house_figure(tables, Figure.UPKEEP_DAYS) * DAY if public.settings.upkeep else 0


def _next_upkeep(public: PublicState, period: int) -> int:
    """Return the time on the game clock at which upkeep is next charged."""
    return (max(public.clock // period, public.upkeeps_paid) + 1) * period


def _upkeeps_due(public: PublicState, period: int, start: int, end: int) -> int:
    """Return how many unpaid periods of upkeep end between two times on the game clock."""
    return max(0, end // period - max(start // period, public.upkeeps_paid))


def upkeep_within(public: PublicState, tables: Tables, minutes: int) -> int:
    """Return the upkeep that would be charged if this many minutes passed."""
    period = _upkeep_period(public, tables)
    if not period:
        return 0
    return _upkeeps_due(public, period, public.clock, public.clock + minutes) * public.settings.upkeep


def describe_upkeep(public: PublicState, tables: Tables) -> str:
    """Say how much the next upkeep is and how soon it is due, or return "" if there is no upkeep."""
    period = _upkeep_period(public, tables)
    if not period:
        return ""
    time_left = duration(_next_upkeep(public, period) - public.clock)
    return f"The ship's upkeep of {public.settings.money(public.settings.upkeep)} is due in {time_left}."


def charge_upkeep(play: Play) -> None:
    """Charge upkeep for each period that has ended during this move, or give notice when the next one draws near."""
    public = play.public
    period = _upkeep_period(public, play.tables)
    if not period:
        return
    due = _next_upkeep(public, period)
    due_day = play.settings.calendar.day(day_of(due))
    if times := _upkeeps_due(public, period, play.before.public.clock, public.clock):
        last_period = public.clock // period
        public.upkeeps_paid = last_period  # the number of the last period charged, not a count of payments
        cost = min(times * play.settings.upkeep, MAX_BALANCE + public.purse)
        days = count_of(times * period // DAY, "day")
        transact(play, -cost, f"Upkeep of the ship for {days}", who="", clock=last_period * period)
        debt = ", and is now in debt" if public.purse < 0 else ""
        play.announce(
            f"The crew pays {bold(play.settings.money(cost))} for {days} of the ship's upkeep{debt}. "
            f"The next payment is due on {due_day}."
        )
    elif due - period <= play.before.public.clock < due - _UPKEEP_NOTICE <= public.clock:
        notice = f"The ship's upkeep of {bold(play.settings.money(play.settings.upkeep))} will be due on {due_day}."
        if not play.has_said(notice):  # This step runs both before and after a move's scenes.
            play.narrate(notice)
