"""Opening and ending jobs. An adventure has at most one job, which can have a reward, a deadline and a destination."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import partial

from rules.campaign import Button, Confirmation, Emphasis, GmButton, Play, PublicState, State, short_hash
from rules.campaign.cargo import manifest, purse
from rules.campaign.choice import with_full_stop
from rules.campaign.going.state import Destination
from rules.campaign.memory import recording
from rules.campaign.scenes import scene_text
from rules.campaign.scenes.definition import NO_ADVENTURE, JobStep, JobTerms, Scene
from rules.campaign.scenes.state import MAX_JOBS, Job, SceneChoice
from rules.campaign.stars import GetStarMap
from rules.campaign.worlds.locations import has_reached
from rules.core import Note, Tables, bold, duration, join_words, squash

HEADING_MARK = "📋"  # begins a job's line wherever a card has one
_FAILED = bold("Job failed")


def would_exceed_limit(play: Play, scene: Scene) -> bool:
    return (
        scene.effects.job is JobStep.START and _can_start(play, scene.adventure) and len(play.public.jobs) >= MAX_JOBS
    )


def _can_start(play: Play, adventure: int) -> bool:
    return play.public.job_of(adventure) is None and adventure not in play.secret.story.ended


def terms_text(public: PublicState, terms: JobTerms) -> str:
    """Describe a job's reward and time limit, in words that follow its title."""
    reward = f", for {public.settings.money(terms.reward)}" if terms.reward else ""
    return reward + ("" if terms.minutes is None else f", due in {duration(terms.minutes)}")


def start(play: Play, adventure: int, terms: JobTerms) -> None:
    """Open an adventure's job, unless the job is already open or has ended."""
    if _can_start(play, adventure):
        play.public.jobs.append(Job(adventure, terms, play.public.clock))
        play.announce(f"{bold('New job')}: {terms.title}{terms_text(play.public, terms)}.")


def replace_job(play: Play, job: Job, revised: Job) -> None:
    play.public.jobs[play.public.jobs.index(job)] = revised


def set_destination(play: Play, adventure: int, to: Destination) -> None:
    """Set a job's destination. Make it the crew's destination too, unless the crew is travelling for another job."""
    public = play.public
    leading = public.leading_job
    is_on_other_job = leading and leading.to and leading.adventure != adventure and not has_reached(public, leading.to)
    if job := public.job_of(adventure):
        replace_job(play, job, replace(job, to=to))
    if is_on_other_job or has_reached(public, to):
        return
    if not (public.destination and public.destination.is_at(to)):
        public.destination = to
    play.report(f"The crew's destination is now {bold(to.site if to.site and to.world_id == play.world.id else to)}.")


def withdraw_choice(play: Play, adventure: int) -> None:
    """Close any choice that an adventure's scenes have open or held back."""
    story = play.secret.story
    held = filter(None, map(play.script.scene, story.held))
    story.held = [scene.id for scene in held if scene.adventure != adventure]
    play.public.choices = [
        choice
        for choice in play.public.choices
        if not (isinstance(choice.subject, SceneChoice) and choice.subject.adventure == adventure)
    ]


def fired_scenes(play: Play, adventure: int) -> list[Scene]:
    """Return the scenes of an adventure that have fired, in the order in which they fired."""
    by_id = {scene.id: scene for scene in play.script.scenes_of(adventure)}
    return [by_id[scene_id] for scene_id in play.secret.story.fired if scene_id in by_id]


def _has_title(scene: Scene, title: str) -> bool:
    """Return whether a scene starts a job with this title. The rest of a job's terms can be changed by a ruling."""
    return scene.effects.terms is not None and scene.effects.terms.title == title


