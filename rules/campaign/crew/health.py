"""Wounds and healing. Each wound is one step from Fit to Down (unable to act). The GM decides anything worse."""

from collections.abc import Iterator
from dataclasses import replace

from rules.campaign import Emphasis, GmButton, Play, PublicState, State, book
from rules.campaign.book import Figure
from rules.campaign.crew.duty import has_member_down, party_members, party_speed
from rules.campaign.crew.state import CasualtyChoice, Health, Member
from rules.campaign.party.state import Parked
from rules.campaign.worlds.locations import is_with_ship
from rules.core import DAY, Tables, bold, d, join_words, number_text
from rules.systems.starflight.terms import Mode


def _wound(play: Play, members: list[Member], steps: int) -> None:
    if any(member.health.rank + steps > Health.DOWN.rank and not member.aboard for member in members):
        _open_casualty_choice(play)
    for member in members:
        member.health = member.health.step(steps)
        member.rested_minutes = 0
    play.has_wounded = True


def _open_casualty_choice(play: Play) -> None:
    if not (is_with_ship(play.public) or play.public.find_choice(CasualtyChoice)):
        play.ask(CasualtyChoice())


def wound_someone(play: Play, among: list[Member] | None = None) -> None:
    """Wound one member at random, by default from the party."""
    candidates = among or party_members(play.public)
    if not candidates:
        play.whisper("That would wound someone, but the party has no members.")
        return
    throw = play.roll(book.WOUNDED, d(len(candidates)))
    play.working(throw, f"Who is wounded, d{len(candidates)}", "")
    wound(play, candidates[throw.total - 1])


def wound(play: Play, member: Member) -> None:
    """Wound one member by one step."""
    was_down = member.health is Health.DOWN
    _wound(play, [member], 1)
    play.announce(f"{member} is {bold('struck again while down' if was_down else member.health.words)}.")
    update_casualties(play)


def wound_everyone(play: Play, steps: int, cause: str) -> None:
    """Wound every member of the party by a number of steps. `cause` is the opening words of the report."""
    members = party_members(play.public)
    not_yet_down = [member for member in members if member.is_available]
    _wound(play, members, steps)
    if members:
        changes = join_words(f"{member} is {bold(member.health.words)}" for member in not_yet_down)
        play.announce(f"{cause}, {changes if not_yet_down else 'those who are down grow weaker'}.")
    update_casualties(play)


def after_resting(member: Member, tables: Tables, minutes: int) -> Member:
    """Return a member as they would be after resting at the ship, without changing the original."""
    if member.health is Health.FIT or member.left_on is not None:
        return member
    minutes_per_step = max(1, book.house_figure(tables, Figure.HEALING_DAYS) * DAY)
    steps, remainder = divmod(member.rested_minutes + minutes, minutes_per_step)
    return replace(member, health=member.health.step(-steps), rested_minutes=remainder)


def heal(play: Play, minutes: int) -> None:
    """Give every member who is at the ship this many minutes of rest, and report any who get better."""
    for member in play.crew.members:
        if member.aboard or is_with_ship(play.public):
            healed = after_resting(member, play.tables, minutes)
            member.rested_minutes = healed.rested_minutes
            if healed.health is not member.health:
                member.health = healed.health
                news = "fit again" if healed.health is Health.FIT else f"recovering, but still {healed.health.words}"
                play.report(f"{member} is {news}.")


def is_all_down(public: PublicState) -> bool:
    members = party_members(public)
    return bool(members) and not any(member.is_available for member in members)


def update_casualties(play: Play) -> None:
    """Slow walkers who now carry someone, and open or close the GM's choice about a party that is Down."""
    public = play.public
    trip = play.party.trip
    is_carrying = has_member_down(public) and not is_all_down(public)
    if trip and trip.mode is Mode.FOOT and is_carrying and trip.speed_kph > (speed := party_speed(public)):
        trip.minutes_left = round(trip.minutes_left * trip.speed_kph / speed)
        trip.speed_kph = speed
        play.report(f"Carrying the wounded, the party slows to {number_text(speed)} km/h.")
    if is_all_down(public):
        _open_casualty_choice(play)
    if choice := public.find_choice(CasualtyChoice):
        # A player who edits their own health must not close the GM's choice, so only a GM's edit counts.
        gm_revived_party = play.actor.is_gm and has_member_down(play.before.public) and not has_member_down(public)
        if is_with_ship(public) or gm_revived_party:
            public.choices.remove(choice)


def return_to_ship(play: Play) -> None:
    """Put the party at the ship. End any trip, close its choices, and stop playing its hours automatically."""
    play.public.auto = None
    play.public.drop_trip_choices()
    play.party.set_down(play.ship.at)


def _revive(play: Play) -> None:
    for member in party_members(play.public):
        if member.health is Health.DOWN:
            member.health = Health.BADLY_HURT
            play.announce(f"{member} comes round, badly hurt.")


def _rescue(play: Play) -> None:
    if play.party.ride:
        play.party.parked = Parked(play.world.id, play.world.name, play.party.at)
    return_to_ship(play)
    play.announce(f"Help comes, and the party wakes aboard {play.ship.subject}.")


def gm_buttons(state: State, casualty: CasualtyChoice) -> Iterator[GmButton]:
    """Yield the GM's buttons for deciding what becomes of wounded members who are away from the ship."""
    yield GmButton("round", "They come round", _revive, Emphasis.HIGHLIGHT)
    if not is_all_down(state.public):
        yield GmButton(
            "hang",
            "They hang on",
            lambda play: play.report("The wounded hang on, and the party can carry on with them."),
        )
    yield GmButton("rescue", "They are brought back to the ship", _rescue)
