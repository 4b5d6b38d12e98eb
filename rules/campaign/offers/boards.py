"""The job board of a starport: drawing its jobs by lot, and the menu that lists them."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import islice

from rules.campaign import Button, Needs, Play, PublicState, book, passes, short_hash
from rules.campaign.adventures.state import OfferKind
from rules.campaign.offers import postings, seasons, sequels, sources
from rules.campaign.offers.screening import FittingOffer, Screening
from rules.campaign.offers.state import Board
from rules.campaign.party.checks import require_no_trip
from rules.campaign.setup.state import Jobs
from rules.campaign.stars import GetStarMap
from rules.campaign.worlds.state import MARKET_PORTS
from rules.core import NotNow, Tables, bold, count_of, duration, join_words

# A quick guess at whether a job goes to another world. Ordering the candidates by this saves parsing them all.
_DECLARES_A_WORLD = re.compile(r"^ *#+[ *_]*world[ *_]*:", re.IGNORECASE | re.MULTILINE)
MENU = "Jobs here"


def _choose_jobs(play: Play, size: int) -> list[FittingOffer]:
    """Choose one job on this world, then sequels, then the least recently offered. The sequels are listed first.

    In a tie, jobs on other worlds come first.
    """
    candidates = sources.roll_order(play, OfferKind.PORT) if size else []
    screening = Screening(play, candidates)
    new_from_gm = (offer for offer in candidates if not (offer.is_stock or sources.queue_position(play, offer.title)))
    # One that this board has room for should not have to compete with the start of a season.
    if any(fit.is_local or size > 1 for fit in screening.fits(new_from_gm)):
        candidates = [offer for offer in candidates if not (offer.is_stock and seasons.is_first_part(offer.title))]
    local = [offer for offer in candidates if not _DECLARES_A_WORLD.search(offer.text)]
    drawn = list(islice((fit for fit in screening.fits(local) if fit.is_local), 1))
    others = [offer for offer in candidates if all(offer.title != fit.prepared.title for fit in drawn)]
    memory = play.memory
    ahead = [offer for offer in others if sources.is_new_sequel(offer, memory)]
    rest = [offer for offer in others if offer not in ahead]
    rest.sort(key=lambda offer: (sources.queue_position(play, offer.title), offer.is_stock, offer in local))
    drawn += islice(screening.fits(ahead + rest), size - len(drawn))
    screening.finish()
    order = [offer.title for offer in candidates]
    return sorted(drawn, key=lambda fit: order.index(fit.prepared.title) if fit.is_sequel else len(order))


def _draw_board(play: Play) -> Board:
    row = play.tables[book.BOARDS].index.get((play.world.uwp.starport,))
    sequels.pass_over(play, OfferKind.PORT)
    drawn = _choose_jobs(play, row.jobs if row else 0)
    sequels.count_offers(play, drawn)
    jobs = [postings.post(play, fit) for fit in drawn]
    if jobs:
        play.narrate(f"The port's job board has {bold(count_of(len(jobs), 'job'))}.")
    if titles := [bold(fit.prepared.title) for fit in drawn if fit.is_sequel]:
        play.narrate(f"Someone is waiting to see the crew about {join_words(titles)}.")
    return Board(play.public.clock, jobs, was_bare=not jobs)


def require_port(public: PublicState) -> None:
    has_board = (
        public.settings.jobs is not Jobs.OFF and public.world and public.world.has_port(public.party.at, MARKET_PORTS)
    )
    if public.party.trip or not has_board:
        raise NotNow("There is no job board here.")


def has_jobs_here(public: PublicState) -> bool:
    """Return whether the party is at a board that has a job on it."""
    board = public.offers.boards.get(public.require_world().id)
    return bool(board and board.postings) and passes(public, require_port)


_TO_PICK = Needs(require_no_trip, require_port, postings.require_room)


def update_boards(play: Play) -> None:
    """Draw a board for the party's port if it has none. Its news waits until any scene has been answered."""
    public = play.public
    if play.settings.jobs is Jobs.OFF or public.pause_reason is not None or not passes(public, require_port):
        return
    if play.world.id not in public.offers.boards and not public.scene_choices:
        public.offers.boards[play.world.id] = _draw_board(play)


def buttons(public: PublicState, tables: Tables, stars: GetStarMap) -> Iterator[Button]:
    board = public.offers.boards.get(public.require_world().id)
    if board is None or not _TO_PICK.are_met(public):
        return
    for posting in board.postings:
        terms = posting.terms
        pay = f" · {public.settings.money(terms.reward)}" if terms.reward else ""
        time = "no deadline" if terms.minutes is None else f"{duration(terms.minutes)} allowed"
        move = partial(postings.pick, needs=_TO_PICK, title=terms.title)
        detail = f"{posting.where} · {time}"
        yield Button(f"job{short_hash(terms.title)}", terms.title + pay, move, menu=MENU, detail=detail)
