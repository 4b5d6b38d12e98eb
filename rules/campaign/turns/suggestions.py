"""Suggestions. The player who made the crew's last decision can only suggest the next, for another to agree to.

A rule calls `play.decide` to mark its move as a decision. `resolve` makes every move in full, so that a bad one is
refused as usual, and then throws the result away if `instead_of` says that it should have been a suggestion.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from rules.campaign import Actor, Button, ChoiceType, Emphasis, GmButton, Play, PublicState, State
from rules.campaign.choice import with_full_stop
from rules.campaign.turns.state import SavedMove, Suggestion
from rules.core import ANONYMOUS_NAME, Refusal, Tables, bold, mark_personal, shorten

_AGREE_KEY = "agree"
_MOST_UNANSWERED = 2  # after so many suggestions in a row, the other players are no longer waited for
_LONGEST_NAME = 200
_OVERRULE_FROM_SCREEN = "A suggestion is waiting for the other players. As GM, you can settle it from `/gm screen`."


class CannotGoAhead(Exception):
    """A suggestion's time is up, but its move is now refused, for the reason given."""


def _large_payment(play: Play, before: PublicState) -> str:
    """Describe what the actor spends in this move, if that is over half of the purse.

    A quote comes first, because whether a move waits must not depend on its dice or on a secret scene.
    """
    payments = [line for line in play.ledger if line.who and line.amount < 0]  # automatic ones name nobody
    spent = play.quoted_cost or -sum(line.amount for line in payments)
    if not spent or 2 * spent <= before.purse:
        return ""
    reason = f" ({payments[0].what})" if payments else ""
    return f"Spend {play.settings.money(spent)}{reason}"


def _others_to_ask(public: PublicState, player: int, present: list[int]) -> list[int]:
    return [other for other in present if other != player and other not in public.turns.absent]


def who_must_suggest(public: PublicState, present: Callable[[PublicState], list[int]]) -> str:
    """Return the name of the character whose next decision would wait for another player, if there is one."""
    player = public.turns.last_decider
    if not (public.settings.turns and player and (member := public.crew.played_by(player))):
        return ""
    if public.suggestion and public.suggestion.player != player:  # Any decision of theirs settles that at once.
        return ""
    return member.name if _others_to_ask(public, player, present(public)) else ""


def instead_of(play: Play, before: PublicState, move: SavedMove | None) -> Suggestion | None:
    """Return the suggestion to post in place of the move that has just been made, or None if the move stands.

    A large payment that stands is marked as a decision.
    """
    if not (play.settings.turns and move) or play.is_agreed or (play.actor.is_gm and move.is_command):
        return None
    payment = _large_payment(play, before)
    if not (play.decision or payment):
        return None
    player = play.actor.id
    waiting = before.suggestion
    if player is None or player not in before.crew.players:
        if waiting:
            raise Refusal(_OVERRULE_FROM_SCREEN)
        return None
    name = shorten(play.name_of_move or play.decision or payment, _LONGEST_NAME)
    play.decision = name
    if waiting and waiting.player != player:
        must_wait = bool(payment) and waiting.move != move
    else:
        must_wait = bool(payment) or before.turns.last_decider == player
    others = _others_to_ask(before, player, play.present(before))
    if not (must_wait and others):
        return None
    if waiting and waiting.move == move:
        raise Refusal("You have already suggested that. It is waiting for another player to agree.")
    return Suggestion(player, name, move, tuple(others), play.actor.is_gm)


def describe(public: PublicState, suggestion: Suggestion) -> str:
    """Say who suggests what. It can quote words that they typed, so all of it is marked for `/me forget`."""
    member = public.crew.played_by(suggestion.player)
    text = with_full_stop(f"{member.name if member else ANONYMOUS_NAME} suggests: {bold(suggestion.name)}")
    return mark_personal(text, suggestion.player, f"{ANONYMOUS_NAME} made a suggestion.")


def _name(suggestion: Suggestion) -> str:
    return mark_personal(f"the suggestion {bold(suggestion.name)}", suggestion.player, "a suggestion")


def _close(public: PublicState) -> None:
    public.choices = [choice for choice in public.choices if not isinstance(choice.subject, Suggestion)]


def post(play: Play, suggestion: Suggestion) -> None:
    """Open a suggestion in place of any other. It comes first, so that its default is applied before any other's."""
    play.report(describe(play.public, suggestion))
    if play.public.suggestion:
        play.narrate("This replaces the earlier suggestion.")
    _close(play.public)
    play.ask(suggestion)
    play.public.choices.insert(0, play.public.choices.pop())


