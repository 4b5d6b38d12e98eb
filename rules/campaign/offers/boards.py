"""The job board of a starport: drawing its jobs by lot, keeping it up to date, and picking a job from it.

Players see a `Posting` for each job. The `PreparedOffer` behind it is in `secret.castings`.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from rules.campaign import Button, Needs, Play, PublicState, book, passes, short_hash
from rules.campaign.adventures.state import OfferKind
from rules.campaign.book import Figure
from rules.campaign.offers import preparing, sources
from rules.campaign.offers.screening import FittingOffer, Screening
from rules.campaign.offers.state import Board, Posting, PreparedOffer
from rules.campaign.party.checks import require_no_trip
from rules.campaign.scenes.state import MAX_JOBS, JobTerms
from rules.campaign.setup.state import Jobs
from rules.campaign.stars import GetStarMap, star_of
from rules.campaign.worlds import world_text
from rules.campaign.worlds.state import MARKET_PORTS
from rules.core import DAY, NotNow, Tables, bold, count_of, duration, fold_name

# A quick guess at whether a job goes to another world. Ordering the candidates by this saves parsing them all.
_DECLARES_A_WORLD = re.compile(r"^ *#+[ *_]*world[ *_]*:", re.IGNORECASE | re.MULTILINE)
MENU = "Jobs here"


def _choose_jobs(play: Play, size: int) -> list[FittingOffer]:
    """Choose one job on this world, then the least recently offered. In a tie, jobs on other worlds come first."""
    candidates = sources.roll_order(play, OfferKind.PORT) if size else []
    screening = Screening(play, candidates)
    local = [offer for offer in candidates if not _DECLARES_A_WORLD.search(offer.text)]
    drawn = list(islice((fit for fit in screening.fits(local) if fit.is_local), 1))
    others = [offer for offer in candidates if all(offer.title != fit.prepared.title for fit in drawn)]
    others.sort(key=lambda offer: (sources.queue_position(play, offer.title), offer.is_stock, offer in local))
    drawn += islice(screening.fits(others), size - len(drawn))
    screening.finish()
    return drawn


def _destination_text(play: Play, fit: FittingOffer) -> str:
    world = fit.first_stop
    if world is None:
        return f"On {play.world.name}"
    if world.dossier.hidden:
        return "To a world that is on no chart"
    hexes = play.world.hexes_to(world.chart)
    distance = "" if hexes is None else f", {count_of(hexes, 'hex', 'hexes')}"
    return f"To {world.chart.name}{distance}, {world_text.port_summary(star_of(world.known))}"


def _post_offer(play: Play, fit: FittingOffer) -> Posting:
    title = fit.prepared.title
    sources.mark_offered(play, title)
    play.secret.castings.posted.append(fit.prepared)
    return Posting(fit.prepared.terms or JobTerms(title), _destination_text(play, fit))


def _draw_board(play: Play) -> Board:
    row = play.tables[book.BOARDS].index.get((play.world.uwp.starport,))
    postings = [_post_offer(play, fit) for fit in _choose_jobs(play, row.jobs if row else 0)]
    if postings:
        play.narrate(f"The port's job board has {bold(count_of(len(postings), 'job'))}.")
    return Board(play.public.clock, postings, was_bare=not postings)


def _post_again(play: Play, titles: Sequence[str]) -> list[Posting]:
    """Return a new posting for each of these adventures that still fits the ship's world."""
    folded = set(map(fold_name, titles))
    candidates = [offer for offer in sources.available(play, OfferKind.PORT) if fold_name(offer.title) in folded]
    return [_post_offer(play, fit) for fit in Screening(play, candidates).fits(candidates)]


def require_port(public: PublicState) -> None:
    has_board = (
        public.settings.jobs is not Jobs.OFF and public.world and public.world.has_port(public.party.at, MARKET_PORTS)
    )
    if public.party.trip or not has_board:
        raise NotNow("There is no job board here.")


def _require_room(public: PublicState) -> None:
    if len(public.jobs) >= MAX_JOBS:
        raise NotNow(
            f"The crew already has {MAX_JOBS} jobs. To take another, finish one or give one up from `/status`."
        )


_TO_PICK = Needs(require_no_trip, require_port, _require_room)


