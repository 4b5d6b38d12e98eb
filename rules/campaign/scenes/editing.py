"""Adding, changing and removing single scenes (those in no adventure): by `/scene add`, its form or a spreadsheet."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from rules.campaign import Play, short_hash
from rules.campaign.planets import coasts
from rules.campaign.scenes import compiler, scene_text, syntax
from rules.campaign.scenes.compiler import SceneCompiler, Warn
from rules.campaign.scenes.definition import (
    DEFAULT_REACH_KM,
    MAX_SCENES,
    MAX_SCENES_KEPT,
    NO_ADVENTURE,
    RowHashes,
    Scene,
    Trigger,
)
from rules.campaign.scenes.places import PlaceFinder
from rules.campaign.scenes.syntax import OPTIONS, SceneOptions
from rules.core import (
    Refusal,
    bold,
    count_of,
    day_of,
    fold_name,
    join_words,
    match_name,
    prose,
    quoted,
    read_name,
)

_TRIGGER_OPTIONS = ("at", "when", "day", "world")
# The options that storage format 3 hashed, in its order. Changing this would make every stored row look changed.
_FORMAT_3_OPTIONS = (
    *("at", "within_km", "when", "day", "world", "then", "loot", "size", "value", "creatures", "count", "after"),
    *("unless", "carrying", "delay", "pay", "give", "take", "reveal", "to", "goal", "hours", "wound", "damage"),
    *("fuel", "job", "next", "vote"),
)


def uncounted_adventures(play: Play) -> set[int]:
    """Return the ids of the adventures that count towards no limit: the library's, and offers whose job has ended."""
    ended = play.secret.story.ended
    return {other.id for other in play.script.adventures() if other.is_stock or (other.offer and other.id in ended)}


def room_for_scenes(play: Play, *, is_stock: bool = False, replacing: int | None = None) -> int:
    """Return how many more scenes the campaign can hold, once those of the adventure `replacing` are gone."""
    counts = Counter[int | None](scene.adventure for scene in play.script.index.by_id.values())
    stored = len(play.script.stored.all) - counts.pop(replacing, 0)
    if is_stock:
        return MAX_SCENES_KEPT - stored
    uncounted = sum(counts[adventure] for adventure in uncounted_adventures(play))
    return min(MAX_SCENES + uncounted, MAX_SCENES_KEPT) - stored


def save_with_id(play: Play, scene: Scene) -> Scene:
    """Save and return a scene. A scene with id 0 is new, and is given the next id."""
    if not scene.id:
        play.secret.story.scenes_made += 1
        scene = replace(scene, id=play.secret.story.scenes_made)
    play.save_scene(scene.id, scene)
    return scene


