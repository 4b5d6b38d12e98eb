"""Joining and leaving the crew, and changing its members.

A player who has a character in the crew has a "seat". A station is the post of pilot or navigator. Each has at most
one holder, and `Station.BOTH` means holding the two. A role is a ready-made set of skills with a station.
"""

from collections.abc import Mapping
from dataclasses import replace

from rules.campaign import MenuOption, Play, State, book, catalog
from rules.campaign.crew import sheets
from rules.campaign.crew.skill_names import DICE_NAMES, SkillNames
from rules.campaign.crew.state import MAX_CREW, Crew, Health, Member
from rules.campaign.setup.state import Seats
from rules.campaign.worlds.locations import is_with_ship
from rules.core import (
    ANONYMOUS_NAME,
    NotNow,
    Refusal,
    Station,
    Tables,
    bold,
    did_you_mean,
    fold_name,
    join_words,
    match_name,
    quoted,
    read_name,
)
from rules.core.halves import recombine
from rules.core.text import match_part

_MAX_ROLES = 25  # the most lines that a Discord menu can have
_OTHER_STATION = {Station.PILOT: Station.NAVIGATOR, Station.NAVIGATOR: Station.PILOT}


def station_text(station: Station) -> str:
    return {Station.BOTH: "pilot and navigator", Station.NONE: "no station"}.get(station, station)


def skill_text(name: str, score: int, word: book.Words) -> str:
    skill = catalog.SKILLS[name]
    if skill.kind is bool:
        return skill.label if score else f"not a {skill.label}"
    return f"{word(skill.label)} {score}"


def own_skills_text(scores: Mapping[str, int], names: SkillNames) -> str:
    listed = ", ".join(f"{name} {score}" for name, score in scores.items())
    return f"rolled on {DICE_NAMES[names.scale]}: {listed}"


def _unique_name(play: Play, typed: str) -> str:
    name = read_name(typed)
    if any(fold_name(member.name) == fold_name(name) for member in play.crew.members):
        raise Refusal(f"The crew already has someone called {name}. Pick another `name`.")
    return name


def _add_member(play: Play, typed: str, player: int | None) -> Member:
    """Add a member to the crew. A player who rejoins gets back any wounds that they left with."""
    if len(play.crew.members) >= MAX_CREW:
        raise Refusal(f"A crew has at most {MAX_CREW} members. A GM can make room with `/crew remove`.")
    member = Member(_unique_name(play, typed), player)
    if former := next((former for former in play.crew.former if former.player == player), None):
        play.crew.former.remove(former)
        member = replace(former, name=member.name)
    play.crew.members.append(member)
    return member


def role_options(crew: Crew, tables: Tables) -> tuple[MenuOption, ...]:
    """Return the roles as the lines of a menu, each with the names of any members who have taken it."""
    options = []
    for row in tables[book.ROLES].rows[:_MAX_ROLES]:
        names = [member.name for member in crew.members if member.role == row.role]
        label = f"{row.role} (taken by {join_words(names)})" if names else row.role
        options.append(MenuOption(row.role, label, row.about))
    return tuple(options)


def _role_of(tables: Tables, member: Member) -> book.Role | None:
    return next((row for row in tables[book.ROLES].rows if row.role == member.role), None)


def _find_role(tables: Tables, typed: str) -> book.Role:
    by_name = {row.role: row for row in tables[book.ROLES].rows}
    if name := match_name(typed, by_name):
        return by_name[name]
    raise Refusal(f"{quoted(typed)} is not a role.{did_you_mean(typed, by_name)} Pick {join_words(by_name, 'or')}.")


def _station_skill(member: Member, station: Station) -> int:
    return sum(member[skill] for skill in catalog.SKILLS.values() if skill.station is station)


def _single_stations(station: Station) -> list[Station]:
    """Return the stations that a value stands for: two for `BOTH`, and none for `NONE`."""
    return [single for single in _OTHER_STATION if station in (single, Station.BOTH)]


def _other_holders(play: Play, member: Member, station: Station) -> list[Member]:
    return [other for other in play.crew.members if other is not member and other.is_at(station)]


