"""Any text is either refused by line, or can be played."""

import re
from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from pydantic import TypeAdapter

from rules.campaign import buttons
from rules.campaign.adventures.parsing import InvalidAdventure
from rules.campaign.adventures.state import Adventure
from rules.campaign.scenes import narration
from rules.campaign.scenes.definition import Scene
from rules.campaign.scenes.state import MAX_JOBS, SceneChoice
from rules.campaign.state import STATE
from rules.core import NotNow, Refusal
from tests.rules.campaign.test_random_player import is_a_move, is_waiting_for_gm
from tests.support import manual
from tests.support.expedition import ANA, labels, spacefarers
from tests.support.promises import PUBLIC
from tests.support.random_player import new_game, states
from tests.support.random_plots import REWARD, mangled, random_adventure

SCENE = TypeAdapter(Scene)
ADVENTURE = TypeAdapter(Adventure)
TITLES = ("Alpha", "Beta", "Gamma", "Delta", "Omega")
MARK = re.compile(rf"\b(?:{'|'.join(TITLES)})[a-z]x\b")


def add_or_refuse_by_line(game, text):
    try:
        game.adventure(text)
    except InvalidAdventure as faulty:
        _, *mistakes = str(faulty).split("\n")
        lines = [int(re.match(r"Line (\d+): \S", mistake)[1]) for mistake in mistakes]
        assert lines and lines == sorted(lines) and 1 <= lines[0] <= lines[-1] <= len(text.splitlines())
        return False
    return True


def add_several(game, random):
    for title in TITLES[: random.choice([1, 2, 5])]:
        while not add_or_refuse_by_line(game, random_adventure(random, title)):
            pass


def fired_marks(game):
    fired = [game.script.scenes[each] for each in game.secret.story.fired if game.script.scenes[each]]
    return {mark for scene in fired for mark in MARK.findall(scene.text)}


@pytest.mark.parametrize("seed", range(700, 704))
def test_a_sound_one_is_played_with_no_dead_end_no_second_reward_and_nothing_shown_early(seed):
    for game, _ in states(seed, 120, add_several):
        fired = game.secret.story.fired
        assert len(fired) == len(set(fired)) and len(game.public.jobs) <= MAX_JOBS
        shown = game.said + labels(game) + PUBLIC.dump_json(game.public).decode()
        assert set(MARK.findall(shown)) <= fired_marks(game)
        rewards = Counter(line.what for line in game.ledger if line.amount == REWARD)
        assert set(rewards.values()) <= {1}
        assert sum(line.amount for line in game.ledger) == game.public.purse
        moves = (offer for offer in game.offers(ANA) if is_a_move(game.unwatched(), offer))
        assert is_waiting_for_gm(game) or any(moves), labels(game)
        assert STATE.validate_json(STATE.dump_json(game.state)) == game.state


@pytest.mark.parametrize("seed", range(740, 746))
def test_deadlines_alone_get_a_party_out_of_any_run_of_choices(seed):
    for game, _ in states(seed, 40, add_several):
        for _ in range(2 * len(game.script.scenes)):
            if choice := game.public.find_choice(SceneChoice):
                game.do(buttons.apply_defaults, [choice], "Late.")
        assert game.public.find_choice(SceneChoice) is None


def test_the_generator_makes_both_kinds():
    game, random = new_game(0)
    verdicts = Counter(add_or_refuse_by_line(game, random_adventure(random, "Alpha")) for _ in range(100))
    assert verdicts[True] > verdicts[False] > 0


@pytest.mark.parametrize("seed", range(10))
def test_mangled_text_raises_nothing_but_refusals(seed):
    random = Random(seed)
    courier = manual.example("adventure", "preparing.md").replace("hexes: 3-6\nsurface: frozen", "port: A-X\nbio: 0+")
    game = spacefarers()
    for _ in range(25):
        before = game.state
        try:
            game.adventure(mangled(random, random.choice([courier, random_adventure(random, "Alpha")])))
        except Refusal:
            assert game.state is before
        else:
            assert STATE.validate_json(STATE.dump_json(game.state)) == game.state
            assert all(SCENE.validate_json(SCENE.dump_json(scene)) == scene for scene in game.added.scenes)
            assert ADVENTURE.validate_json(ADVENTURE.dump_json(game.added.adventure)) == game.added.adventure
            for scene in game.added.scenes:
                with suppress(NotNow):
                    game.do(narration.play_scene, f"{game.added.adventure.title}: {scene.name}")
