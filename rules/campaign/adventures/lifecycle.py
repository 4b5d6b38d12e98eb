"""Adding, changing, offering and removing an adventure. Nothing is stored unless the whole text is valid."""

from dataclasses import dataclass, field, replace

from rules.campaign import Play
from rules.campaign.adventures import parsing, placing
from rules.campaign.adventures.compiler import CompiledAdventure
from rules.campaign.adventures.parsing import ErrorCollector
from rules.campaign.adventures.state import MAX_ADVENTURES, MAX_ADVENTURES_KEPT, Adventure, TextOutline
from rules.campaign.ice import regions
from rules.campaign.memory import recording
from rules.campaign.scenes import editing, firing, jobs, scene_choices, scene_text
from rules.campaign.scenes.definition import Scene
from rules.core import NotNow, Refusal, bold, count_of
from rules.systems.iceworld.book import Zone
from rules.systems.iceworld.ground import Region


@dataclass(slots=True)
class AddResult:
    """What adding an adventure did, for the GM's report."""

    adventure: Adventure | None = None
    scenes: list[Scene] = field(default_factory=list)
    is_new: bool = True
    opening: str = ""  # a summary of the first scene, if the adventure is new
    warnings: list[str] = field(default_factory=list)


def _save_scenes(play: Play, adventure_id: int, scenes: list[Scene]) -> list[Scene]:
    """Replace an adventure's scenes. A scene with an unchanged name has its old id, so it still counts as fired."""
    earlier = {scene.id: scene for scene in play.script.scenes_of(adventure_id)}
    saved = [scene if earlier.pop(scene.id, None) == scene else editing.save_with_id(play, scene) for scene in scenes]
    for scene_id in earlier:  # Only the scenes that the new text lacks are left.
        play.save_scene(scene_id, None)
    return saved


def _has_room(play: Play, *, is_stock: bool) -> bool:
    count = len(play.script.stored_adventures)
    if count >= MAX_ADVENTURES_KEPT:
        return False
    return is_stock or count < MAX_ADVENTURES or count - len(editing.uncounted_adventures(play)) < MAX_ADVENTURES


def new_or_edited(play: Play, title: str, text: str, *, is_stock: bool = False) -> Adventure:
    """Return the stored adventure of this title with its text replaced, or else a new adventure. Compile nothing."""
    if old := play.script.adventure_titled(title):
        return replace(old, title=title, text=text, is_stock=is_stock or (old.is_stock and old.text == text))
    if not _has_room(play, is_stock=is_stock):
        raise Refusal(f"A campaign has at most {MAX_ADVENTURES} adventures. Make room with `/adventure remove`.")
    play.secret.story.adventures_made += 1
    return Adventure(play.secret.story.adventures_made, title, text, home=None, is_stock=is_stock)


def require_room(play: Play, compiled: CompiledAdventure) -> None:
    adventure = compiled.adventure
    room = editing.room_for_scenes(play, is_stock=adventure.is_stock, replacing=adventure.id)
    if adventure.home is not None and len(compiled.scenes) > room:
        space = f"room for only {room} more" if room > 0 else "no room for more"
        raise Refusal(
            f"That has {count_of(len(compiled.scenes), 'scene')}, and the campaign has {space}. "
            "`/adventure remove` makes room."
        )


def save(play: Play, compiled: CompiledAdventure) -> list[Scene]:
    """Store a compiled adventure, and return its scenes. An offer stores no scenes until it is handed out."""
    adventure = compiled.adventure
    require_room(play, compiled)
    scenes = _save_scenes(play, adventure.id, [] if adventure.home is None else compiled.scenes)
    placing.remove_sites(play, adventure.id, compiled.dropped)
    play.save_adventure(adventure.id, adventure)
    job = play.public.job_of(adventure.id)
    if job and adventure.terms and job.terms != adventure.terms:
        jobs.replace_job(play, job, replace(job, terms=adventure.terms))
        terms = jobs.terms_text(play.public, adventure.terms)
        play.report(f"The GM has changed the job: {bold(adventure.title)}{terms}.")
    return scenes


