"""Who is in the party (the members who leave the ship), who has stayed aboard, and who makes a skill check."""

from rules.campaign import Play, PublicState, book
from rules.campaign.crew.state import Health, Member
from rules.campaign.worlds.locations import is_with_ship
from rules.core import Score, Skill, Tables


def party_members(public: PublicState) -> list[Member]:
    """Return the party's members. While the party is in space, even those marked to stay aboard are in it."""
    is_on_ground = public.party.at is not None
    return [member for member in public.crew.members if member.left_on is None and not (member.aboard and is_on_ground)]


def crew_aboard(public: PublicState) -> list[Member]:
    """Return the members who have stayed aboard and are fit enough to fly the ship."""
    return [member for member in public.crew.members if member.aboard and member.is_available]


def party_speed(public: PublicState) -> float:
    """Return the party's top speed in km/h, which is halved for walkers who have to carry someone."""
    party = public.party
    if not party.ride and has_member_down(public):
        return party.top_speed / 2
    return party.top_speed


def has_member_down(public: PublicState) -> bool:
    return any(member.health is Health.DOWN for member in party_members(public))


def _members_present(public: PublicState, skill: Skill, aboard_only: bool) -> list[Member]:
    """Return the members who are where a skill is used: in the ship for a flying skill, or else in the party."""
    if not skill.flies:
        return party_members(public)
    if is_with_ship(public) and not aboard_only:
        return public.crew.members
    return crew_aboard(public) or public.crew.members


def who_rolls(public: PublicState, skill: Skill, *supporting_skills: Skill, aboard_only: bool = False) -> Member:
    """Return who makes a check: the holder of the skill's station, or the most skilled member there, or a stand-in."""
    candidates = [member for member in _members_present(public, skill, aboard_only) if member.is_available]
    for member in candidates:
        if skill.station and member.is_at(skill.station):
            return member

    def total_bonus(member: Member) -> int:
        return sum(used_skill.worth * member[used_skill] for used_skill in (skill, *supporting_skills))

    return max(candidates, key=total_bonus, default=public.crew.nobody)


def skill_score(play: Play, skill: Skill) -> Score:
    """Return the score, less any penalty for wounds, of the member who makes checks with a skill."""
    member = who_rolls(play.public, skill)
    return book.score(member, play.tables, skill)._replace(owner=str(member))


def whose_skill(public: PublicState, tables: Tables, skill: Skill) -> str:
    """Return words for a button that makes a check, such as "Ana's Biology"."""
    return f"{who_rolls(public, skill).name}'s {book.word(public, tables, skill.label)}"