def _take_down(play: Play, is_gone: Callable[[PreparedOffer], bool]) -> list[PreparedOffer]:
    """Take the matching offers off every board, and return them."""
    secret_offers = play.secret.castings
    gone = list(filter(is_gone, secret_offers.posted))
    secret_offers.posted = [prepared for prepared in secret_offers.posted if prepared not in gone]
    for prepared in gone:
        if board := play.public.offers.boards.get(prepared.home):
            board.postings = [posting for posting in board.postings if posting.terms.title != prepared.title]
    return gone


def _repost_edited(play: Play) -> None:
    """Post again any offer that the GM has edited. Drop the boards that never had a job, so that they are redrawn."""
    offers = play.public.offers
    edits = play.script.written_adventures
    changed = [adventure for adventure in play.script.stored_adventures if adventure.id in edits]
    titles = {fold_name(adventure.title) for adventure in (*changed, *edits.values()) if adventure}
    removed = {fold_name(adventure.title) for adventure in changed if edits[adventure.id] is None}
    gone = _take_down(play, lambda prepared: fold_name(prepared.title) in titles)
    titles_here = [prepared.title for prepared in gone if prepared.home == play.world.id]
    if titles_here := [title for title in titles_here if fold_name(title) not in removed]:
        offers.boards[play.world.id].postings += _post_again(play, titles_here)
    offers.boards = {world_id: board for world_id, board in offers.boards.items() if not board.was_bare}


def _is_taken(play: Play, prepared: PreparedOffer) -> bool:
    scene = play.script.index.by_id.get(prepared.first_scene) if prepared.first_scene else None
    return scene is not None and bool(scene.adventure in play.secret.story.ended or play.public.job_of(scene.adventure))


def _drop_stale(play: Play) -> None:
    """Drop the boards whose time is up, and the postings that are taken or out of date."""
    offers = play.public.offers
    lifetime = max(1, play.house_figure(Figure.BOARD_DAYS) * DAY)
    if play.settings.jobs is not play.before.public.settings.jobs:
        offers.boards = {}
    offers.boards = {
        world_id: board
        for world_id, board in offers.boards.items()
        if 0 <= play.public.clock - board.drawn_at < lifetime
    }
    _take_down(play, lambda prepared: prepared.home not in offers.boards or _is_taken(play, prepared))
    if any(world is None or world.dossier.hidden for world in play.changed_worlds.values()):
        _take_down(play, lambda prepared: not preparing.worlds_still_exist(play, prepared))
    if play.script.written_adventures and not play.has_opened_offer:
        _repost_edited(play)


def update_boards(play: Play) -> None:
    """Keep the boards up to date, and draw a board for the party's port if it has none."""
    public = play.public
    if public.offers.boards:
        _drop_stale(play)
    if play.settings.jobs is Jobs.OFF or public.pause_reason is not None or not passes(public, require_port):
        return
    if play.world.id not in public.offers.boards:
        public.offers.boards[play.world.id] = _draw_board(play)


def _pick(play: Play, title: str) -> None:
    play.advance_story(_TO_PICK)
    posted = play.secret.castings.posted
    prepared = next(offer for offer in posted if (offer.home, offer.title) == (play.world.id, title))
    if first_scene := preparing.start(play, OfferKind.PORT, prepared):
        posted[posted.index(prepared)] = replace(prepared, first_scene=first_scene.id)
        _take_down(play, lambda other: other.title == title and other.home != prepared.home)
    else:
        _take_down(play, lambda other: other == prepared)
        play.report(f"Another crew has already taken {bold(title)}.")


def buttons(public: PublicState, tables: Tables, stars: GetStarMap) -> Iterator[Button]:
    board = public.offers.boards.get(public.require_world().id)
    if board is None or not _TO_PICK.are_met(public):
        return
    for posting in board.postings:
        terms = posting.terms
        pay = f" · {public.settings.money(terms.reward)}" if terms.reward else ""
        time = "no deadline" if terms.minutes is None else f"{duration(terms.minutes)} allowed"
        move = partial(_pick, title=terms.title)
        yield Button(
            f"job{short_hash(terms.title)}", terms.title + pay, move, menu=MENU, detail=f"{posting.where} · {time}"
        )
