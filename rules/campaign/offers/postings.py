"""What a port's jobs and a world's leads have in common: posting an offer, taking it down, and picking it.

Players see a `Posting` for each. The `PreparedOffer` behind it is in `secret.castings`.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from rules.campaign import Needs, Play, PublicState
from rules.campaign.adventures.state import OfferKind
from rules.campaign.book import Figure
from rules.campaign.offers import preparing, sources
from rules.campaign.offers.screening import FittingOffer, Screening
from rules.campaign.offers.state import Posting, PreparedOffer
from rules.campaign.scenes.definition import JobTerms
from rules.campaign.scenes.state import MAX_JOBS
from rules.campaign.stars import star_of
from rules.campaign.worlds import world_text
from rules.campaign.worlds.state import Site
from rules.core import DAY, NotNow, bold, count_of, fold_name
from rules.systems.starflight.grid import distance_km
from rules.systems.starflight.terms import Mode

_JOURNEYS = {Mode.LAND: "drive", Mode.SEA: "voyage", Mode.AIR: "flight", Mode.FOOT: "walk"}


def require_room(public: PublicState) -> None:
    if len(public.jobs) >= MAX_JOBS:
        raise NotNow(
            f"The crew already has {MAX_JOBS} jobs. To take another, finish one or give one up from `/status`."
        )


def _destination_text(play: Play, fit: FittingOffer) -> str:
    world = fit.first_stop
    if world is None:
        return f"On {play.world.name}"
    if world.dossier.hidden:
        return "To a world that is on no chart"
    hexes = play.world.hexes_to(world.chart)
    distance = "" if hexes is None else f", {count_of(hexes, 'hex', 'hexes')}"
    return f"To {world.chart.name}{distance}, {world_text.port_summary(star_of(world.known))}"


def _trek_text(play: Play, site: Site) -> str:
    """Say how long it takes to get to a site from the world's usual landing, with no delays or camps."""
    vehicle = play.vehicle
    ring = None if vehicle.kind is Mode.FOOT else site.ring
    total_km = distance_km(play.world.usual_landing, site.at, play.world.survey.gravity)
    slow_km = min(total_km, ring.km) if ring else 0
    slow_kph = min(vehicle.top_speed, (ring.top_speed if ring else None) or math.inf)
    hours = (total_km - slow_km) / vehicle.top_speed + slow_km / slow_kph
    return f"{max(1, round(hours)):,} h {_JOURNEYS[vehicle.kind]}"


def post(play: Play, fit: FittingOffer) -> Posting:
    prepared = fit.prepared
    sources.mark_offered(play, prepared.title)
    play.secret.castings.posted.append(prepared)
    site = fit.first_site if prepared.kind is OfferKind.SURVEY else None
    where = _trek_text(play, site) if site else _destination_text(play, fit)
    return Posting(prepared.terms or JobTerms(prepared.title), where, fit.hook, fit.is_risky)


def post_again(play: Play, kind: OfferKind, titles: Sequence[str]) -> list[Posting]:
    """Return a new posting for each of these adventures that still fits the ship's world."""
    folded = set(map(fold_name, titles))
    candidates = [offer for offer in sources.available(play, kind) if fold_name(offer.title) in folded]
    return [post(play, fit) for fit in Screening(play, candidates).fits(candidates)]


def _take_down(play: Play, is_gone: Callable[[PreparedOffer], bool]) -> list[PreparedOffer]:
    """Take the matching offers off every board and list of leads, and return them."""
    secret_offers = play.secret.castings
    gone = list(filter(is_gone, secret_offers.posted))
    secret_offers.posted = [prepared for prepared in secret_offers.posted if prepared not in gone]
    for prepared in gone:
        if board := play.public.offers.boards_of(prepared.kind).get(prepared.home):
            board.postings = [posting for posting in board.postings if posting.terms.title != prepared.title]
    return gone


def withdraw(play: Play, title: str) -> None:
    _take_down(play, lambda prepared: prepared.title == title)
    sources.leave_queue(play, title)