def _take_role(play: Play, member: Member, role: book.Role) -> None:
    """Give a member a role's skills, and each of the role's stations where they outdo the current holder."""
    member.role = role.role
    member.skills = role.skills
    stations = []
    for station in _single_stations(role.station):
        holders = _other_holders(play, member, station)
        if all(_station_skill(member, station) > _station_skill(holder, station) for holder in holders):
            stations.append(station)
    if stations:
        _take_station(play, member, Station.BOTH if len(stations) > 1 else stations[0])


def _hand_back_station(play: Play, station: Station) -> None:
    """Give a station that nobody holds to the first member whose role includes it, if there is one."""
    for member in play.crew.members:
        role = _role_of(play.tables, member)
        if role and station in _single_stations(role.station):
            member.station = station if member.station is Station.NONE else Station.BOTH
            play.narrate(f"{member} takes over as {station}.")
            return


def _change_role(play: Play, member: Member, role: book.Role) -> None:
    """Replace a member's role. During play this is allowed only once, so that no role is borrowed for one roll."""
    old_role = _role_of(play.tables, member)
    if role is old_role:
        raise Refusal(f"{member.name} is already the crew's {role.role}.")
    if member.skills != (old_role.skills if old_role else {}):
        raise Refusal(
            f"{member.name} has scores that were set by hand or trained, which a new role would wipe out. "
            "Use `/crew set` to change a skill or a station."
        )
    if member.has_changed_role:
        raise Refusal(
            f"{member.name} has already changed role since play began, and that is allowed only once. "
            "Use `/crew set` to correct a skill or a station."
        )
    if old_role:
        play.report(f"{bold(member)} changes role from {old_role.role} to {role.role}, and has that role's skills.")
        if play.public.beat:  # The beat is 0 until play begins.
            member.has_changed_role = True
            play.narrate("Now that play has begun, they cannot change role again.")
    else:
        play.report(f"{bold(member)} is now the crew's {role.role}.")
    old_stations = _single_stations(member.station) if old_role else []
    member.station = Station.NONE if old_role else member.station
    _take_role(play, member, role)
    for station in old_stations:
        if not any(other.is_at(station) for other in play.crew.members):
            _hand_back_station(play, station)


def join(play: Play, name: str | None = None, typed_role: str | None = None) -> None:
    """Give the actor a seat, and the role that they name, if any. For a seated player, change their role."""
    role = _find_role(play.tables, typed_role) if typed_role else None
    if member := play.crew.played_by(play.actor.id):
        if role is None or name:
            raise Refusal(f"You already play {member.name}. `/crew set` changes their skills or name.")
        _change_role(play, member, role)
        return
    if play.settings.seats is Seats.CLOSED and not play.actor.is_gm:
        raise Refusal("The GM has closed the crew to new players. A GM can open it with `/campaign set seats:open`.")
    member = _add_member(play, name or play.actor.name, play.actor.id)
    wounds = "" if member.health is Health.FIT else f", still {member.health.words}"
    play.report(f"{bold(member)} joins the crew{f' as {role.role}' if role else ''}{wounds}.")
    if play.public.objective:
        play.narrate(f"{bold('Objective')}: {play.public.objective}")
    if role:
        _take_role(play, member, role)
    else:
        play.narrate(
            "They have no skills yet. `/crew join role:` gives a full set, and `/crew set` sets them one by one."
        )


def add_npc(play: Play, name: str) -> None:
    play.report(f"{bold(_add_member(play, name, None))} joins the crew as an NPC.")


def _find_member(play: Play, typed: str | None) -> Member:
    """Return the member with this name, or the actor's own character if no name is given."""
    if typed is None:
        if member := play.crew.played_by(play.actor.id):
            return member
        raise Refusal("You have no character in this crew. Join it with `/crew join`. A GM can give a `name` instead.")
    return member_called(play.crew, typed)


def member_called(crew: Crew, typed: str) -> Member:
    """Return the member with this name, or the only one who has it as part of their name, or refuse."""
    names = [member.name for member in crew.members]
    if member := crew.named(typed) or crew.named(match_part(typed, names) or ""):
        return member
    listing = f"The crew is {join_words(names)}." if names else "Nobody has joined the crew yet."
    raise Refusal(f"I cannot tell who {quoted(typed)} is.{did_you_mean(typed, names)} {listing}")


