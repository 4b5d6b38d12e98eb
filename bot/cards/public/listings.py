"""Cards that list the crew, the cargo, the ledger or a world's details. A lot is a quantity of one kind of cargo."""

from collections.abc import Callable, Iterator, Sequence

from bot import markup
from bot.cards.card import Colour, PrivateCard, PublicCard, Verb, control_id, paginate
from bot.cards.public import awaiting
from bot.game.session import View
from bot.store.story import Story
from rules.campaign import PublicState, book, catalog
from rules.campaign.cargo import manifest
from rules.campaign.crew import roster
from rules.campaign.crew.skill_names import DICE_NAMES, SkillNames, scale_of
from rules.campaign.crew.state import Health, Member
from rules.campaign.memory.state import Discovery
from rules.campaign.worlds import world_text
from rules.campaign.worlds.state import Chart
from rules.core import Station, bold, count_of, volume
from rules.systems.starflight.terms import Mode
from rules.systems.starflight.vehicle import Lot

_LOTS_LISTED = 22
_DISCOVERIES_LISTED = 15
_OWN_SKILLS_A_LINE = 15


def _member_details(member: Member) -> Iterator[str]:
    yield markup.mention(member.player) if member.player else "NPC"
    if member.role and member.role.lower() != member.station:
        yield markup.line(member.role)
    if member.station is not Station.NONE:
        yield roster.station_text(member.station)
    if member.health is not Health.FIT:
        yield member.health.words
    if member.left_on is not None:  # the id of a world
        yield "left behind on another world"
    elif member.aboard:
        yield "stays aboard"


def _system_skills(view: View, member: Member, names: SkillNames) -> Iterator[str]:
    """Yield a member's scores in the systems' skills, with the dice of any that shares a name with an own skill."""
    namesakes = set(map(names.system_skill, member.own_skills))
    for name, score in member.skills.items():
        if score and book.reads(view.public, name):
            skill = catalog.SKILLS[name]
            dice = f" on {DICE_NAMES[scale_of(skill)]}" if skill in namesakes else ""
            yield roster.skill_text(name, score, view.word) + dice


def _own_skill_lines(member: Member, names: SkillNames) -> Iterator[str]:
    """Yield a member's own skills in lines that each fit on a page, however long the names are."""
    scores = list(member.own_skills.items())
    for start in range(0, len(scores), _OWN_SKILLS_A_LINE):
        text = roster.own_skills_text(dict(scores[start : start + _OWN_SKILLS_A_LINE]), names)
        yield markup.small(text.partition(": ")[2] if start else f"Own skills, {text}", whole=True)


def crew_card(view: View, page: int = 1) -> PrivateCard:
    lines = []
    names = SkillNames(view.word, view.public.game)
    for member in view.public.crew.members:
        skills = ", ".join(_system_skills(view, member, names))
        details = ", ".join(_member_details(member))
        scores = [markup.small(skills)] if skills else []
        first, *others = [*scores, *_own_skill_lines(member, names)] or [markup.small("No skills set")]
        lines += [f"{markup.line(bold(member.name))} ({details})\n{first}", *others]
    lines = lines or ["Nobody has joined the crew yet."]
    lines.append(f"GM: {', '.join(map(markup.mention, view.gms)) or 'none'}")
    card = paginate("The crew", lines, page, control_id(view.campaign_id, Verb.CREW))
    if view.public.game:
        card.blocks.append("-# `/crew set` has its own names for some skills. `/rules topic:words` lists them.")
    card.rows.append(awaiting.join_menu(view))
    return card


def _hold_block(public: PublicState, title: str, lots: list[Lot], value_of: Callable[[Lot], int | None]) -> str:
    values = list(map(value_of, lots))
    lines = [markup.line(f"{title} · {manifest.describe_total(public.settings, values) if lots else 'empty'}")]
    for lot, value in zip(lots[:_LOTS_LISTED], values, strict=False):
        # `given_by` is the adventure that a lot belongs to, if any.
        worth = "" if value is None else f" · {public.settings.money(value)}"
        lines.append(f"- {markup.line(str(lot))}{markup.line(worth) if lot.given_by is None else ' · not for sale'}")
    if len(lots) > _LOTS_LISTED:
        lines.append(f"-# and {len(lots) - _LOTS_LISTED} more")
    return "\n".join(lines)


def cargo_card(public: PublicState, value_of: Callable[[Lot], int | None]) -> PublicCard:
    vehicle = public.party.vehicle
    parked = public.party.parked
    blocks = [markup.heading("Cargo")]
    if vehicle.kind is not Mode.FOOT or vehicle.cargo:
        where = f", left at {parked.at} on {parked.world_name}" if parked and parked.at else ""
        title = f"{bold(vehicle.name)}{where} · {volume(vehicle.free_tenths)} free"
        blocks.append(_hold_block(public, title, vehicle.cargo, value_of))
    for name, lots in (("Carried by hand", public.party.packs), ("Ship's stores", public.ship.stores)):
        blocks += [_hold_block(public, bold(name), lots, value_of)] if lots else []
    return PublicCard(blocks if len(blocks) > 1 else [*blocks, "The party has no vehicle, and is carrying nothing."])


def purse_card(view: View, story: Story, page: int = 1) -> PrivateCard:
    money = view.public.settings.money
    calendar = view.public.settings.calendar

    def lines() -> Iterator[str]:
        for line in story.ledger():
            amount = bold(f"{'+' if line.amount > 0 else ''}{money(line.amount)}")
            details = " · ".join(filter(None, (calendar.day(line.day), line.who, f"balance {money(line.balance)}")))
            yield f"{markup.line(f'{amount} {line.what}')}\n{markup.small(details)}"

    card = paginate(f"Purse {money(view.public.purse)}", lines(), page, control_id(view.campaign_id, Verb.PURSE))
    hint = "-# To spend money, use `/purse amount:-40 reason:Drinks`. To sell cargo at a market, use `/sell`."
    card.blocks.append(f"{markup.line(view.upkeep)}\n{hint}" if view.upkeep else hint)
    return card


def _discovery_lines(public: PublicState, discoveries: Sequence[Discovery]) -> Iterator[str]:
    if discoveries:
        yield markup.line(bold("Discoveries"))
    for each in discoveries[-_DISCOVERIES_LISTED:]:
        day = public.settings.calendar.day(each.day)
        yield f"- {markup.line(f'{each.name}, found by {each.finder} ({day})')}"
    if earlier := discoveries[:-_DISCOVERIES_LISTED]:
        yield markup.small(f"And before those: {', '.join(each.name for each in earlier)}")


def world_card(public: PublicState, chart: Chart, discoveries: Sequence[Discovery]) -> PrivateCard:
    """Show a world's survey, its sites, what the crew has discovered there, and its distance from the ship."""
    here = public.world
    lines = [markup.heading(chart.name)]
    if here and (hexes := here.hexes_to(chart)):
        lines.append(markup.line(f"{count_of(hexes, 'hex', 'hexes')} from {here.name}"))
    if chart.description:
        lines.append(markup.prose(chart.description))
    lines += [
        *map(markup.line, world_text.chart_lines(chart)),
        markup.small(world_text.uwp_line(chart, with_origins=True)),
    ]
    sites = markup.line("; ".join(world_text.site_lines(chart, public.ringed_sites(chart))))
    found = "\n".join(_discovery_lines(public, discoveries))
    return PrivateCard(["\n".join(lines), *filter(None, [found]), sites], colour=Colour.PLAIN)