class _Editor:
    """Makes one move's changes to single scenes. A scene may refer to any stored scene, or to any in `new_names`."""

    def __init__(self, play: Play, new_names: Iterable[str]) -> None:
        self.play = play
        self.scenes_left = room_for_scenes(play)
        stored_names = [scene.key for scene in play.script.scenes_of(NO_ADVENTURE)]
        self.compiler = SceneCompiler(play, PlaceFinder(play), [*stored_names, *new_names])

    def compile(
        self, base: Scene, text: str | None, options: SceneOptions, choices: Sequence[str], warn: Warn | None = None
    ) -> Scene:
        syntax.require_no_stray_choice(prose(text or ""), self.compiler.scene_names)
        return self.compiler.compile(base, text, options, choices, warn=warn)

    def save(self, scene: Scene, old: Scene | None, *, rearm: bool) -> Scene:
        """Save a scene in place of any `old` one. With `rearm`, the scene can fire even if `old` has fired."""
        play = self.play
        if rearm or old is None:
            compiler.require_future_day(play, scene)
        if old is None and self.scenes_left <= 0:
            raise Refusal(f"A campaign has at most {MAX_SCENES} scenes. Make room with `/scene remove`.")
        if scene.branches or scene.next:
            others = (other for other in play.script.all() if other.adventure == NO_ADVENTURE and other.id != scene.id)
            compiler.require_no_default_cycle([*others, scene])
        if old is None:
            self.scenes_left -= 1
        elif rearm and old.id in play.secret.story.fired:
            play.save_scene(old.id, None)
            scene = replace(scene, id=0)
        return save_with_id(play, scene)

    def describe(self, scene: Scene) -> str:
        settings = self.play.settings
        summary = scene_text.summary(scene, self.compiler.places.by_id(scene.trigger.world_id), settings)
        return " · ".join([summary, *scene_text.choice_lines(scene, settings, self.play.word)])

    def write(self, base: Scene, text: str | None, options: SceneOptions, choices: Sequence[str]) -> None:
        """Compile and save one scene, and tell the GM how it was read. A newly given trigger lets it fire again."""
        play = self.play
        old = base if base.id else None
        scene = self.compile(base, text, options, choices)
        has_new_delay = scene.trigger.delay not in (None, base.trigger.delay)
        scene = self.save(scene, old, rearm=bool(options.at or options.when or options.day or has_new_delay))
        play.whisper(f"{'Changed' if base.can_fire else 'Added'} {self.describe(scene)}")
        if options.at and scene.trigger.at and scene.trigger.world_id:
            coasts.warn_if_at_sea(play, play.world_by_id(scene.trigger.world_id).chart, scene.trigger.at)
        if scene.id in play.secret.story.fired:
            play.whisper("It has already been played. To have it play again, give its `at`, `when` or `day` again.")
        elif scene.text and scene.trigger.day and scene.trigger.day <= day_of(play.public.clock):
            play.whisper("Its day has begun, so it plays after the next move. `/scene play` plays it now.")


def add(play: Play, name: str, text: str | None, options: SceneOptions, choices: Sequence[str] = ()) -> None:
    """Add a scene, or change the scene of that name."""
    name = read_name(name)
    _Editor(play, [name]).write(play.script.named(name) or Scene(0, name), text, options, choices)


def submit_form(play: Play, scene_id: int, name_token: str, text: str, option_lines: str = "") -> None:
    """Set a scene's text, choices and options from its form. `name_token` is a hash of the name the form showed."""
    old = play.script.scene(scene_id)
    if old is None or short_hash(old.name) != name_token or old.adventure != NO_ADVENTURE:
        raise Refusal("That scene has been removed since its form opened.")
    form = play.split_form(text, option_lines, syntax.ARROW.search)
    syntax.require_no_stray_option(form.stray_option)
    values = syntax.parse_option_lines(form.option_lines, OPTIONS, play.settings.currency)
    _Editor(play, [old.name]).write(old, form.text, SceneOptions.from_values(values), form.choices)


def remove(play: Play, name: str) -> None:
    scene = play.script.require_scene(name)
    if scene.adventure != NO_ADVENTURE:
        raise Refusal(
            f"{scene.name} belongs to an adventure. Delete it from the adventure's text, "
            "then send the text again with `/adventure add`."
        )
    if others := [other.name for other in play.script.all() if other != scene and scene.key in other.referenced_keys]:
        raise Refusal(f"{scene.name} is still used by {join_words(others[:8])}. Change or remove that first.")
    play.save_scene(scene.id, None)
    play.whisper(f"Removed the scene {bold(scene.name)}. `/gm undo` brings it back.")


class SheetRow(NamedTuple):
    where: str  # for messages, such as "Line 3"
    cells: Mapping[str, str]  # by column, without the blank ones
    choices: Sequence[str] = ()  # the list at the end of the row's text


@dataclass(slots=True)
class ImportResult:
    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    unchanged: int = 0
    as_read: list[str] = field(default_factory=list)  # a summary of each scene that was added or updated
    problems: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)  # about scenes that were saved all the same