def _repost_edited(play: Play) -> None:
    """Post again any offer that the GM has edited. Drop the boards that never had a job, so that they are redrawn."""
    offers = play.public.offers
    edits = play.script.written_adventures
    changed = [adventure for adventure in play.script.stored_adventures if adventure.id in edits]
    titles = {fold_name(adventure.title) for adventure in (*changed, *edits.values()) if adventure}
    removed = {fold_name(adventure.title) for adventure in changed if edits[adventure.id] is None}
    for prepared in _take_down(play, lambda prepared: fold_name(prepared.title) in titles):
        if prepared.home == play.world.id and fold_name(prepared.title) not in removed:
            offers.boards_of(prepared.kind)[play.world.id].postings += post_again(play, prepared.kind, [prepared.title])
    offers.boards = {world_id: board for world_id, board in offers.boards.items() if not board.was_bare}
    offers.leads = {world_id: board for world_id, board in offers.leads.items() if not board.was_bare}


def _is_taken(play: Play, prepared: PreparedOffer) -> bool:
    scene = play.script.index.by_id.get(prepared.first_scene) if prepared.first_scene else None
    if scene is None:
        return False
    adventure = play.script.adventure(scene.adventure)
    assert adventure
    # A board drops any other offer in time.
    may_be_taken = adventure.terms or adventure.timing.is_once or prepared.kind is OfferKind.SURVEY
    return bool(may_be_taken) and (sources.is_past_opening(play, adventure) or not (adventure.terms or scene.branches))


def _use_up(play: Play, is_used: Callable[[PreparedOffer], bool]) -> None:
    """Take down the matching offers for good, so that a lead is not posted again on the next visit."""
    surveyed = play.public.offers.surveyed
    for prepared in _take_down(play, is_used):
        if prepared.kind is OfferKind.SURVEY and prepared.home in surveyed:
            titles = surveyed[prepared.home]
            titles[:] = [title for title in titles if fold_name(title) != fold_name(prepared.title)]


def drop_stale(play: Play) -> None:
    """Drop the boards whose time is up, the leads of other worlds, and the postings that are taken or out of date."""
    offers = play.public.offers
    if not (offers.boards or offers.leads):
        return
    lifetime = max(1, play.house_figure(Figure.BOARD_DAYS) * DAY)
    if play.settings.jobs is not play.before.public.settings.jobs:
        offers.boards = {}
        offers.leads = {}
    offers.boards = {
        world_id: board
        for world_id, board in offers.boards.items()
        if 0 <= play.public.clock - board.drawn_at < lifetime
    }
    offers.leads = {world_id: board for world_id, board in offers.leads.items() if world_id == play.world.id}
    _use_up(play, lambda prepared: _is_taken(play, prepared))
    _take_down(play, lambda prepared: prepared.home not in offers.boards_of(prepared.kind))
    if any(world is None or world.dossier.hidden for world in play.changed_worlds.values()):
        _take_down(play, lambda prepared: not preparing.worlds_still_exist(play, prepared))
    if play.script.written_adventures and not play.has_opened_offer:
        _repost_edited(play)


def pick(play: Play, needs: Needs, title: str) -> None:
    """Play the first scene of a job or a lead that is posted on the ship's world."""
    play.advance_story(needs)
    posted = play.secret.castings.posted
    prepared = next(offer for offer in posted if (offer.home, offer.title) == (play.world.id, title))
    if first_scene := preparing.start(play, prepared):
        posted[posted.index(prepared)] = replace(prepared, first_scene=first_scene.id)
        _take_down(play, lambda other: other.title == title and other.home != prepared.home)
        board = play.public.offers.boards_of(prepared.kind)[play.world.id]
        board.postings = [
            replace(each, is_opened=each.is_opened or each.terms.title == title) for each in board.postings
        ]
    else:
        _use_up(play, lambda other: other == prepared)
        is_lead = prepared.kind is OfferKind.SURVEY
        play.report(
            f"The sensors have lost {bold(title)}." if is_lead else f"Another crew has already taken {bold(title)}."
        )
