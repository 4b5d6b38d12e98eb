"""Who is in the crew, and their stations and skills."""

from collections.abc import Mapping
from dataclasses import replace

from rules.campaign import MenuOption, Play, State, book, catalog
from rules.campaign.crew.state import MOST_CREW, Health, Member
from rules.campaign.setup.state import Seats
from rules.campaign.worlds.whereabouts import is_with_ship
from rules.core import (
    FORGOTTEN,
    NotNow,
    Refusal,
    Station,
    Tables,
    did_you_mean,
    fold,
    listing,
    matching,
    name_of,
    quoted,
    strong,
)
from rules.core.halves import recombine

_MOST_ROLES = 25
_OTHER_STATION = {Station.PILOT: Station.NAVIGATOR, Station.NAVIGATOR: Station.PILOT}


def station_text(station: Station) -> str:
    """A station as a card shows it."""
    return {Station.BOTH: "pilot and navigator", Station.NONE: "no station"}.get(station, station)


def skill_text(name: str, score: int) -> str:
    """A score as a card shows it."""
    skill = catalog.SKILLS[name]
    if skill.kind is bool:
        return skill.label if score else f"not a {skill.label}"
    return f"{skill.label} {score}"


def _free_name(play: Play, typed: str) -> str:
    name = name_of(typed)
    if any(fold(member.name) == fold(name) for member in play.crew.members):
        raise Refusal(f"The crew already has a {name}. Pick another `name`.")
    return name


def _seat(play: Play, typed: str, player: int | None) -> Member:
    if len(play.crew.members) >= MOST_CREW:
        raise Refusal(f"A crew has at most {MOST_CREW} members. A GM can make room with `/crew remove`.")
    member = Member(_free_name(play, typed), player)
    if former := next((each for each in play.crew.former if each.player == player), None):
        play.crew.former.remove(former)
        member = replace(former, name=member.name)
    play.crew.members.append(member)
    return member


def roles(tables: Tables) -> tuple[MenuOption, ...]:
    """The roles in which someone can join, as the lines of a menu."""
    return tuple(MenuOption(row.role, row.role, row.about) for row in tables[book.ROLES].rows[:_MOST_ROLES])


def _role_named(tables: Tables, typed: str) -> book.Role:
    by_name = {row.role: row for row in tables[book.ROLES].rows}
    if name := matching(typed, by_name):
        return by_name[name]
    raise Refusal(f"{quoted(typed)} is not a role.{did_you_mean(typed, by_name)} Pick {listing(by_name, 'or')}.")


def _fitness(member: Member, post: Station) -> int:
    return sum(member[skill] for skill in catalog.SKILLS.values() if skill.station is post)


def _take_role(play: Play, member: Member, role: book.Role) -> None:
    """Give a member a role's skills, and whichever of its stations nobody as good is holding."""
    member.skills = role.skills
    others = [other for other in play.crew.members if other is not member]
    posts = [
        post
        for post in _OTHER_STATION
        if role.station in (post, Station.BOTH)
        and not any(other.is_at(post) and _fitness(other, post) >= _fitness(member, post) for other in others)
    ]
    if posts:
        _take_station(play, member, Station.BOTH if len(posts) > 1 else posts[0])


def join(play: Play, name: str | None = None, typed_role: str | None = None) -> None:
    """Give the actor a seat, in a role if they name one. Someone with a seat and no skills can still take a role."""
    role = _role_named(play.tables, typed_role) if typed_role else None
    if member := play.crew.played_by(play.actor.id):
        if role is None or name or member.skills:
            raise Refusal(f"You already play {member.name}. `/crew set` changes their skills or name.")
        play.report(f"{strong(member)} is the crew's {role.role}.")
        _take_role(play, member, role)
        return
    if play.settings.seats is Seats.CLOSED and not play.actor.is_gm:
        raise Refusal("The GM has closed the seats. Ask them for `/campaign set seats:open`.")
    member = _seat(play, name or play.actor.name, play.actor.id)
    wounds = "" if member.health is Health.FIT else f", still {member.health.words}"
    play.report(f"{strong(member)} joins the crew{f' as {role.role}' if role else ''}{wounds}.")
    if play.public.objective:
        play.narrate(f"{strong('Objective')}: {play.public.objective}")
    if role:
        _take_role(play, member, role)
    else:
        play.narrate("They have no skills yet. `/crew join role:` gives them a set, and `/crew set` any one.")


