"""Proposals: what a player wants to do that no button offers, said openly or to the GM alone. This is a house rule.

An open proposal holds a scene's choice, by leaving that choice to the GM. A secret one changes nothing public.
"""

from dataclasses import replace

from rules.campaign import Button, Choice, Emphasis, FormField, Owner, Play, PublicState, State
from rules.campaign.crew.state import MAX_CREW
from rules.campaign.encounters.state import Find
from rules.campaign.scenes.state import Proposal, SceneChoice
from rules.core import ANONYMOUS_NAME, Refusal, abridged, bold, clean, join_words, mark_personal

_MAX_LENGTH = 500
_RECALLED_LENGTH = 120
_HELD = "h"  # ends the id of a held choice, which gives it a deadline of its own and expires its buttons meanwhile
_FORM = (
    FormField("What does your character do?", hint="Everyone sees this.", required=False, length=_MAX_LENGTH),
    FormField("What should only the GM know?", hint="No other player sees this.", required=False, length=_MAX_LENGTH),
)


def author(public: PublicState, proposal: Proposal) -> str:
    member = public.crew.played_by(proposal.player)
    return member.name if member else ANONYMOUS_NAME


def quote(public: PublicState, proposal: Proposal, *, is_secret: bool = False) -> str:
    """Return a proposal under its character's name, marked so that `/me forget` removes all of it."""
    verb = "tells you in secret" if is_secret else "has an idea"
    text = f"{bold(author(public, proposal))} {verb}: “{proposal.text}”"
    return mark_personal(text, proposal.player, f"{ANONYMOUS_NAME} had an idea.")


def recall(public: PublicState, proposal: Proposal) -> str:
    """Return the line that says which open proposal a ruling answers."""
    text = f"On {author(public, proposal)}'s idea: “{abridged(proposal.text, _RECALLED_LENGTH)}”"
    return mark_personal(text, proposal.player, "On a player's idea:")


def lasting_id(choice: Choice | None) -> str:
    """Return the id that a choice has while it is not held, or nothing if there is no choice."""
    return choice.id.removesuffix(_HELD) if choice else ""


def replaceable_choices(public: PublicState) -> list[Choice]:
    """Return the choices whose place a ruling can take: the scene's, or else any finds, fights and meetings."""
    if choice := public.find_choice(SceneChoice):
        return [choice]
    return [choice for choice in public.choices if choice.subject.ends_with_trip]


def _current_id(public: PublicState) -> str:
    """Return the id of the choice that a proposal made now is about, or nothing if that is unclear.

    A find counts only if nothing else is open, since finds are often left waiting while something else happens.
    """
    choices = replaceable_choices(public)
    choices = [choice for choice in choices if not isinstance(choice.subject, Find)] or choices
    return lasting_id(choices[0]) if len(choices) == 1 else ""


def secret_proposals(state: State) -> list[Proposal]:
    """Return the secret proposals that the GM has yet to answer."""
    players = state.public.crew.players
    return [each for each in state.secret.proposals if each.player in players and each.id not in state.secret.ruled]


def has_new(before: State, after: State) -> bool:
    """Return whether a move has added a proposal, open or secret."""
    old = (*before.public.proposals, *before.secret.proposals)
    return any(proposal not in old for proposal in (*after.public.proposals, *after.secret.proposals))


def holding(public: PublicState) -> list[Proposal]:
    """Return the proposals that are holding the open scene's choice."""
    choice = public.find_choice(SceneChoice)
    return [proposal for proposal in public.proposals if choice and choice.id == proposal.choice_id + _HELD]


def is_held_answer(public: PublicState, key: str) -> bool:
    """Return whether a button's key is that of an answer to the choice that is being held."""
    return any(key.startswith(f"{proposal.choice_id}.") for proposal in holding(public))


def release(public: PublicState) -> None:
    """Give a held choice back to the crew as it was, unless a proposal still holds it."""
    choice = public.find_choice(SceneChoice)
    if choice and choice.is_left_to_gm and not holding(public):
        released = replace(choice, id=lasting_id(choice), owner=Owner.CREW)
        public.choices[public.choices.index(choice)] = released


def release_at_deadline(play: Play, subject: SceneChoice) -> None:
    """Give a held choice back to the crew. The newest proposal was made on that choice, and so has its id."""
    play.public.choices.append(Choice(play.public.proposals[-1].choice_id, subject, Owner.CREW))


def _without(proposals: list[Proposal], player: int | None) -> list[Proposal]:
    return [proposal for proposal in proposals if proposal.player != player]


def _hold(public: PublicState, player: int) -> None:
    """Leave the open scene's choice to the GM. Each player can do so once, so that nobody holds it for ever."""
    choice = public.find_choice(SceneChoice)
    if choice and isinstance(subject := choice.subject, SceneChoice) and player not in subject.held_by:
        subject = replace(subject, held_by=(*subject.held_by, player))
        public.choices[public.choices.index(choice)] = Choice(lasting_id(choice) + _HELD, subject, Owner.GM)


