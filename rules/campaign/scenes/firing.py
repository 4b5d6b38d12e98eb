"""What happens when a scene fires."""

from dataclasses import replace

from rules.campaign import ChoiceType, Emphasis, GmButton, Play, token
from rules.campaign.cargo import manifest
from rules.campaign.cues import Armed
from rules.campaign.encounters import biology, fights, finds
from rules.campaign.scenes import effects, jobs, placeholders, readiness
from rules.campaign.scenes.state import MOST_JOBS, Answer, Branch, Dilemma, Interlude, Scene, Then, Trigger
from rules.campaign.worlds import derive, discovery
from rules.core import fold, strong, volume
from rules.systems.starflight.book import SPECIES, Species
from rules.systems.starflight.finds import roll_herd
from rules.systems.starflight.terms import FindKind
from rules.systems.starflight.vehicle import Lot


def mark_of(answer: Answer) -> str:
    """What stands for a choice in a button's key, and in the record of those that were taken."""
    return token(fold(answer.text))


def _is_open(play: Play, branch: Branch) -> bool:
    """Whether the scene that a choice leads to would be allowed by its conditions."""
    cues = play.script.cues
    cue = cues.by_id.get(cues.ids.get(branch.to or "", 0))
    return cue is None or readiness.conditions_hold(play, cue, play.secret.story.fired)


def choices_of(play: Play, scene: Scene) -> Dilemma:
    """A scene's choices, without those that are closed or already taken. The last is always there."""
    taken = play.secret.story.taken.get(scene.id, ())
    *others, last = scene.branches
    answers = [branch.answer for branch in others if mark_of(branch.answer) not in taken and _is_open(play, branch)]
    return Dilemma(scene.id, scene.adventure, (*answers, last.answer), scene.vote)


def _tell(play: Play, scene: Scene) -> None:
    if scene.text:
        play.tell(placeholders.with_here(scene.text, play.world.name))


def retell(play: Play, scene: Scene) -> None:
    """Tell a scene that has fired, with its choices or what is next, and without its effects."""
    told: set[int] = set()
    while scene.id not in told:
        told.add(scene.id)
        _tell(play, scene)
        if scene.branches:
            play.ask(choices_of(play, scene))
        scene = _follow(play, scene) or scene


def must_wait(play: Play, scene: Scene) -> bool:
    """Whether a scene would ask while another's choice is open, or open one job too many."""
    return bool(scene.branches and play.public.open_choice(Dilemma)) or jobs.has_no_room_for(play, scene)


def fire(play: Play, scene: Scene) -> None:
    """Tell the scene, and bring on whatever it holds. One that has to wait is put off until it need not."""
    story = play.secret.story
    if must_wait(play, scene):
        story.put_off.append(scene.id)
        if jobs.has_no_room_for(play, scene):
            play.whisper(f"Your scene {strong(scene.name)} waits until the crew has fewer than {MOST_JOBS} jobs.")
        return
    readiness.start_timers(play, play.before.public.clock)
    if scene.id not in story.fired:
        story.fired.append(scene.id)
    readiness.start_timers(play, play.public.clock)
    play.whisper(f"Your scene {strong(scene.name)} has fired.")
    _tell(play, scene)
    _reveal_its_site(play, scene.trigger)
    effects.apply(play, scene)
    if scene.creatures:
        _meet(play, scene.creatures, scene.count)
    if loot := scene.loot:
        worth = f", {manifest.worth(play, [loot])}" if loot.value else ""
        play.report(f"Here for the taking: {strong(loot)} ({volume(loot.tenths)}{worth}).")
        finds.offer(play, replace(loot))
    if scene.then is not Then.GO_ON and play.party.trip:
        play.party.trip.halting = True
    if scene.then is Then.WAIT and not play.public.open_choice(Interlude):
        play.ask(Interlude())
    if scene.branches:
        play.ask(choices_of(play, scene))
    elif again := _follow(play, scene):
        retell(play, again)


def _follow(play: Play, scene: Scene) -> Scene | None:
    """Line up a scene's `next`, to fire once any deadline has been seen to. One that has fired is returned instead."""
    story = play.secret.story
    following = play.script.scene(play.script.cues.ids.get(scene.next, 0)) if scene.next else None
    if following is None or following.id in story.put_off:
        return None
    if following.id not in story.fired:
        story.put_off.append(following.id)
        return None
    return None if must_wait(play, following) else following


def fire_cue(play: Play, cue: Armed) -> None:
    """Fire the scene that a cue belongs to."""
    scene = play.script.scene(cue.id)
    assert scene
    fire(play, scene)


def _reveal_its_site(play: Play, trigger: Trigger) -> None:
    if play.public.world and play.world.id == trigger.world_id:
        for site in [site for site in play.secret.dossier.sites if site.at == trigger.at]:
            discovery.reveal_site(play, play.find_world(None), site)
            play.report(f"{strong(site.name)} is on the map, at {site.at}.")


def _meet(play: Play, written: Species, count: int | None) -> None:
    species = derive.species(written.species, play.secret.dossier, play.tables[SPECIES], written)
    herd = Lot(FindKind.LIFEFORMS, species.species, count, species.tenths) if count else roll_herd(play, species)
    play.report(biology.sight(play, species, herd))
    if species.dangerous:
        fights.attack(play, herd)
    else:
        finds.offer(play, herd)


def has_fired(play: Play) -> bool:
    """Whether any scene has fired in this move."""
    return len(play.secret.story.fired) > len(play.before.secret.story.fired)


def _go_on(play: Play) -> None:
    play.report("The scene is over, and the party is free to go on.")


INTERLUDE = ChoiceType(Interlude, rulings=lambda state, _: [GmButton("over", "Let them go on", _go_on, Emphasis.MAIN)])
