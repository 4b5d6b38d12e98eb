"""What happens to a campaign when one of its timers comes due."""

from dataclasses import dataclass

from bot.game.session import Played, Sitting, Table
from rules.campaign import buttons, deadlines
from rules.campaign.play import Play
from rules.campaign.transit import hour, runs


@dataclass(frozen=True, slots=True)
class Fired:
    """However long the bot was down, this is all that a campaign has to catch up on: one card."""

    table: Table
    played: Played | None
    reminded: list[int]
    overdue: bool


def fire(sitting: Sitting) -> Fired | None:
    due_at, now = sitting.campaign.due_at, sitting.now
    if due_at is None or due_at > now:  # another process got here first
        return None
    before = sitting.desk.waits, sitting.desk.auto_due
    habits = sitting.refresh_waits()
    defaults = {choice.id for choice in sitting.public.choices if choice.default}
    expired = [wait for wait in sitting.desk.waits if wait.deadline and wait.deadline <= now and not wait.overdue]
    lapsing = {
        wait.choice_id: deadlines.all_away(wait.owners, habits) for wait in expired if wait.choice_id in defaults
    }
    reminded = _remind(sitting, habits, [wait for wait in expired if wait.choice_id not in defaults])
    auto_time = sitting.desk.auto_due is not None and sitting.desk.auto_due <= now

    def catch_up(play: Play) -> None:
        for choice in [choice for choice in play.public.choices if choice.id in lapsing]:
            away = lapsing[choice.id]
            buttons.lapse(play, choice, buttons.AWAY if away else "The deadline has passed, so the default applies.")
        hour.carry_on(play)
        if auto_time and play.public.auto and not play.public.paused:
            runs.auto(play)

    played = None
    if auto_time and (opens := sitting.public.paced_until(now) if not sitting.actor.is_gm else None):
        auto_time, sitting.desk.auto_due = False, opens
    if lapsing or (auto_time and sitting.auto_due):
        played = sitting.play(catch_up)
    elif (sitting.desk.waits, sitting.desk.auto_due) != before:
        sitting.remark()
    sitting.reschedule()
    overdue = any(wait.overdue for wait in expired)
    return Fired(sitting.table, played, reminded, overdue) if played or reminded else None


def _remind(sitting: Sitting, habits: deadlines.People, overdue: list[deadlines.Wait]) -> list[int]:
    """Mark as sent every reminder that is due, and return who is to get one."""
    reminded = []
    for wait in sitting.desk.waits:
        due = [owner for owner, at in wait.reminders.items() if at <= sitting.now]
        wait.reminded = [*wait.reminded, *due]
        reminded += due
    for wait in overdue:
        wait.overdue = True
        reminded += [owner for owner in wait.owners if habits[owner].awake(sitting.now) and not habits[owner].away]
    return list(dict.fromkeys(reminded))
