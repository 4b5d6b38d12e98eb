"""Signals: offers that the ship's sensors may find when it first reaches a world's orbit."""

from collections.abc import Iterator

from rules.campaign import Button, Emphasis, Needs, Play, PublicState, Urgency, book
from rules.campaign.adventures.state import OfferKind
from rules.campaign.book import Figure
from rules.campaign.offers import preparing, screening, sequels, sources
from rules.campaign.scenes.state import MAX_JOBS
from rules.campaign.setup.state import Jobs
from rules.campaign.ship.checks import require_aboard, require_no_ship_choice
from rules.campaign.ship.state import InJump
from rules.campaign.stars import GetStarMap
from rules.campaign.worlds.locations import is_in_orbit
from rules.campaign.worlds.state import STARPORT
from rules.core import NotNow, Tables, bold


def _require_signal(public: PublicState) -> None:
    if not is_in_orbit(public) or public.offers.signal_at != public.require_world().id:
        raise NotNow("There is no signal to listen to.")


_LISTENING = Needs(_require_signal, require_no_ship_choice, require_aboard)


def _roll_for_signal(play: Play) -> bool:
    if STARPORT not in play.world.places:  # A world with no port always has a signal.
        return True
    throw = play.roll(book.SIGNAL)
    is_there = throw.total <= play.house_figure(Figure.SIGNAL_ON)
    play.working(throw, "Signal", f" → {'yes' if is_there else 'none'}")
    return is_there


def _scan(play: Play) -> None:
    sequels.pass_over(play, OfferKind.ORBIT)
    candidates = sources.roll_order(play, OfferKind.ORBIT) if _roll_for_signal(play) else []
    drawn = screening.draw(play, candidates, 1)
    sequels.count_offers(play, drawn)
    for fit in drawn:
        sources.mark_offered(play, fit.prepared.title)
        play.public.offers.signal_at = play.world.id
        play.secret.castings.signal = fit.prepared  # `castings` is the secret side of `offers`.
        play.report(f"{bold('A signal')}: {fit.hook or 'Someone is transmitting, faintly.'}")
        play.whisper(f"The signal is {bold(fit.prepared.title)}.")


def _drop_signal(play: Play) -> None:
    play.public.offers.signal_at = None
    play.secret.castings.signal = None


def update_signal(play: Play) -> None:
    """Drop the signal of a world that the ship has left, and scan a world whose orbit the ship has just reached."""
    public = play.public
    offers = public.offers
    is_on = play.settings.jobs is not Jobs.OFF
    if offers.signal_at and not (
        is_on and offers.signal_at == play.world.id and not isinstance(play.ship.berth, InJump)
    ):
        _drop_signal(play)
    if (
        is_on
        and play.notes  # The players saw this move.
        and public.pause_reason is None
        and is_in_orbit(public)
        and play.world.id not in offers.scanned
    ):
        offers.scanned.append(play.world.id)
        if not play.ship.has_lifted:  # Reaching orbit from the ground finds no signal.
            _scan(play)


def _listen(play: Play) -> None:
    play.advance_story(_LISTENING)
    prepared = play.secret.castings.signal
    _drop_signal(play)
    if prepared is None or preparing.start(play, prepared) is None:
        play.report("The signal has stopped.")


def buttons(public: PublicState, tables: Tables, stars: GetStarMap) -> Iterator[Button]:
    """Yield the button to listen. Highlight it if the crew has room for a job, since leaving loses the signal."""
    if public.offers.signal_at and _LISTENING.are_met(public):
        emphasis = Emphasis.HIGHLIGHT if len(public.jobs) < MAX_JOBS else Emphasis.PLAIN
        yield Button("listen", "Listen", _listen, emphasis, urgency=Urgency.SIGNAL)
