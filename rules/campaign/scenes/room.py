"""How many more scenes and adventures a campaign can hold. The library's do not count, nor do offers that are over."""

from collections import Counter

from rules.campaign import Play
from rules.campaign.adventures.state import MOST_ADVENTURES, MOST_ADVENTURES_KEPT
from rules.campaign.scenes.state import MOST_SCENES, MOST_SCENES_KEPT, UNNAMED


def _uncounted(play: Play) -> set[int]:
    ended = play.secret.story.ended
    return {each.id for each in play.script.adventures() if each.is_stock or (each.offer and each.id in ended)}


def for_scenes(play: Play, *, is_stock: bool = False, besides: int | None = None) -> int:
    """The room for scenes, besides those that one adventure has now."""
    scenes_in = Counter(cue.adventure for cue in play.script.cues.by_id.values() if cue.adventure != UNNAMED)
    held = play.script.count()
    if besides is not None:
        held -= scenes_in.pop(besides, 0)
    if is_stock:
        return MOST_SCENES_KEPT - held
    uncounted = sum(scenes_in[adventure_id] for adventure_id in _uncounted(play)) if scenes_in else 0
    return min(MOST_SCENES + uncounted, MOST_SCENES_KEPT) - held


def for_an_adventure(play: Play, *, is_stock: bool) -> bool:
    """Whether there is room for one more adventure."""
    held = len(play.script.titles())
    if held >= MOST_ADVENTURES_KEPT:
        return False
    return is_stock or held < MOST_ADVENTURES or held - len(_uncounted(play)) < MOST_ADVENTURES
