"""How things stand, from public state alone: the gauges, and who is awaited."""

from itertools import groupby

from bot import markup
from bot.cards.card import Control, control_id, offer_rows
from bot.game.session import Table
from rules.campaign import buttons
from rules.campaign.choice import Owner
from rules.campaign.deadlines import Wait
from rules.campaign.encounters.state import Find
from rules.campaign.setup.state import Advance
from rules.campaign.state import Choice, Public
from rules.core.figures import duration
from rules.core.text import listing


def awaited(table: Table) -> list[str]:
    public, waits = table.public, {wait.choice_id: wait for wait in table.waits}
    if public.held is not None:
        return [markup.line(f"⏸️ On hold by the GM{f': {public.held}' if public.held else '.'}")]
    lines = []
    for _, group in groupby(public.choices, lambda choice: isinstance(choice.subject, Find) or choice.id):
        choices = list(group)
        lines.append(_waiting(choices, waits.get(choices[0].id)))
    if public.auto:
        state = f"next at {markup.when(table.auto_due)}" if table.auto_due else "paused for the choice"
        lines.append(f"-# Advancing by itself every {duration(public.auto.every_minutes)}: {state}.")
    return lines


def _waiting(choices: list[Choice], wait: Wait | None) -> str:
    choice, owners = choices[0], wait.owners if wait else []
    if choice.owner is Owner.GM:
        who = f"the GM ({listing(map(markup.mention, owners), 'or')})" if owners else "a GM"
    elif len(owners) == 1:
        who = markup.mention(owners[0])
    else:
        who = "anyone in the crew"
    task, default = (choice.task, choice.default) if len(choices) == 1 else ("take or leave the finds", "they are left")
    text = f"⏳ Waiting for {who} to {markup.line(task)}."
    if wait and wait.deadline:
        then = markup.line(default) if default else "this fell due" if wait.overdue else "the GM is reminded"
        text += f"\n-# At {markup.when(wait.deadline)} {then}."
    return text


def next_up(public: Public) -> list[str]:
    who = "The GM" if public.settings.advance is Advance.GM else "Anyone in the crew"
    return [f"-# {who} can go on."] if public.trip else []


def controls(table: Table, *extra: Control, spare: bool = False) -> list[list[Control]]:
    *answers, steps = offer_rows(table.campaign_id, buttons.for_table(table.public), spare=spare)
    last = [*extra, Control(control_id(table.campaign_id, "screen", table.turn, 1), "GM screen")]
    return [*answers, steps + last] if len(steps + last) <= 5 else [*answers, steps, last]
