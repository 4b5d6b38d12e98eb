"""Tracks the hidden sites that the party has passed without knowing, until the GM reveals or dismisses them."""

from collections.abc import Iterator
from functools import partial

from rules.campaign import Emphasis, GmButton, Play, State, short_hash
from rules.campaign.scenes.definition import DEFAULT_REACH_KM
from rules.campaign.scenes.state import PassedSite
from rules.campaign.worlds import discovery
from rules.core import bold, km
from rules.systems.starflight import paths
from rules.systems.starflight.grid import km_per_degree

_MAX_KEPT = 100
_MAX_SHOWN = 4


def record(play: Play, path: list[paths.Piece]) -> None:
    """Record each hidden site that a path comes near. `paths.approach` is None for a site that stays out of reach."""
    story = play.secret.story
    reach_degrees = DEFAULT_REACH_KM / km_per_degree(play.world.survey.gravity)  # Gravity sets a planet's size.
    recorded = {(passed.world_id, passed.name) for passed in story.passed}
    for site in play.secret.dossier.sites:
        if (play.world.id, site.name) not in recorded and paths.approach(path, site.at, reach_degrees):
            story.passed = [*story.passed, PassedSite(play.world.id, site.name)][-_MAX_KEPT:]


def drop_revealed(play: Play) -> None:
    """Drop the records of the sites that this move has revealed or removed."""
    story = play.secret.story
    for world_id, world in play.changed_worlds.items():
        hidden = {site.name for site in world.dossier.sites} if world else set()
        story.passed = [passed for passed in story.passed if passed.world_id != world_id or passed.name in hidden]


def _awaiting_gm(state: State) -> list[PassedSite]:
    return [passed for passed in state.secret.story.passed if not passed.dismissed][:_MAX_SHOWN]


def _dismiss(play: Play, passed: PassedSite) -> None:
    passed.dismissed = True
    play.whisper(f"{passed.name} stays hidden.")


def _reveal(play: Play, passed: PassedSite) -> None:
    play.secret.story.passed.remove(passed)
    world = play.atlas.find(passed.world_id)
    site = next((site for site in world.dossier.sites if site.name == passed.name), None) if world else None
    if world and site:
        discovery.reveal_site(play, world, site)
        elsewhere = "" if play.public.is_at(world.chart) else f" on {world.chart.name}"
        play.report(f"The party has passed close to {bold(site.name)}, at {site.at}{elsewhere}.")
    else:
        play.whisper(f"{passed.name} is no longer hidden, or no longer there.")


def gm_buttons(state: State) -> Iterator[GmButton]:
    for passed in _awaiting_gm(state):
        key = f"{passed.world_id}_{short_hash(passed.name)}"
        yield GmButton(f"show{key}", f"Reveal {passed.name}", partial(_reveal, passed=passed), Emphasis.HIGHLIGHT)
        yield GmButton(f"hide{key}", f"Dismiss {passed.name}", partial(_dismiss, passed=passed))


def agenda(state: State) -> Iterator[str]:
    for passed in _awaiting_gm(state):
        yield f"The party came within {km(DEFAULT_REACH_KM)} of the hidden site {bold(passed.name)}, but missed it."
