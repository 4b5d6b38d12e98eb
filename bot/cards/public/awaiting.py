"""The foot of a public card: each open question, who must answer it and by when, and the players' buttons.

A find is something that the party has come across, and may take or leave.
"""

from collections.abc import Collection
from itertools import groupby

from discord import ButtonStyle

from bot import markup
from bot.cards.card import Control, Verb, button_rows, control_id
from bot.game.session import View
from rules.campaign import Choice, Emphasis, Owner, PublicState, buttons, describe_tasks, questions
from rules.campaign.choice import with_full_stop
from rules.campaign.deadlines import Wait
from rules.campaign.encounters.state import Find
from rules.campaign.scenes import proposals, scene_choices
from rules.campaign.scenes.state import SceneChoice
from rules.campaign.setup.state import Advance
from rules.campaign.ship.state import InJump
from rules.campaign.turns.state import Suggestion
from rules.core import abridged, duration, join_words, without_spoilers

MAX_BUTTONS = 6  # besides the one for the GM's screen
MAX_QUESTION_CHARS = 1500
_MAX_IDEAS_SHOWN = 2
_BUTTONS_PER_ROW = 5  # Discord's limit


def question_text(public: PublicState, choice: Choice, max_chars: int = MAX_QUESTION_CHARS) -> str:
    """Return a choice's question as Markdown. Prose that is too long loses its middle, and keeps how it ends."""
    note = questions.question(public, choice.subject)
    if len(note.text) > max_chars:
        note.text = without_spoilers(note.text)  # a cut could leave one open
    if len(note.text) > max_chars:
        start = abridged(note.text, max_chars // 3)
        note.text = f"{start}\n…{note.text[len(start) - max_chars :].partition(' ')[2]}"
    return markup.note_line(note)


def waiting_lines(view: View, just_asked: Collection[Choice] = (), max_chars: int = MAX_QUESTION_CHARS) -> list[str]:
    """Return the warnings, each open choice's question and whom it waits for, and a line for a pause or a timer.

    The questions of the choices in `just_asked` are left out, for a card that has already told them.
    """
    public = view.public
    is_on_hold = public.pause_reason is not None
    waits = {wait.choice_id: wait for wait in view.waits}
    lines = [] if is_on_hold else [f"⚠️ {markup.line(warning)}" for warning in view.warnings]
    suggestion = public.suggestion
    in_order = sorted(public.choices, key=lambda choice: choice.subject is suggestion)  # an answer follows its question
    for _, group in groupby(in_order, lambda choice: isinstance(choice.subject, Find) or choice.id):
        choices = list(group)  # several finds, or any one other choice
        lines += [question_text(public, choice, max_chars) for choice in choices if choice not in just_asked]
        if not (is_on_hold or (suggestion and suggestion.is_answer_to(choices[0].id))):
            lines += _choice_lines(view, choices, waits.get(choices[0].id))
    if is_on_hold:
        reason = f": {public.pause_reason}" if public.pause_reason else "."
        lines.append(markup.line(f"⏸️ On hold by the GM{reason}"))
    elif public.auto:
        timer = f"The next is at {markup.timestamp(view.auto_due)}" if view.auto_due else "It is waiting for the answer"
        lines.append(f"-# The trip plays by itself, with a turn every {duration(public.auto.every_minutes)}. {timer}.")
    return lines


def _finds_deadline(choices: list[Choice], deadline: int) -> str:
    """Return what becomes of open finds at their deadline. It is short, since most hours of a trip may show it."""
    are_loot = [choice.subject.lot.named for choice in choices if isinstance(choice.subject, Find)]
    when = markup.timestamp(deadline)
    if not any(are_loot):
        return f"Finds not taken by {when} are left behind."
    rest = "" if all(are_loot) else ", and leaves the rest"
    return f"Anyone can answer. With no answer by {when}, the party takes any loot that fits{rest}."


def _who_answers(view: View, choices: list[Choice], owners: list[int]) -> str:
    task = markup.line(describe_tasks(choices))
    if buttons.needs_no_gm(view.public, choices[0]):
        return "Anyone can answer, unless the GM steps in first."
    if choices[0].owner is Owner.GM:
        gms = f"the GM ({join_words(map(markup.mention, owners), 'or')})" if owners else "a GM"
        return f"Waiting for {gms} to {task}."
    if isinstance(choices[0].subject, Suggestion):
        others = join_words(map(markup.mention, owners), "or") if 0 < len(owners) <= 3 else "another player"
        return f"The crew takes turns to decide, so {others} has to agree."
    if len(owners) == 1 and not isinstance(choices[0].subject, Find):
        return f"Waiting for {markup.mention(owners[0])} to {task}."
    if view.must_suggest and isinstance(choices[0].subject, SceneChoice):
        return f"Anyone can answer, but {markup.line(view.must_suggest)} decided last and can only make a suggestion."
    return "Anyone can answer."


def _vote_rules(vote: SceneChoice, deadline: int | None) -> str:
    rules = "The crew votes, and an answer wins once more than half have picked it."
    if not deadline:
        return f"{rules} A tie lasts until someone changes their vote, or the GM settles it."
    closes = markup.timestamp(deadline)
    rules += f" Otherwise the most votes win on {closes}, and a tie goes to {scene_choices.TIE_RULE}."
    return rules if vote.votes else f"{rules} With no votes, {markup.line(with_full_stop(vote.default))}"


def _choice_lines(view: View, choices: list[Choice], wait: Wait | None) -> list[str]:
    """Return any votes so far, and a line that says who can answer and what happens if nobody does."""
    public = view.public
    choice = choices[0]
    deadline = wait.deadline if wait and choice.default else None
    if isinstance(vote := choice.subject, SceneChoice) and vote.is_vote and not choice.is_left_to_gm:
        votes = [f"🗳️ {markup.line(line)}" for line in scene_choices.vote_lines(public, vote)]
        return [*votes, f"⏳ {_vote_rules(vote, deadline)}"]
    if deadline and isinstance(choice.subject, Find):
        return [f"⏳ {_finds_deadline(choices, deadline)}"]
    text = f"⏳ {_who_answers(view, choices, wait.owners if wait else [])}"
    if deadline:
        default = markup.line(with_full_stop(choice.default))
        text += f" With no answer by {markup.timestamp(deadline)}, {default}"
    elif wait and wait.reminders:  # a GM who is away gets no reminder
        text += f" A reminder follows {markup.relative_time(min(wait.reminders.values()))}."
    ideas = proposals.holding(public) if isinstance(choice.subject, SceneChoice) else []
    return [*(markup.line(proposals.quote(public, idea)) for idea in ideas[:_MAX_IDEAS_SHOWN]), text]


def who_plays_next(view: View) -> list[str]:
    """Return a line saying that the GM plays the next hour or leg, in a campaign where only the GM may."""
    public = view.public
    if public.settings.advance is not Advance.GM:
        return []
    if public.party.trip:
        return ["The GM plays the next hour."]
    return ["The GM plays the next leg."] if view.route or isinstance(public.ship.berth, InJump) else []


def _limit_buttons(public: PublicState, rows: list[list[Control]], limit: int) -> list[list[Control]]:
    """Drop the last buttons until `limit` are left, but never the highlighted one, a scene's or a suggestion's."""
    whole_rows = [
        row
        for choice, row in zip(public.choices, rows, strict=False)
        if isinstance(choice.subject, SceneChoice | Suggestion)
    ]
    shown = [control for row in rows for control in row if not control.options]
    optional = [
        control
        for control in shown
        if control.style is not ButtonStyle.primary and not any(control in row for row in whole_rows)
    ]
    room = max(0, limit - (len(shown) - len(optional)))
    return [[control for control in row if control not in optional[room:]] for row in rows]


def table_controls(view: View, *extra: Control, show_all: bool = False, is_status: bool = False) -> list[list[Control]]:
    """Return the players' buttons and menus, then `extra` and **GM screen**.

    With `show_all`, the only ones left out are those kept for `/status`, and `is_status` adds those too.
    """
    listed = ([each for each in row if is_status or each.emphasis is not Emphasis.STATUS_ONLY] for row in view.buttons)
    rows = button_rows(view.campaign_id, listed, show_all=show_all)
    *choice_rows, step_row = rows if show_all else _limit_buttons(view.public, rows, MAX_BUTTONS - len(extra))
    last_row = [*extra, Control(control_id(view.campaign_id, Verb.SCREEN, view.turn, 1), "GM screen")]
    if len(step_row + last_row) <= _BUTTONS_PER_ROW and not any(control.options for control in step_row):
        return [*choice_rows, step_row + last_row]
    return [*choice_rows, step_row, last_row]


def join_menu(view: View) -> list[Control]:
    """Return a row with the menu that joins the crew in a role, or an empty row if there are no roles."""
    return [Control(control_id(view.campaign_id, Verb.JOIN), "Join the crew", options=view.roles)] if view.roles else []