def remove(play: Play, name: str | None = None) -> None:
    """Remove a member from the crew, by default the actor's own character."""
    member = _find_member(play, name)
    play.crew.members.remove(member)
    is_stranded = member.left_on is not None
    if member.player and (member.health is not Health.FIT or is_stranded):
        former = replace(member, name=ANONYMOUS_NAME, station=Station.NONE, skills={}, own_skills={}, role=None)
        play.crew.former = [*play.crew.former, former][-MAX_CREW:]
    play.report(f"{member} leaves the crew.")


def update(
    play: Play,
    name: str | None,
    new_name: str | None,
    station: Station | None,
    skills: Mapping[str, int],
    health: Health | None = None,
    aboard: bool | None = None,
    *,
    pasted: str | None = None,
) -> None:
    """Apply the given changes to a member, by default the actor's own character. `pasted` is a list of skills."""
    member = _find_member(play, name)
    if member.player != play.actor.id and not play.actor.is_gm:
        raise Refusal(f"Only {member.name}'s player or a GM can change them. Leave out `name` to change your own.")
    if not (new_name or station or skills or health or pasted) and aboard is None:
        raise Refusal("Give something to change, like `/crew set station:navigator stealth:35`.")
    names = SkillNames.of(play.public, play.tables)
    sheet = sheets.read(pasted, names, member.own_skills) if pasted else sheets.Sheet(member.own_skills)
    member.own_skills = sheet.own_skills
    skills = {**sheet.system_scores, **skills}
    member.skills |= {skill: int(score) for skill, score in skills.items()}
    changes = [skill_text(skill, score, play.word) for skill, score in skills.items()]
    old_name = str(member)
    sentences = []
    if station:
        _take_station(play, member, station)
        news = "now has no station" if station is Station.NONE else f"is now the {station_text(station)}"
        sentences.append(f"{bold(old_name)} {news}.")
    if health:
        member.health = health
        member.rested_minutes = 0
        changes.append(health.words)
        if not play.actor.is_gm:
            play.report_declared(health.words)
    if changes:
        sentences.append(f"{bold(old_name)}: {', '.join(changes)}.")
    if sheet.own_scores:
        sentences.append(f"Own skills set for {bold(old_name)}, {own_skills_text(sheet.own_scores, names)}.")
    if sheet.removed:
        sentences.append(f"{bold(old_name)} no longer has {join_words(sheet.removed, 'or')}.")
    if aboard is not None:
        _set_aboard(play, member, aboard)
        sentences.append(f"{bold(old_name)} {'stays aboard' if aboard else 'goes with the party'}.")
    if new_name:
        member.name = ""  # so that the old name does not count as taken
        member.name = _unique_name(play, new_name)
        sentences.append(f"{bold(old_name)} is now called {member}.")
    play.report(" ".join(sentences))
    if namesakes := [skill for skill in sheet.own_scores if names.system_skill(skill)]:
        play.narrate(
            f"This does not change the {join_words(namesakes)} that the travel rules use, "
            "because they roll different dice."
        )


def _set_aboard(play: Play, member: Member, aboard: bool) -> None:
    """Set whether a member stays with the ship. A change that would carry them to another place is for GMs only."""
    if (member.aboard != aboard and not is_with_ship(play.public)) or member.left_on is not None:
        if not play.actor.is_gm:
            raise NotNow("Who stays aboard can change only while the party is at the ship.")
        member.left_on = None
    member.aboard = aboard


def _take_station(play: Play, member: Member, station: Station) -> None:
    for single in _single_stations(station):
        for holder in _other_holders(play, member, single):
            holder.station = _OTHER_STATION[single] if holder.station is Station.BOTH else Station.NONE
            play.narrate(f"{member} takes over from {holder} as {single}.")
    member.station = station


def after_undo(state: State, played: State, setup: State) -> None:
    """Give each member in `state` the wounds and whereabouts that they had in `played`, the state being undone to."""
    played_crew = played.public.crew
    by_identity = {member.player or member.name: member for member in (*played_crew.members, *played_crew.former)}

    def with_earlier_play(member: Member) -> Member:
        return recombine(played=by_identity.get(member.player or member.name, member), setup=member)

    crew = state.public.crew
    crew.members = list(map(with_earlier_play, crew.members))
    crew.former = list(map(with_earlier_play, crew.former))
