"""Listing the buttons that are available now, and pressing them. A press counts only if its key is still listed."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import TypeVar

from rules.campaign import (
    Action,
    Actor,
    Blocks,
    Button,
    Choice,
    Emphasis,
    GmButton,
    Move,
    Owner,
    Play,
    PublicState,
    State,
    Urgency,
    describe_tasks,
)
from rules.campaign.choice import with_full_stop
from rules.campaign.crew.state import Member
from rules.campaign.encounters.state import Meeting
from rules.campaign.features import ALTERNATIVES, BUTTON_SOURCES, CHOICE_TYPES, COMMANDS, FEATURES, ButtonSource
from rules.campaign.going import advice
from rules.campaign.ice.state import GraveHazard
from rules.campaign.scenes import proposals
from rules.campaign.scenes.state import SceneChoice
from rules.campaign.setup.state import Jobs
from rules.campaign.stars import GetStarMap
from rules.campaign.turns import suggestions
from rules.campaign.turns.state import SavedMove
from rules.core import NotNow, Refusal, Tables
from rules.core.refusal import TryInstead

A = TypeVar("A", bound=Action)
OWNER_AWAY = "Everyone who could answer is away"
OUT_OF_DATE = "That button is out of date, because someone has pressed it or play has moved on. Nothing was changed."
_HELD = "The choice is on hold while the GM rules on a player's own idea. Nothing was changed."
DEADLINE_PASSED = "Nobody answered"


def member_who_must_answer(public: PublicState, choice: Choice) -> Member | None:
    """Return the player character at the post (such as pilot) that must answer a choice, or None if there is none."""
    if choice.owner is Owner.GM:
        return None
    member = CHOICE_TYPES[type(choice.subject)].holder(public, choice.subject)
    return member if member and member.player else None


def needs_no_gm(public: PublicState, choice: Choice) -> bool:
    """Return whether a choice is a meeting or a hazard that the crew can play out alone, as it can with `jobs`."""
    subject = choice.subject
    can_be_hailed = isinstance(subject, Meeting) and not (subject.begun or subject.hailed)
    return public.settings.jobs is not Jobs.OFF and (can_be_hailed or isinstance(subject, GraveHazard))


def _press_answer(play: Play, *answers: str, choice: Choice, action: Action) -> None:
    play.require_crew()
    if not play.actor.is_gm and not CHOICE_TYPES[type(choice.subject)].anyone_answers:
        holder = member_who_must_answer(play.public, choice)
        if choice.owner is Owner.GM or (holder and holder.player != play.actor.id):
            raise Refusal(f"Only {f'{holder.name} or the GM' if holder else 'the GM'} can make that choice.")
    if action.closes_choice:
        play.public.choices.remove(choice)
    action.move(play, *answers)


def _bind_to_choice(choice: Choice, actions: Iterable[A]) -> list[A]:
    """Tie answers to their choice, so that pressing an answer checks who may give it and then closes the choice."""
    return [
        replace(action, key=f"{choice.id}.{action.key}", move=partial(_press_answer, choice=choice, action=action))
        for action in actions
    ]


def _report_default(play: Play, choice: Choice, reason: str) -> None:
    has_given_reason = any(note.text.startswith(reason) for note in play.notes)
    text = choice.default if has_given_reason else f"{reason}, so {choice.default}"
    play.report(with_full_stop(text[0].upper() + text[1:]))


def apply_defaults(play: Play, choices: Sequence[Choice], reason: str) -> None:
    """Apply the defaults of these choices, and say what each is. The first follows the `reason`."""
    for choice in choices:
        kind = CHOICE_TYPES[type(choice.subject)]
        default = kind.apply_gm_default if choice.is_left_to_gm else kind.apply_default
        assert default, "only a choice with a default can lapse"
        if choice in play.public.choices:  # an earlier default may have closed it
            play.public.choices.remove(choice)
            if not choice.answered_by:  # a vote reports its own result
                _report_default(play, choice, reason)
            default(play, choice.subject)


def _answer_buttons(public: PublicState, tables: Tables, choice: Choice) -> list[Button]:
    kind = CHOICE_TYPES[type(choice.subject)]
    if choice.owner is Owner.GM and not kind.anyone_answers:
        return []
    answers = _bind_to_choice(choice, kind.answers(public, tables, choice.subject))
    if public.party.trip and choice.subject.blocks is Blocks.SHIP:  # keep it off every hour's card
        return [replace(answer, emphasis=Emphasis.SECONDARY) for answer in answers]
    return [replace(answer, urgency=Urgency.ANSWER) for answer in answers]


def next_steps(public: PublicState, tables: Tables, stars: GetStarMap, sources: Iterable[ButtonSource]) -> list[Button]:
    """Return the buttons that these sources yield. If two have the same key, only the first is kept.

    Each key is prefixed with the beat, so that the button expires when the story moves on.
    """
    steps: dict[str, Button] = {}
    for source in sources if public.world else ():
        for step in source(public, tables, stars):
            steps.setdefault(step.key, step)
    return [replace(step, key=f"{public.beat}.{step.key}") for step in steps.values()]


def _with_one_highlight(rows: list[list[Button]]) -> list[list[Button]]:
    candidates = [button for row in rows for button in row if button.emphasis is Emphasis.HIGHLIGHT]
    losing_keys = {button.key for button in sorted(candidates, key=lambda button: button.urgency)[1:]}
    return [
        [replace(button, emphasis=Emphasis.PLAIN) if button.key in losing_keys else button for button in row]
        for row in rows
    ]


def for_players(public: PublicState, own_tables: Tables, stars: GetStarMap) -> list[list[Button]]:
    """Return the players' buttons: a row for each open choice, and then a row of next steps."""
    tables = own_tables.for_players()
    rows = [_answer_buttons(public, tables, choice) for choice in public.choices]
    steps = next_steps(public, tables, stars, BUTTON_SOURCES)
    if public.scene_choices:  # A story's card has only answers, and not errands such as study and repairs.
        steps = [
            step if step.urgency is Urgency.ANSWER else replace(step, emphasis=Emphasis.STATUS_ONLY) for step in steps
        ]
    scene_choice = public.find_choice(SceneChoice)
    row_for_proposals = rows[public.choices.index(scene_choice)] if scene_choice else steps
    row_for_proposals += proposals.buttons(public)
    rows = advice.add_deadline_warnings(public, tables, stars, [*rows, steps])
    return _with_one_highlight(suggestions.merge_into_agree(public, rows))


