"""The job board of a starport."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from rules.campaign import Button, Needs, Play, Public, book, passes, token
from rules.campaign.adventures import working_out
from rules.campaign.adventures.state import Offer
from rules.campaign.book import Figure
from rules.campaign.offers import casting, sources
from rules.campaign.offers.casting import Fit
from rules.campaign.offers.sources import Candidate
from rules.campaign.offers.state import Board, Posting
from rules.campaign.party.checks import require_standing
from rules.campaign.scenes import firing
from rules.campaign.scenes.state import MOST_JOBS, JobTerms
from rules.campaign.setup.state import Jobs
from rules.campaign.stars import star_of
from rules.campaign.worlds import world_text
from rules.campaign.worlds.state import MARKET_PORTS
from rules.core import DAY, NotNow, Tables, counted, duration, fold, strong

MENU = "Jobs here"


def require_port(public: Public) -> None:
    """Refuse unless the party stands at a starport that has a board."""
    has_one = (
        public.settings.jobs is not Jobs.OFF and public.world and public.world.has_port(public.party.at, MARKET_PORTS)
    )
    if public.party.trip or not has_one:
        raise NotNow("There is no job board here.")


def _require_room(public: Public) -> None:
    if len(public.jobs) >= MOST_JOBS:
        raise NotNow(f"The crew already has {MOST_JOBS} jobs.")


_READING = Needs(require_standing, require_port, _require_room)


def _is_local(play: Play, candidate: Candidate) -> bool:
    manuscript = sources.manuscript_of(play, candidate)
    return manuscript is not None and not manuscript.worlds


def _fits(play: Play, candidates: Sequence[Candidate]) -> Iterator[Fit]:
    return filter(None, (casting.try_out(play, each) for each in candidates))


def _drawn(play: Play, size: int) -> list[Fit]:
    """One job on this world, and then others in their turn. Of those never offered, any that lead away come first."""
    waiting = sources.in_turn(play, Offer.PORT) if size else []
    local = [each for each in waiting if _is_local(play, each)]
    drawn = []
    for fit in _fits(play, local):
        if fit.first_call is None:
            drawn.append(fit)
            break
    others = [each for each in waiting if all(each.title != fit.casting.title for fit in drawn)]
    others.sort(key=lambda each: (sources.turn_of(play, each.title), each.is_stock, each in local))
    return [*drawn, *islice(_fits(play, others), max(0, size - len(drawn)))]


def _where(play: Play, fit: Fit) -> str:
    world = fit.first_call
    if world is None:
        return f"On {play.world.name}"
    if world.dossier.hidden:
        return "To a world that is on no chart"
    hexes = counted(play.world.hexes_to(world.chart) or 0, "hex", "hexes")
    return f"To {world.chart.name}, {hexes}, {world_text.port_in_brief(star_of(world.known))}"


def _draw(play: Play) -> None:
    row = play.tables[book.BOARDS].index.get((play.world.uwp.starport,))
    fits = _drawn(play, row.jobs if row else 0)
    postings = []
    for fit in fits:
        title = fit.casting.title
        sources.send_to_the_back(play, title)
        play.secret.castings.posted.append(fit.casting)
        postings.append(Posting(fit.casting.terms or JobTerms(title), _where(play, fit)))
    play.public.offers.boards[play.world.id] = Board(play.public.clock, postings, was_bare=not postings)
    if postings:
        play.narrate(f"The port's board has {strong(counted(len(postings), 'job'))}.")


def _take_down(play: Play, titles: set[str]) -> None:
    """Take these off every board."""
    for board in play.public.offers.boards.values():
        board.postings = [each for each in board.postings if fold(each.terms.title) not in titles]


def _follow_the_gm(play: Play) -> None:
    """Take down whatever the GM has changed or removed. A board that was bare is drawn again, for what is new."""
    offers = play.public.offers
    if play.settings.jobs is not play.before.public.settings.jobs:
        offers.boards = {}
    elif play.script.written_adventures and casting.OPENED not in play.flags:
        changed = [each for each in play.script.adventures() if each.id in play.script.written_adventures]
        _take_down(play, {fold(each.title) for each in changed})
        offers.boards = {world_id: board for world_id, board in offers.boards.items() if not board.was_bare}


def _tidy(play: Play) -> None:
    """Drop the boards whose time is up, the jobs that have been taken, and the castings that no line needs."""
    public = play.public
    lifetime = play.house(Figure.BOARD_DAYS) * DAY
    boards = public.offers.boards
    for world_id, board in list(boards.items()):
        if not 0 <= public.clock - board.drawn_at < max(lifetime, 1):
            del boards[world_id]
    taken = {*play.secret.story.ended, *(job.adventure for job in public.jobs)}
    for board in boards.values():
        board.postings = [each for each in board.postings if each.adventure not in taken]
    lines = {(world_id, each.terms.title) for world_id, board in boards.items() for each in board.postings}
    castings = play.secret.castings
    castings.posted = [each for each in castings.posted if (each.home, each.title) in lines]


def after_move(play: Play) -> None:
    """Keep the boards up to date, and draw one for the port where the party stands."""
    public = play.public
    if public.offers.boards:
        _follow_the_gm(play)
        _tidy(play)
    if play.settings.jobs is Jobs.OFF or public.pause_reason is not None or not passes(public, require_port):
        return
    if play.world.id not in public.offers.boards:
        _draw(play)


def _hear_again(play: Play, adventure_id: int) -> bool:
    """Tell the first scene of one that the crew has walked away from."""
    scenes = working_out.scenes_of(play, adventure_id)
    if scenes:
        firing.retell(play, scenes[0])
    return bool(scenes)


def _pick(play: Play, posting: Posting) -> None:
    play.move_on(_READING)
    title = posting.terms.title
    if posting.adventure and _hear_again(play, posting.adventure):
        play.title(title)
        return
    board = play.public.offers.boards[play.world.id]
    place = board.postings.index(posting)
    cast = next(
        (each for each in play.secret.castings.posted if (each.home, each.title) == (play.world.id, title)), None
    )
    adventure_id = casting.open_up(play, Offer.PORT, cast) if cast else None
    _take_down(play, {fold(title)})
    if adventure_id is None:
        play.report(f"Another crew has already taken {strong(title)}.")
    else:
        board.postings.insert(place, replace(posting, adventure=adventure_id))


def buttons(public: Public, tables: Tables) -> Iterator[Button]:
    """A line for each job on this port's board."""
    board = public.offers.boards.get(public.require_world().id)
    if board is None or not _READING.are_met(public):
        return
    for posting in board.postings:
        terms = posting.terms
        pay = f" · {public.settings.money(terms.reward)}" if terms.reward else ""
        time = "no deadline" if terms.minutes is None else f"within {duration(terms.minutes)}"
        move = partial(_pick, posting=posting)
        yield Button(f"job{token(terms.title)}", terms.title + pay, move, menu=MENU, detail=f"{posting.where} · {time}")
