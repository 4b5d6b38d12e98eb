"""Plays every branch of each season, after earlier parts that were done in different ways, failed and passed over."""

from itertools import chain, combinations, takewhile

import pytest

from rules.campaign.adventures import timing
from rules.campaign.adventures.state import OfferKind
from rules.campaign.memory import recording
from rules.campaign.memory.state import Memory
from rules.campaign.offers import library
from rules.campaign.scenes.definition import is_lasting, lasting_key
from rules.campaign.scenes.state import SceneChoice
from tests.support.library import after_answer, branch, endings, opened, opened_after, scenes, timing_of

SEASONS = pytest.mark.parametrize("season", library.seasons())
THE_END = "That is the end of the season"


def questions_about_the_past(titles):
    """What each scene of these parts asks of earlier parts: the scenes that must have been played, and must not."""
    conditions = (scene.conditions for title in titles for scene in scenes(opened(OfferKind.PORT, title)))
    pairs = {
        (frozenset(filter(is_lasting, each.after)), frozenset(filter(is_lasting, each.unless))) for each in conditions
    }
    return sorted(pairs, key=lambda pair: list(map(sorted, pair)))


def by_variety(pasts, later_titles):
    """Return a few pasts that give each pair of the later parts' questions every pair of answers, and then the rest."""
    questions = questions_about_the_past(later_titles)

    def pairs_of_answers(played):
        answers = (after <= played and unless.isdisjoint(played) for after, unless in questions)
        return frozenset(combinations(enumerate(answers), 2))

    distinct = {pairs_of_answers(past.played.keys()): past for past in pasts}
    unseen = set().union(*distinct)
    few = []
    while unseen:
        best = max(distinct, key=lambda pairs: len(pairs & unseen))
        unseen -= best
        few.append(distinct.pop(best))
    return few, list(distinct.values())


def unplayed(start, title):
    """The memory after the part was passed over, and after it was taken and given up."""
    taken = after_answer(branch(start), start.public.find_choice(SceneChoice), 0, True)
    return [branch(start).do(recording.record_over, title).memory, taken.press("Give it up").memory]


def can_be_drawn(title, past):
    return timing.due_at(timing_of(title), past) is not None


def play_part(title, pasts, spare_pasts):
    """Return the memory after each way of playing a part, and of not playing it. Spare pasts are for rare scenes."""
    played = []
    skipped = []
    unfired = {scene.id: scene.name for scene in scenes(opened(OfferKind.PORT, title))}
    for past in chain(pasts, takewhile(lambda _: unfired, spare_pasts)):
        assert can_be_drawn(title, past)
        start = opened_after(past, OfferKind.PORT, title)
        skipped += unplayed(start, title)
        for game in endings(start):
            for scene_id in game.secret.story.fired:
                unfired.pop(scene_id, None)
            assert THE_END not in game.said or "In the logbook" in game.said, "the last card offers the logbook"
            played += [game.memory] if game.secret.story.ended else []
            assert not [lot for lot in (*game.party.packs, *game.vehicle.cargo) if lot.given_by]
    assert not unfired, title
    return played, skipped


@SEASONS
def test_every_scene_is_played_in_some_campaign_and_no_way_through_ends_the_story_early(season):
    *parts, letter = library.seasons()[season]
    assert len(parts) >= 5
    pasts = [Memory(played=dict.fromkeys(timing_of(parts[0]).conditions.after, 0))]
    spare_pasts = []
    for number, title in enumerate(parts, 1):
        played, skipped = play_part(title, pasts, spare_pasts)
        pasts, spare_pasts = by_variety(played + skipped, parts[number:])
        pasts += skipped[:2]
    finale = lasting_key(parts[-1], "over")
    assert all(can_be_drawn(letter, past) != (finale in past.played) for past in played + skipped)
    assert len({list(filter(None, past.logbook.lines.values()))[-1] for past in played if finale in past.played}) >= 3
    game = opened_after(skipped[0], OfferKind.PORT, letter)
    assert list(game.memory.logbook.lines.values())[-1] == scenes(game)[-1].effects.remember
    assert len(game.secret.story.fired) == len(scenes(game)) and THE_END in scenes(game)[-1].text


@SEASONS
def test_a_season_has_a_trek_ice_a_ruin_a_race_a_landing_and_a_navigate_check(season):
    text = "\n".join(library.seasons()[season].values())
    for needed in (
        "no_landing:",
        "ice: arctic",
        "discovery:",
        "spare_days: 1\n",
        "when: landing",
        "(Navigate",
        "fuel:",
    ):
        assert needed in text, needed


def test_the_second_season_follows_the_first():
    first, second = (list(parts) for parts in library.seasons().values())
    assert timing_of(second[0]).conditions.after == (lasting_key(first[-2]),)