def for_gm(state: State) -> list[list[GmButton]]:
    """Return the GM's buttons: a row for each open choice, and then the features' own rows."""
    rows = [
        _bind_to_choice(choice, CHOICE_TYPES[type(choice.subject)].gm_buttons(state, choice.subject))
        for choice in state.public.choices
    ]
    rows += [list(source(state)) for feature in FEATURES.values() for source in feature.gm_buttons]
    return [row for row in rows if row]


def choices_with_gm_buttons(state: State) -> list[Choice]:
    choices = state.public.choices
    return [choice for choice in choices if any(CHOICE_TYPES[type(choice.subject)].gm_buttons(state, choice.subject))]


def agenda(state: State) -> list[str]:
    """Return a line for everything that waits for the GM, whether or not the players know of it."""
    waiting = [choice for choice in state.public.choices if choice.owner is Owner.GM]
    # A scene's choice waits for the GM only because of a proposal, which has its own line.
    tasks = [describe_tasks([choice]) for choice in waiting if not isinstance(choice.subject, SceneChoice)]
    rulings = [f"{task[0].upper()}{task[1:]}." for task in dict.fromkeys(tasks)]
    return rulings + [line for feature in FEATURES.values() for source in feature.agenda for line in source(state)]


def alternative_key(public: PublicState, refusal: TryInstead) -> str:
    """Return the key of a button under a refusal. Such a button is never listed, so the key names its move."""
    return f"{public.beat}.{refusal.move}={refusal.argument}"


def _alternative_button(public: PublicState, key: str) -> Button | None:
    prefix, _, argument = key.partition("=")
    beat, _, name = prefix.partition(".")
    if beat != str(public.beat) or name not in ALTERNATIVES:
        return None
    return Button(key, "", lambda play: ALTERNATIVES[name](play, argument))


def find_button(state: State, tables: Tables, stars: GetStarMap, actor: Actor, key: str) -> Action:
    """Return the available button with this key, or refuse a key that is out of date."""
    gm_rows = for_gm(state) if actor.is_gm else []
    for action in chain[Action](*for_players(state.public, tables, stars), *gm_rows):
        if action.key == key:
            return action
    if alternative := _alternative_button(state.public, key):
        return alternative
    raise NotNow(_HELD if proposals.is_held_answer(state.public, key) else OUT_OF_DATE)


def press(play: Play, key: str, answers: Sequence[str] = ()) -> None:
    """Make a button's move, with any answers from its form or menu."""
    action = find_button(play.state, play.tables, play.stars, play.actor, key)
    answers_needed = action.picks if action.options else len(action.form)
    valid_picks = set(answers) & {option.value for option in action.options}
    if len(answers) != answers_needed or (action.options and len(valid_picks) != answers_needed):
        if action.options:
            raise NotNow(f"Pick exactly {answers_needed} from the menu.")
        raise NotNow(f"That needs exactly {answers_needed} of its boxes filled in. Try it again.")
    if isinstance(action, Button):
        play.pressed = SavedMove(key, tuple(answers))
        play.name_of_move = "" if action.confirmation else action.name.removesuffix("…")
    action.move(play, *answers)


def save_move(play: Play, move: Move, beat: int) -> SavedMove | None:
    """Return the move that has just been made in a form that can be stored, if it is a kind that can wait for a turn.

    That is any of the players' buttons, or one of the `COMMANDS` with its options given by keyword.
    """
    if play.pressed or not isinstance(move, partial):
        return play.pressed
    name = next((name for name, command in COMMANDS.items() if command is move.func), None)
    return SavedMove(f"{beat}.{name}", (), True, dict(move.keywords)) if name else None


def make_saved_move(play: Play, move: SavedMove) -> None:
    if move.is_command:
        COMMANDS[move.key.partition(".")[2]](play, **move.options)
    else:
        press(play, move.key, move.answers)


def can_still_be_made(play: Play, move: SavedMove, before: PublicState) -> bool:
    """Return whether a saved move's button is still listed. A command expires with the beat, or when a choice opens."""
    if move.is_command:
        is_interrupted = play.public.is_waiting and not before.is_waiting
        return move.key.startswith(f"{play.public.beat}.") and not is_interrupted
    return any(button.key == move.key for row in for_players(play.public, play.tables, play.stars) for button in row)