def _propose_openly(play: Play, player: int, text: str) -> None:
    public = play.public
    proposal = Proposal(play.entry, player, text, _current_id(public))
    earlier = next((each for each in public.proposals if each.player == player), None)
    if earlier and earlier.choice_id == proposal.choice_id:
        proposal = replace(earlier, text=text)  # It keeps its id, so a form that the GM has open still works.
    public.proposals = [*_without(public.proposals, player), proposal]
    play.announce(quote(public, proposal))
    if earlier:
        play.narrate("This replaces their earlier idea.")
    _hold(public, player)
    if not holding(public):
        play.narrate("The GM has been told, and play can go on meanwhile.")


def _propose_secretly(play: Play, player: int, text: str) -> None:
    secret = play.secret
    proposal = Proposal(play.entry, player, text, _current_id(play.public))
    is_replacement = any(each.player == player for each in secret_proposals(play.state))
    secret.proposals = [*_without(secret.proposals, player), proposal][-MAX_CREW:]
    play.whisper(quote(play.public, proposal, is_secret=True))
    replaces = " It replaces your earlier secret." if is_replacement else ""
    play.receipt = f"Only the GM will see this, the next time that they use a command: “{text}”{replaces}"


def propose(play: Play, typed_open: str, typed_secret: str) -> None:
    """Tell the table what the actor's character does, or tell the GM a secret, or both."""
    play.require_crew()
    player = play.actor.id
    if player is None or player not in play.crew.players:
        raise Refusal("This is for players who have a character. As GM, you can narrate with `/gm say`.")
    open_text = clean(typed_open)
    secret_text = clean(typed_secret)
    if not (open_text or secret_text):
        raise Refusal("Write what your character does, or what only the GM should know.")
    if max(len(open_text), len(secret_text)) > _MAX_LENGTH:
        raise Refusal(f"Each box holds at most {_MAX_LENGTH} characters.")
    if open_text:
        _propose_openly(play, player, open_text)
    if secret_text:
        _propose_secretly(play, player, secret_text)
    play.is_aside = not open_text


def _withdraw(play: Play) -> None:
    play.require_crew()
    remaining = _without(play.public.proposals, play.actor.id)
    if remaining == play.public.proposals:
        raise Refusal("Only the player who wrote an idea can withdraw it.")
    play.public.proposals = remaining
    play.report(f"{play.name} withdraws their idea.")


def close(play: Play, proposal: Proposal) -> None:
    """Take a proposal, open or secret, off the GM's list."""
    secret = play.secret
    if proposal in play.public.proposals:
        play.public.proposals.remove(proposal)
    else:
        secret.ruled = [each.id for each in secret.proposals if each == proposal or each.id in secret.ruled]


def describe_waiting(public: PublicState, proposals: list[Proposal]) -> str:
    """Name some proposals by their authors, as in "Ana's idea and Bo's idea"."""
    return join_words(f"{author(public, proposal)}'s idea" for proposal in proposals)


def buttons(public: PublicState) -> list[Button]:
    """Return the buttons to propose and to withdraw. Their keys never expire, since a form takes time to fill in."""
    emphasis = Emphasis.PLAIN if public.scene_choices else Emphasis.STATUS_ONLY
    row = [Button("propose", "Something else…", propose, emphasis, form=_FORM)] if public.crew.players else []
    if public.proposals:
        emphasis = Emphasis.PLAIN if holding(public) else Emphasis.STATUS_ONLY
        row.append(Button("withdraw", "Withdraw my idea", _withdraw, emphasis))
    return row


def _agenda_line(public: PublicState, proposal: Proposal, *, is_secret: bool = False) -> str:
    line = quote(public, proposal, is_secret=is_secret)
    is_current = proposal.choice_id in ("", *map(lasting_id, [*public.choices, *public.set_aside]))
    return line if is_current else f"About an earlier choice, {line}"


def agenda(state: State) -> list[str]:
    public = state.public
    return [
        *(_agenda_line(public, proposal) for proposal in public.proposals),
        *(_agenda_line(public, proposal, is_secret=True) for proposal in secret_proposals(state)),
    ]


def drop_departed(state: State) -> None:
    """Drop the open proposals of players who are no longer in the crew, and release a choice that nothing holds."""
    public = state.public
    public.proposals = [proposal for proposal in public.proposals if proposal.player in public.crew.players]
    release(public)


def forget(state: State, player: int) -> None:
    state.secret.proposals = _without(state.secret.proposals, player)
    for index, choice in enumerate(state.public.choices):
        if isinstance(subject := choice.subject, SceneChoice):
            held_by = tuple(other for other in subject.held_by if other != player)
            state.public.choices[index] = replace(choice, subject=replace(subject, held_by=held_by))