def add(play: Play, name: str) -> None:
    """Add an NPC."""
    play.report(f"{strong(_seat(play, name, None))} joins the crew as an NPC.")


def _member(play: Play, typed: str | None) -> Member:
    if typed is None:
        if member := play.crew.played_by(play.actor.id):
            return member
        raise Refusal("You have no seat in this crew. Take one with `/crew join`, or as GM give a `name`.")
    for member in play.crew.members:
        if fold(member.name) == fold(typed):
            return member
    names = [member.name for member in play.crew.members]
    raise Refusal(f"Nobody in the crew is called {quoted(typed)}.{did_you_mean(typed, names)} `/crew list` shows them.")


def remove(play: Play, name: str | None = None) -> None:
    """Take a member out of the crew, by default the actor's own."""
    member = _member(play, name)
    play.crew.members.remove(member)
    if member.player and not (member.can_roll and member.health is Health.FIT):
        former = replace(member, name=FORGOTTEN, station=Station.NONE, skills={})
        play.crew.former = [*play.crew.former, former][-MOST_CREW:]
    play.report(f"{member} leaves the crew.")


def update(
    play: Play,
    name: str | None,
    rename: str | None,
    station: Station | None,
    skills: Mapping[str, int],
    health: Health | None = None,
    aboard: bool | None = None,
) -> None:
    """Change a member's name, station or skills."""
    member = _member(play, name)
    if member.player != play.actor.id and not play.actor.is_gm:
        raise Refusal(f"Only {member.name}'s player or a GM can change them. Leave out `name` to change your own.")
    if not (rename or station or skills or health) and aboard is None:
        raise Refusal("Give something to change, like `/crew set station:navigator stealth:35`.")
    member.skills |= {skill: int(score) for skill, score in skills.items()}
    changes = [skill_text(skill, score) for skill, score in skills.items()]
    old_name = str(member)
    if station:
        changes.insert(0, station_text(station))
        _take_station(play, member, station)
    if health:
        member.health = health
        member.rested_minutes = 0
        changes.append(health.words)
        if not play.actor.is_gm:
            play.declared(health.words)
    if aboard is not None:
        _stay(play, member, aboard)
        changes.append("stays aboard" if aboard else "goes with the party")
    if rename:
        member.name = ""
        member.name = _free_name(play, rename)
        changes.insert(0, f"now called {member}")
    play.report(f"{strong(old_name)}: {', '.join(changes)}.")


def _stay(play: Play, member: Member, aboard: bool) -> None:
    if (member.aboard != aboard and not is_with_ship(play.public)) or member.left_on is not None:
        if not play.actor.is_gm:
            raise NotNow("Who stays aboard can change only while the party is at the ship.")
        member.left_on = None
    member.aboard = aboard


def _take_station(play: Play, member: Member, station: Station) -> None:
    for post, other_post in _OTHER_STATION.items():
        for other in play.crew.members:
            if station in (post, Station.BOTH) and other is not member and other.is_at(post):
                other.station = other_post if other.station is Station.BOTH else Station.NONE
                play.narrate(f"{other} steps down as {post}.")
    member.station = station


def after_undo(state: State, played: State, setup: State) -> None:
    """Give the crew that is kept the wounds and whereabouts that they had in play."""
    earlier = played.public.crew
    by_identity = {member.player or member.name: member for member in (*earlier.members, *earlier.former)}

    def as_played(member: Member) -> Member:
        return recombine(by_identity.get(member.player or member.name, member), member)

    crew = state.public.crew
    crew.members = list(map(as_played, crew.members))
    crew.former = list(map(as_played, crew.former))
