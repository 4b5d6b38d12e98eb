"""The rules that every move keeps true of the state. An imported state or scene has to be checked against them."""

from collections.abc import Iterator, Sequence
from inspect import signature

from rules.campaign import State, catalog
from rules.campaign.adventures.state import OfferKind
from rules.campaign.book import Improvable
from rules.campaign.encounters.state import Fight, Find
from rules.campaign.features import CHOICE_TYPES, COMMANDS
from rules.campaign.jumps.state import MishapChoice, Misjump
from rules.campaign.offers.state import Offers
from rules.campaign.scenes import proposals
from rules.campaign.scenes.definition import Answer, JobStep, Scene
from rules.campaign.scenes.state import SceneChoice
from rules.campaign.setup.state import Advance
from rules.campaign.ship.state import InJump, InOrbit, Landed
from rules.campaign.turns.state import SavedMove
from rules.core import day_of

MAX_COUNTED = 10**8  # a tenth of what can be stored, and more than any game reaches


def broken_rules(state: State) -> Iterator[str]:
    """Yield each rule that a state breaks, worded to follow "It breaks the rule that"."""
    public = state.public
    secret = state.secret
    party = public.party
    berth = public.ship.berth  # where the ship is: landed, in orbit, in a jump and so on
    vehicle = public.party.vehicle
    subjects = [choice.subject for choice in public.choices]
    choice_ids = [choice.id for choice in (*public.choices, *public.set_aside)]
    subject_types = set(map(type, subjects))
    scores = [item for member in public.crew.members for item in member.skills.items()]
    rules = {
        "a trip has a place, terrain and weather": not public.party.trip
        or (party.at and party.terrain and party.weather),
        "a trip uses the party's present means of travel": not public.party.trip
        or public.party.trip.mode is public.party.mode,
        "a trip has time left": not party.trip or party.trip.minutes_left,
        "a course takes time": not party.lost or party.lost.normal_minutes,
        "only a trip advances by itself": not public.auto or public.party.trip,
        "a player's timer runs only if players may advance the clock": not public.auto
        or public.auto.by_gm
        or public.settings.advance is Advance.CREW,
        "nothing is under way until the campaign has a world": public.world
        or (isinstance(berth, InOrbit) and not (party.at or party.lost or subject_types)),
        "a landed ship has its party on the ground": not isinstance(berth, Landed) or party.at,
        "a party on the ground has its ship at that world": not party.at or isinstance(berth, Landed | InOrbit),
        "a jump has an end": isinstance(berth, InJump) == (secret.landfall is not None),
        "a choice about a jump is open only during a jump": isinstance(berth, InJump)
        or not subject_types & {MishapChoice, Misjump},
        "a world has a list of lifeforms": not public.world or secret.dossier.drawn_lifeforms,
        "only a standard table is replaced": secret.tables.keys() <= catalog.TABLES.keys(),
        "no running count, such as the day, is too large": max(_counters(state)) <= MAX_COUNTED,
        "cargo fits the hold": vehicle.free_tenths >= 0,
        "choices are distinct": len(set(choice_ids)) == len(choice_ids),
        "a ruling sets aside only what the party has met on the ground": all(
            choice.subject.ends_with_trip and not choice.is_left_to_gm for choice in public.set_aside
        ),
        "a choice's default answer can be carried out": all(
            CHOICE_TYPES[type(choice.subject)].apply_default for choice in public.choices if choice.default
        ),
        "every repair bill is for damage that the ship has": public.ship.bills.keys() <= public.ship.faults.keys(),
        "skills are known, and in bounds": all(_is_valid_score(name, score) for name, score in scores),
        "every refit and training course improves something that exists": all(
            purchase.figure in set(Improvable)
            for bought in (public.dealings.refits, *(member.training for member in public.crew.members))
            for purchase in bought
        ),
        "the jobs on the job boards match the prepared offers": sorted(
            (offer.kind, offer.home, offer.title) for offer in secret.castings.posted
        )
        == sorted(_postings(public.offers)),
        "there are no job boards until the campaign has a world": public.world
        or not (public.offers.boards or public.offers.leads),
        "a signal comes from a world": public.world or public.offers.signal_at is None,
        "an adventure has one job": len({job.adventure for job in public.jobs}) == len(public.jobs),
        "a find takes room": all(subject.lot.unit_tenths for subject in subjects if isinstance(subject, Find | Fight)),
        "a scene's choice can be answered": all(
            _is_answerable(subject) for subject in subjects if isinstance(subject, SceneChoice)
        ),
        "a suggestion can be carried out": not public.suggestion or _is_valid_move(public.suggestion.move),
        "a scene's choice is on hold only while a player's idea awaits a ruling": bool(proposals.holding(public))
        == any(choice.is_left_to_gm and isinstance(choice.subject, SceneChoice) for choice in public.choices),
        "a ruling can be played": all(map(is_valid_scene, secret.story.rulings)),
        "no player has two characters in the crew": len(set(public.crew.players)) == len(public.crew.players),
    }
    return (rule for rule, holds in rules.items() if not holds)


def _postings(offers: Offers) -> Iterator[tuple[OfferKind, int, str]]:
    for kind in (OfferKind.PORT, OfferKind.SURVEY):
        for home, board in offers.boards_of(kind).items():
            yield from ((kind, home, posting.terms.title) for posting in board.postings)


def is_valid_scene(scene: Scene) -> bool:
    """Return whether an imported scene could be fired safely."""
    effects = scene.effects
    is_loot_valid = not scene.loot or (scene.loot.named and scene.loot.units == 1 and scene.loot.unit_tenths > 0)
    are_goods_valid = all(lot.named and lot.units == 1 for lot in effects.give)
    has_terms = effects.job is not JobStep.START or effects.terms is not None
    return (
        is_loot_valid
        and are_goods_valid
        and has_terms
        and _are_valid_answers([branch.answer for branch in scene.branches])
    )


def _are_valid_answers(answers: Sequence[Answer]) -> bool:
    skills = {answer.trial.skill for answer in answers if answer.trial and answer.trial.skill}
    has_free_default = all(last.is_free for last in answers[-1:])  # the last answer is the default
    return has_free_default and skills <= catalog.SKILLS.keys()


def _is_valid_move(move: SavedMove) -> bool:
    if not move.is_command:
        return True
    command = COMMANDS.get(move.key.partition(".")[2])
    return command is not None and move.options.keys() <= signature(command).parameters.keys()


def _is_answerable(choice: SceneChoice) -> bool:
    return _are_valid_answers(choice.answers) and all(vote.answer < len(choice.answers) for vote in choice.votes)


def _counters(state: State) -> Iterator[int]:
    """Yield the figures that play only ever increases."""
    public = state.public
    yield from (day_of(public.clock), public.upkeeps_paid, public.unpaid_discoveries, *public.ship.faults.values())
    yield from (state.secret.worlds_made, state.secret.story.scenes_made, state.secret.story.adventures_made)
    yield state.secret.castings.made
    if trip := public.party.last_trip:
        yield from (trip.hour, trip.minutes_spent, trip.camps)
    if lost := public.party.lost:
        yield lost.failed_tries
    for member in (*public.crew.members, *public.crew.former, public.crew.nobody):
        yield from member.landings.values()


def _is_valid_score(name: str, score: int) -> bool:
    skill = catalog.SKILLS.get(name)
    return skill is not None and (skill.low or 0) <= score <= (skill.high or 0)
