"""Who is in the party, who has stayed aboard, and which of them makes a check."""

from rules.campaign import Play, Public, book
from rules.campaign.crew.state import Health, Member
from rules.campaign.worlds.whereabouts import is_with_ship
from rules.core import Score, Skill


def away_team(public: Public) -> list[Member]:
    """The members of the party. In space that is everyone."""
    is_ashore = public.party.at is not None
    return [one for one in public.crew.members if one.left_on is None and not (one.aboard and is_ashore)]


def ship_watch(public: Public) -> list[Member]:
    """Those who have stayed aboard and could fly the ship."""
    return [one for one in public.crew.members if one.aboard and one.can_roll]


def party_speed(public: Public) -> float:
    """The party's top speed, in km/h. Walkers who carry someone make half of theirs."""
    party = public.party
    if not party.ride and any(one.health is Health.DOWN for one in away_team(public)):
        return party.top_speed / 2
    return party.top_speed


def _at_hand(public: Public, skill: Skill, by_watch: bool) -> list[Member]:
    if not skill.flies:
        return away_team(public)
    if is_with_ship(public) and not by_watch:
        return public.crew.members
    return ship_watch(public) or public.crew.members


def who_rolls(public: Public, skill: Skill, *helping: Skill, by_watch: bool = False) -> Member:
    """Who here makes a check: whoever holds the skill's station, or else is best at it."""
    able = [one for one in _at_hand(public, skill, by_watch) if one.can_roll]
    for member in able:
        if skill.station and member.is_at(skill.station):
            return member

    def ability(member: Member) -> float:
        return sum(each.worth * member[each] for each in (skill, *helping))

    return max(able, key=ability, default=public.crew.nobody)


def score_of(play: Play, skill: Skill) -> Score:
    """The score of whoever here makes this check."""
    return book.score(who_rolls(play.public, skill), play.tables, skill)