def record_turn(play: Play, before: PublicState) -> None:
    """Note that a player is at the table, and whether they have just made a decision, which settles any suggestion."""
    turns = play.public.turns
    player = play.actor.id
    if not (play.settings.turns and play.notes and player in play.crew.players):
        return
    if player in turns.absent:
        turns.absent = tuple(other for other in turns.absent if other != player)
        turns.unanswered = 0
    if play.decision:
        turns.last_decider = player
        waiting = before.suggestion
        if waiting and waiting.player != player:
            turns.unanswered = 0
        if replaced := play.public.suggestion:
            play.narrate(f"That decision takes the place of {_name(replaced)}.")
            _close(play.public)


def lapse(play: Play, reason: str = "") -> None:
    """Close the suggestion, because it can no longer be carried out."""
    suggestion = play.public.suggestion
    assert suggestion
    _close(play.public)
    play.narrate(f"Things have changed, so {_name(suggestion)} no longer applies. {reason}".rstrip())


def _carry_out(play: Play, suggestion: Suggestion) -> None:
    """Make the suggested move as the player who suggested it."""
    play.is_agreed = True
    play.make_as(Actor(suggestion.player, ANONYMOUS_NAME, suggestion.by_gm), suggestion.move)


def _require_seat(play: Play) -> None:
    if play.actor.id not in play.crew.players:
        raise Refusal(_OVERRULE_FROM_SCREEN)


def _agree(play: Play, suggestion: Suggestion) -> None:
    _require_seat(play)
    if play.actor.id == suggestion.player:
        raise Refusal("That is your own suggestion, so another player has to agree to it.")
    play.report(f"{play.name} agrees to {_name(suggestion)}.")
    _carry_out(play, suggestion)
    play.decide(suggestion.name)


def _decline(play: Play, suggestion: Suggestion) -> None:
    _require_seat(play)
    if play.actor.id == suggestion.player:
        play.report(f"{play.name} withdraws their suggestion.")
    else:
        play.report(f"{play.name} says not yet, so the suggestion is dropped.")
        play.narrate("That counts as their decision, so the next one falls to another player.")
        play.decide(suggestion.name)


def _buttons(public: PublicState, tables: Tables, suggestion: Suggestion) -> Iterator[Button]:
    yield Button(_AGREE_KEY, "Agree", partial(_agree, suggestion=suggestion), Emphasis.HIGHLIGHT)
    yield Button("later", "Not yet", partial(_decline, suggestion=suggestion))


def merge_into_agree(public: PublicState, rows: list[list[Button]]) -> list[list[Button]]:
    """Move the suggested button to `/status`, and show its name and its terms beside **Agree**, which stands for it."""
    suggestion = public.suggestion
    if suggestion is None:
        return rows
    suggested = next((button for row in rows for button in row if button.key == suggestion.move.key), None)

    def merged(button: Button) -> Button:
        if button is suggested:
            return replace(button, emphasis=Emphasis.STATUS_ONLY)
        if suggested and button.key.endswith(f".{_AGREE_KEY}"):
            return replace(button, terms=(suggested.name, *suggested.terms))
        return button

    return [list(map(merged, row)) for row in rows]


def _allow(play: Play, suggestion: Suggestion) -> None:
    play.report("The GM lets the suggestion go ahead.")
    _carry_out(play, suggestion)


def _gm_buttons(state: State, suggestion: Suggestion) -> Iterator[GmButton]:
    yield GmButton("allow", "Let it go ahead", partial(_allow, suggestion=suggestion))
    yield GmButton("drop", "Drop the suggestion", lambda play: play.report("The GM drops the suggestion."))


def _apply_default(play: Play, suggestion: Suggestion) -> None:
    turns = play.public.turns
    turns.last_decider = suggestion.player
    if set(suggestion.asked) & set(play.present(play.public)):  # It does not count if they were all away.
        turns.unanswered += 1
    try:
        _carry_out(play, suggestion)
    except Refusal as refusal:
        raise CannotGoAhead(str(refusal)) from None
    if turns.unanswered >= _MOST_UNANSWERED:
        turns.unanswered = 0
        turns.absent = tuple(player for player in play.crew.players if player != suggestion.player)
        play.narrate(
            "Two suggestions in a row have gone unanswered, so the game will not wait for the rest of the crew until "
            "they next press a button."
        )


SUGGESTION = ChoiceType(Suggestion, _buttons, _gm_buttons, _apply_default)


def drop_departed(state: State) -> None:
    """Stop waiting for the players who are no longer in the crew, and drop a suggestion that one of them made."""
    public = state.public
    players = public.crew.players
    turns = public.turns
    turns.absent = tuple(player for player in turns.absent if player in players)
    choice = public.find_choice(Suggestion)
    if choice and isinstance(suggestion := choice.subject, Suggestion):
        asked = tuple(player for player in suggestion.asked if player in players)
        public.choices[public.choices.index(choice)] = replace(choice, subject=replace(suggestion, asked=asked))
        if suggestion.player not in players:
            _close(public)


def forget(state: State, player: int) -> None:
    """Forget that a player made the last decision. Leaving does not do this, or rejoining would give another turn."""
    if state.public.turns.last_decider == player:
        state.public.turns.last_decider = None