def add(play: Play, outline: TextOutline, added: AddResult, *, is_offered: bool = False) -> None:
    """Add an adventure, or change the one of the same title, and fill in `added`. Refuse a text with any mistake."""
    play.public.require_world()
    errors = ErrorCollector()
    parsed = parsing.parse(outline, play.settings.currency, errors)
    header = parsed.title
    added.is_new = play.script.adventure_titled(header.name) is None
    adventure = replace(new_or_edited(play, header.name, outline.text), offer=header.values.get("offer"))
    if adventure.home is None and (is_offered or "offer" not in header.lines):
        adventure = replace(adventure, home=play.world.id)
    verb = "Added" if added.is_new else "Changed"
    play.whisper(f"{'Offered' if is_offered else verb} the adventure {bold(adventure.title)}.")
    compiled = CompiledAdventure(play, adventure, parsed, errors)
    for line, warning in compiled.checker.warnings(compiled.places.world(None).chart):  # None means the home.
        compiled.warnings.add(line, warning)
    added.scenes = save(play, compiled)
    added.adventure = compiled.adventure
    added.warnings = compiled.warnings.lines
    if added.is_new and added.scenes:
        first = added.scenes[0]
        added.opening = scene_text.summary(first, compiled.places.by_id(first.trigger.world_id), play.settings)


def offer_here(play: Play, outline: TextOutline, adventure_id: int) -> None:
    """Hand out an offer at the ship's world: place its worlds and sites from there, and play its first scene."""
    offer = play.script.adventure(adventure_id)
    if offer is None or offer.home is not None or offer.text != outline.text:
        raise Refusal("That adventure has since been offered, changed or removed. See `/adventure list`.")
    result = AddResult()
    add(play, outline, result, is_offered=True)
    if firing.must_wait(play, result.scenes[0]):
        raise NotNow("It cannot be offered while a choice is open, or while the crew has no room for another job.")
    for warning in result.warnings:
        play.whisper(warning)
    firing.fire(play, result.scenes[0])


def erase(play: Play, adventure: Adventure) -> None:
    """Take an adventure and its scenes out of the script, with the sites that players have not learned of."""
    _save_scenes(play, adventure.id, [])
    placing.remove_sites(play, adventure.id, adventure.places)
    play.save_adventure(adventure.id, None)


def remove(play: Play, title: str) -> None:
    """Remove an adventure, with its job and its goods. The campaign still remembers what was played of it."""
    adventure = play.script.require_adventure(title)
    erase(play, adventure)
    if job := play.public.job_of(adventure.id):
        recording.record_job(play, job, decision="", ending="The GM withdrew it.")
        recording.record_over(play, adventure.title)
        play.report(f"The GM has withdrawn the job: {bold(job.terms.title)}.")
    scene_choices.refresh_open_choice(play)
    jobs.remove_adventure(play, adventure.id)
    play.whisper(f"Removed the adventure {bold(adventure.title)}. `/gm undo` brings it back.")


def _is_active(play: Play, adventure: Adventure) -> bool:
    """An offer with a job is active while the job is open. Any other adventure is active until its job ends."""
    if adventure.offer and adventure.terms:
        return play.public.job_of(adventure.id) is not None
    return adventure.id not in play.secret.story.ended


def update_ice(play: Play) -> None:
    """Give each world the ice region that an active adventure's site asks for, unless the GM has set its ice."""
    stored_places = (place for adventure in play.script.stored_adventures for place in adventure.places)
    zones: dict[int, Zone | None] = {place.where.world_id: None for place in stored_places if place.ice}
    for adventure in reversed(play.script.adventures()):  # The oldest adventure comes last, and so wins.
        if _is_active(play, adventure):
            zones |= {place.where.world_id: place.ice for place in adventure.places if place.ice}
    for world_id, zone in zones.items():
        world = play.find_world(None) if world_id == play.world.id else play.world_or_none(world_id)
        region = Region(zone) if zone else None
        if world and "ice" not in world.dossier.by_hand and world.chart.ice != region:
            regions.change_region(play, world, region)


def update_ice_if_needed(play: Play) -> None:
    """Update the ice regions, if this move has changed an adventure, or has started or ended a job."""
    before = play.before
    has_new_job = any(before.public.job_of(job.adventure) is None for job in play.public.jobs)
    if has_new_job or play.secret.story.ended != before.secret.story.ended or play.script.written_adventures:
        update_ice(play)
