"""The question that each kind of choice asks. A card that shows a choice's answers also shows its question."""

from typing import assert_never

from rules.campaign.crew.state import CasualtyChoice
from rules.campaign.encounters.state import Fight, Find, Meeting
from rules.campaign.going.state import DeadEnd
from rules.campaign.ice.state import GraveHazard
from rules.campaign.jumps.state import MishapChoice, Misjump
from rules.campaign.navigation.state import Fork
from rules.campaign.scenes import jobs
from rules.campaign.scenes.state import SceneChoice, SceneWait
from rules.campaign.ship.state import Bump, CriticalHit, LifeSupportFailure
from rules.campaign.state import AnySubject, PublicState
from rules.campaign.teleports.state import TeleportDisaster
from rules.campaign.turns import suggestions
from rules.campaign.turns.state import Suggestion
from rules.campaign.worlds.locations import describe_point
from rules.core import Note, Voice, bold, join_words

_SCENE_WITHOUT_TEXT = "What does the crew do?"


def question(public: PublicState, subject: AnySubject) -> Note:
    """Return what a choice asks, for a reader who did not see it open. A scene's prose comes under its job's name."""
    if not isinstance(subject, SceneChoice):
        return Note(Voice.EVENT, _situation(public, subject))
    job = public.job_of(subject.adventure) if subject.is_for_job else None
    text = _situation(public, subject)
    return Note(Voice.STORY, f"{jobs.heading(public, job)}\n{text}" if job else text)


def _situation(public: PublicState, subject: AnySubject) -> str:
    match subject:
        case SceneChoice():
            text = subject.question or _SCENE_WITHOUT_TEXT
        case Suggestion():
            text = suggestions.describe(public, subject)
        case SceneWait():
            text = "The party cannot move on until this scene is over."
        case Find():
            text = f"The party has found {bold(subject.lot)}."
        case Fight():
            text = f"The party is in a fight with {bold(subject.lot)}."
        case Meeting():
            text = "The party has come across strangers."
        case Bump():
            text = f"The ship is taking a {bold(subject.components[0].label)} hit, unless the pilot picks another."
        case CriticalHit():
            text = "The ship has taken a critical hit."
        case MishapChoice():
            text = f"The jump has gone wrong, and the ship must suffer {subject.count} mishaps."
        case Misjump():
            text = "The jump has ended among stars that nobody expected."
        case LifeSupportFailure():
            text = "The ship's life support has failed."
        case TeleportDisaster():
            text = "The teleporter has failed with the party inside its field."
        case Fork():
            text = f"The way to {describe_point(public, subject.goal)} divides: {join_words(subject.branches, 'or')}."
        case GraveHazard():
            text = "The party has run into serious trouble on the ice."
        case CasualtyChoice():
            text = "The party is badly wounded, and away from the ship."
        case DeadEnd():
            text = "The ship is stranded." if subject.is_marooned else "The crew cannot reach its destination."
        case _:
            assert_never(subject)
    return text
