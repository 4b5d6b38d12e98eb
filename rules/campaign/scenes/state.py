"""What the state keeps of scenes: which have fired, the open choice, the players' ideas and the jobs."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from rules.campaign.choice import ChoiceSubject, Owner
from rules.campaign.crew.state import MAX_CREW
from rules.campaign.going.state import Destination
from rules.campaign.memory.state import MarkedLine
from rules.campaign.scenes.definition import MAX_ANSWERS, MAX_SCENES, Answer, JobStep, JobTerms, Scene, When
from rules.core import (
    Count,
    Large,
    Line,
    Money,
    Name,
    Snowflake,
    bold,
)
from rules.core.bounds import Prose
from rules.core.halves import InPlay, Setup

MAX_JOBS = 3


@dataclass(frozen=True, slots=True)
class Proposal:
    """Something that a player wants to do, in their own words."""

    id: Count  # the log entry that made it. Rewording an open proposal keeps its id.
    player: Snowflake
    text: Line
    choice_id: Line = ""  # the choice that was open at the time, if any


Proposals = Annotated[list[Proposal], Field(max_length=MAX_CREW)]


@dataclass(slots=True)
class PassedSite:
    world_id: Count
    name: Name
    dismissed: bool = False  # the GM has chosen to leave it hidden


@dataclass(slots=True)
class Progress:
    """How far the story has got. The lists hold scene ids. The scenes themselves are stored outside the state."""

    edition: Setup[Count] = 0  # the version of the scenes and adventures: the log entry that last changed them
    scenes_made: Setup[Count] = 0  # the last scene id given out
    adventures_made: Setup[Count] = 0  # the last adventure id given out
    fired: InPlay[list[Count]] = field(default_factory=list)
    put_off: InPlay[list[Count]] = field(default_factory=list)  # due to fire, once a choice or a job is out of the way
    held: InPlay[list[Count]] = field(default_factory=list)  # fired, but their choices or `next` have yet to follow
    arrival: InPlay[list[When]] = field(default_factory=list)  # after a tow: the orbit and landing yet to fire scenes
    timers: InPlay[dict[Count, Large]] = field(default_factory=dict)  # by scene: the clock when its delay began
    taken: InPlay[dict[Count, list[Name]]] = field(default_factory=dict)  # by scene: the key of each answer given
    ended: InPlay[dict[Count, JobStep]] = field(default_factory=dict)  # by adventure: how its job ended
    passed: InPlay[list[PassedSite]] = field(default_factory=list)  # hidden sites that the party has been near
    # The scenes that the GM wrote on the spot, for as long as their choices or `next` are still to come.
    rulings: InPlay[Annotated[list[Scene], Field(max_length=MAX_SCENES)]] = field(default_factory=list)
    stranded: Setup[dict[Count, Line]] = field(default_factory=dict)  # by adventure: why its job cannot be finished


@dataclass(frozen=True, slots=True)
class SceneWait(ChoiceSubject):
    """An open choice that holds the party until the GM ends the wait. A scene with `then: wait` opens this."""

    kind: Literal["interlude"] = "interlude"

    verb = "play out"
    topic = "the scene"


@dataclass(frozen=True, slots=True)
class Vote:
    player: Snowflake
    answer: Annotated[int, Field(ge=0, lt=MAX_ANSWERS)]  # an index into `SceneChoice.answers`


@dataclass(frozen=True, slots=True)
class SceneChoice(ChoiceSubject):
    """An open choice that a scene has put to the crew. Where each answer leads is secret, and stays in the scene."""

    scene_id: Count
    adventure: Count
    answers: Annotated[tuple[Answer, ...], Field(min_length=1, max_length=MAX_ANSWERS)]
    is_vote: bool = False
    votes: Annotated[tuple[Vote, ...], Field(max_length=100)] = ()  # in the order cast
    question: Prose = ""  # the scene's prose, as the players were told it
    is_for_job: bool = False  # whether the scene is part of the job of `adventure`, if one is open
    held_by: Annotated[tuple[Snowflake, ...], Field(max_length=100)] = ()  # the players whose ideas have held it
    kind: Literal["dilemma"] = "dilemma"

    owner = Owner.CREW
    verb = "choose"
    topic = "an answer"
    gm_topic = "a player's own idea"  # It is left to the GM while a proposal holds it.
    gm_default = "the choice opens again without a ruling from the GM"

    @property
    def wants_everyone(self) -> bool:
        return self.is_vote

    @property
    def answered_by(self) -> list[int]:
        return [vote.player for vote in self.votes]

    @property
    def default(self) -> str:
        return f"the crew goes with {bold(self.answers[-1].text)}"

    def majority_answer(self, present: Collection[int]) -> int | None:
        """Return the index of the answer, if any, that more than half of the `present` players have voted for."""
        answers = [vote.answer for vote in self.votes if vote.player in present]
        return next((answer for answer in answers if 2 * answers.count(answer) > len(present)), None)

    def is_decided_among(self, present: Collection[int]) -> bool:
        return self.majority_answer(present) is not None


@dataclass(frozen=True, slots=True)
class Job:
    adventure: Count  # an id
    terms: JobTerms
    began: Large  # on the game clock
    goal: Line = ""
    to: Destination | None = None  # where the job now sends the crew
    takings: Money = 0  # what it has paid so far, less what it has cost
    decision: MarkedLine = ""  # a sentence on the last answer that was given in it, and by whom

    @property
    def due(self) -> int | None:
        """The last minute on the game clock at which the job is still in time."""
        return None if self.terms.minutes is None else self.began + self.terms.minutes