def _single_scenes_of_job(play: Play) -> Collection[str]:
    """Return the keys of the single scenes that follow from the one that opened their job, if such a job is open."""
    job = play.public.job_of(NO_ADVENTURE)
    if job is None:
        return ()
    openers = [scene for scene in fired_scenes(play, NO_ADVENTURE) if _has_title(scene, job.terms.title)]
    return play.script.index.graph.storyline_from(openers[-1].key) if openers else ()


def is_for_job(play: Play, scene: Scene) -> bool:
    """Return whether a scene is part of its adventure's job. A single scene may have nothing to do with a job."""
    return scene.adventure != NO_ADVENTURE or scene.ends_job or scene.key in _single_scenes_of_job(play)


def _gifts(play: Play, adventure: int) -> Counter[str]:
    """Count the goods that the fired scenes of an adventure's job have given and not taken back, by squashed name."""
    fired = fired_scenes(play, adventure)
    if adventure == NO_ADVENTURE:
        storyline = _single_scenes_of_job(play)
        fired = [scene for scene in fired if scene.key in storyline]
    gifts = Counter[str]()
    for scene in fired:
        gifts -= Counter(map(squash, scene.effects.take))
        if not scene.ends_job:  # The crew keeps the goods from the scene that ends the job.
            gifts.update(squash(lot.name) for lot in scene.effects.give)
    return gifts


def _take_back_gifts(play: Play, adventure: int) -> None:
    gifts = _gifts(play, adventure)
    taken = []
    for hold in manifest.all_holds(play.public):
        for lot in [lot for lot in hold if lot.given_by == adventure]:
            if units := min(lot.units, gifts[squash(lot.name)]):
                gifts[squash(lot.name)] -= units
                taken.append((hold, lot.part(units)))
    manifest.take_out(taken)
    if taken:
        play.report(f"The crew no longer has: {join_words(lot for _, lot in taken)}.")


def remove_adventure(play: Play, adventure: int) -> None:
    """Remove all trace of an adventure from play: its job, its choice, and all the goods that its scenes gave."""
    for lots in manifest.all_holds(play.public):
        lots[:] = [lot for lot in lots if lot.given_by != adventure]
    _remove_job(play, adventure)


def _remove_job(play: Play, adventure: int) -> None:
    """Remove an adventure's job, its open choice and its destination."""
    public = play.public
    was_leading = (job := public.job_of(adventure)) and job is public.leading_job
    public.jobs = [other for other in public.jobs if other is not job]
    if adventure != NO_ADVENTURE:
        withdraw_choice(play, adventure)
    if was_leading:
        public.destination = None


def _pay_fee(play: Play, job: Job, docked: int) -> int:
    money = play.settings.money
    reason = f"Fee for the job {job.terms.title}" + (f", less {money(docked)} docked" if docked else "")
    fee = purse.transact_clamped(play, job.terms.reward - docked, reason)
    pay = f" It pays {bold(money(fee))}." if fee else ""
    if docked:
        pay = f" It pays {bold(money(fee) if fee else 'nothing')}, after {money(docked)} is docked."
    play.announce(f"{bold('Job done')}: {with_full_stop(job.terms.title)}{pay}")
    return fee


def add_to_record(play: Play, adventure: int, takings: int = 0, decision: str = "") -> None:
    """Add money or a decision to what the logbook will say of a job that is open, or that this move has ended."""
    just_ended = [record for record in play.new_memory.logbook.jobs if record.adventure == adventure]
    if job := play.public.job_of(adventure):
        replace_job(play, job, replace(job, takings=job.takings + takings, decision=decision or job.decision))
    elif just_ended:
        just_ended[-1].takings += takings
        just_ended[-1].decision = decision or just_ended[-1].decision


def _record_end(play: Play, job: Job, outcome: JobStep, reason: str, scene: Scene | None, fee: int = 0) -> None:
    """Write a job in the logbook. If no scene ended it, the crew's last answer had nothing to do with its end."""
    if scene:
        ending = scene_text.first_sentence(scene_text.fill_here(scene.text, play.world.name))
    else:
        ending = reason or "The GM ended it."
    decision = job.decision if scene else ""
    recording.record_job(play, job, decision, ending, fee, is_done=outcome is JobStep.DONE)