def _hash_row(row: SheetRow, values: Mapping[str, Any]) -> RowHashes:
    """Hash a row. Options added since format 3 count only when given, so adding one changes no stored hash."""
    trigger = "|".join(fold_name(values.get(name) or "") for name in _TRIGGER_OPTIONS)
    others = {name: value for name, value in values.items() if name not in _TRIGGER_OPTIONS}
    format_3_values = [others.pop(name, None) for name in _FORMAT_3_OPTIONS]
    parts = (trigger, prose(row.cells["text"]), *format_3_values, *row.choices, *sorted(others.items()))
    return RowHashes(short_hash(trigger), short_hash("|".join(map(str, parts))))


def _keeps_trigger(old: Scene, hashes: RowHashes, options: SceneOptions) -> bool:
    if old.imported:
        return old.imported.trigger == hashes.trigger
    # The scene was never imported. Its place stays if the row says "here" or "ship", since those may have moved.
    return bool(old.trigger.at and match_name(options.at or "", ("here", "ship", "the ship")))


def _compile_row(editor: _Editor, name: str, row: SheetRow, old: Scene | None, warnings: list[str]) -> Scene:
    """Compile a row. A stored scene keeps its trigger unless the row's trigger has changed since the last import."""
    currency = editor.play.settings.currency
    columns = [column for column in OPTIONS if column in row.cells]
    values: dict[str, Any] = {
        column: syntax.parse_value(OPTIONS[column], row.cells[column], currency) for column in columns
    }
    if not values.keys() & {"at", "when"}:  # A sheet may name its world on every row.
        values.pop("world", None)
    hashes = _hash_row(row, values)
    if old and old.imported and old.imported.whole == hashes.whole:
        return replace(old, name=name)
    options = SceneOptions.from_values(values)
    trigger = Trigger()
    if old and _keeps_trigger(old, hashes, options):
        trigger = replace(old.trigger, within_km=DEFAULT_REACH_KM)
        within_km = options.within_km if old.trigger.at or not options.at else None
        options = replace(options, at=None, when=None, day=None, world=None, within_km=within_km)
    elif old and (options.at or options.when):  # The scene stays on its own world, wherever the ship is now.
        trigger = Trigger(old.trigger.world_id)
    base = Scene(old.id if old else 0, name, trigger=trigger, imported=hashes)
    return editor.compile(
        base, row.cells["text"], options, row.choices, lambda _, warning: warnings.append(f"{row.where}: {warning}")
    )


def _has_new_trigger(old: Scene, new: Scene) -> bool:
    """Return whether the trigger has changed in more than its `within_km` or the name of its site."""
    return replace(old.trigger, within_km=new.trigger.within_km, site=new.trigger.site) != new.trigger


def import_rows(play: Play, rows: Sequence[SheetRow], result: ImportResult) -> None:
    """Add or update a scene for each good row, and record in `result` what became of every row."""
    editor = _Editor(play, [row.cells["name"] for row in rows if "name" in row.cells])
    stored = {scene.key: scene for scene in play.script.all()}
    seen_names = set()
    for row in rows:
        try:
            if missing := [column for column in ("name", "text") if column not in row.cells]:
                raise Refusal(f"It has no {missing[0]}.")
            name = read_name(row.cells["name"])
            if fold_name(name) in seen_names:
                raise Refusal(f"An earlier row is also called {quoted(name)}.")
            old = stored.get(fold_name(name))
            scene = _compile_row(editor, name, row, old, result.warnings)
            if old and scene == replace(old, imported=scene.imported):
                result.unchanged += 1
            else:
                scene = editor.save(scene, old, rearm=bool(old and _has_new_trigger(old, scene)))
                (result.updated if old else result.added).append(name)
                result.as_read.append(editor.describe(scene))
            seen_names.add(fold_name(name))
        except Refusal as refusal:
            result.problems.append(f"{row.where}: {refusal}")
    keys = {scene.key for scene in play.script.all()}
    for scene in filter(None, play.script.written.values()):
        for key in scene.referenced_keys:
            if key not in keys:
                result.warnings.append(f"{quoted(scene.name)} names {quoted(key)}, whose row could not be used.")
    play.whisper(f"Imported {count_of(len(result.added + result.updated), 'scene')}.")