def tells_of_failure(note: Note) -> bool:
    """Return whether a note says that a job has failed, which a card shows as a heading."""
    return note.text.startswith(_FAILED)


def end(
    play: Play, adventure: int, outcome: JobStep, reason: str = "", docked: int = 0, scene: Scene | None = None
) -> None:
    """End a job, so that only the scenes that follow from its end can fire. Report nothing if the job never opened.

    `reason` says why a job failed, and `docked` is taken off the fee of one that is done. `scene` is the one that ends
    it, if any.
    """
    story = play.secret.story
    job = play.public.job_of(adventure)
    if adventure in story.ended and job is None:
        return
    if adventure != NO_ADVENTURE:  # Single scenes can open any number of jobs, one after another.
        story.ended[adventure] = outcome
    if stored := play.script.adventure(adventure):
        recording.record_over(play, stored.title)
    if job and outcome is JobStep.DONE:
        _record_end(play, job, outcome, reason, scene, _pay_fee(play, job, docked))
    elif job:
        play.announce(f"{_FAILED}: {with_full_stop(job.terms.title)} {reason}".rstrip())
        _record_end(play, job, outcome, reason, scene)
    _take_back_gifts(play, adventure)
    _remove_job(play, adventure)


def _time_left(public: PublicState, job: Job) -> str:
    if job.due is None:
        return ""
    return f"{duration(job.due - public.clock)} left" if job.due >= public.clock else "out of time"


def heading(public: PublicState, job: Job) -> str:
    """Return the line of prose that heads a job's scene, with the job's name and the time left."""
    name = f"{HEADING_MARK} **{scene_text.escape_markdown(job.terms.title)}**"
    return " · ".join(filter(None, (name, _time_left(public, job))))


def is_headed(text: str) -> bool:
    return text.startswith(f"{HEADING_MARK} **")


def without_heading(text: str) -> str:
    return text.partition("\n")[2] if is_headed(text) else text


def status_line(public: PublicState, job: Job) -> str:
    """Describe a job in one line, for `/status`."""
    name = bold(job.terms.title) + (f": {job.goal}" if job.goal else "")
    place = f"go to {job.to}" if job.to and not has_reached(public, job.to) else ""
    fee = f"pays {public.settings.money(job.terms.reward)}" if job.terms.reward else ""
    return " · ".join(filter(None, (name, place, fee, _time_left(public, job))))


def _button_key(job: Job) -> str:
    return short_hash(f"{job.terms.title} {job.began}")


def _give_up(play: Play, adventure: int, title: str) -> None:
    play.require_crew()
    play.decide(f"Give up the job {title}")
    end(play, adventure, JobStep.FAILED, f"{play.name} has given it up.")


def buttons(public: PublicState, tables: Tables, stars: GetStarMap) -> Iterator[Button]:
    """Yield a button to give up each job. The buttons are in a menu, so that nobody gives up by accident."""
    for job in public.jobs:
        move = partial(_give_up, adventure=job.adventure, title=job.terms.title)
        yield Button(
            f"quit{_button_key(job)}",
            "Give it up",
            move,
            Emphasis.STATUS_ONLY,
            menu="Give up a job",
            detail="The job fails at once, and pays nothing.",
            confirmation=Confirmation("Give it up"),
            terms=(job.terms.title,),
        )


def gm_buttons(state: State) -> Iterator[GmButton]:
    for job in state.public.jobs:
        for outcome in (JobStep.DONE, JobStep.FAILED):
            move = partial(end, adventure=job.adventure, outcome=outcome)
            name = f"Job {outcome}: {job.terms.title}"
            yield GmButton(f"{outcome}{_button_key(job)}", name, move, Emphasis.STATUS_ONLY, menu="End a job")
