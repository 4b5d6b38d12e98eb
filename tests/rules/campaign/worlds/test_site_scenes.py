from dataclasses import replace

import pytest

from rules.campaign.scenes import editing
from rules.campaign.scenes.definition import When
from rules.campaign.setup import world_editing
from rules.systems.starflight.grid import Point
from tests.support.expedition import landed
from tests.support.situations import played, plotted


def site(game, name, at=None, hidden=None, remove=False):
    return game.do(world_editing.edit_site, None, name, at, hidden, None, remove)


def crowded():
    """A hidden site at the starport, two that share a place, and one by itself."""
    game = landed("3Nx3E")
    for name, at in (("Port", "Starport"), ("Wreck", "1Nx1E"), ("Old Wreck", "1Nx1E"), ("Cave", "2Nx2E")):
        site(game, name, at, hidden=True)
    return game


def as_stored_before_format_4(game):
    for scene in list(game.script.scenes.values()):
        game.script.scenes[scene.id] = replace(scene, trigger=replace(scene.trigger, site=None))
    return game


def place(game):
    return next(iter(game.script.scenes.values())).trigger.at


@pytest.mark.parametrize(
    ("at", "revealed", "revealed_if_old"),
    [
        ("Starport", [], []),
        ("port on Dust", ["Port"], []),
        ("the old wreck", ["Old Wreck"], []),
        ("Cave", ["Cave"], ["Cave"]),
        ("2Nx2E", [], ["Cave"]),
    ],
)
def test_a_scene_reveals_the_site_that_it_names_and_no_other(at, revealed, revealed_if_old):
    assert played(crowded().scene("one", at=at), "one").last.revealed == revealed
    assert played(as_stored_before_format_4(crowded().scene("one", at=at)), "one").last.revealed == revealed_if_old


@pytest.mark.parametrize(
    ("to", "revealed"),
    [("Starport", []), ("to the old wreck", ["Old Wreck"]), ("Cave, then Starport", ["Cave"]), ("1Nx1E", [])],
)
def test_a_gm_who_sends_the_party_somewhere_reveals_only_the_sites_named(to, revealed):
    assert crowded().start(to).last.revealed == revealed


@pytest.mark.parametrize("is_old", [False, True])
@pytest.mark.parametrize("when", [None, When.LANDING])
def test_a_scene_at_the_starport_follows_it_when_it_is_placed_and_when_that_is_taken_back(is_old, when):
    game = crowded().scene("one", at="Starport", when=when)
    if is_old:
        as_stored_before_format_4(game)
    assert place(site(game, "Port", "7Nx7E")) == Point(0, 0)
    assert place(site(game, "Starport", "20Nx30E")) == Point(20, 30)
    assert place(site(game, "Starport", remove=True)) == Point(0, 0)


def test_a_scene_follows_only_its_own_site_and_finds_it_again_when_it_is_put_back():
    game = crowded().scene("one", at="Wreck")
    assert place(site(game, "Old Wreck", "5Nx5E")) == Point(1, 1)
    assert place(site(site(game, "Wreck", remove=True), "WRECK", "6Nx6E")) == Point(6, 6)


def test_a_scene_follows_a_site_that_an_adventures_text_moves():
    game = landed().scene("one")
    plotted("## Site: Mast\nat: 1Nx0E\n## a\nA.", game).scene("one", at="Mast")
    assert place(plotted("## Site: Mast\nat: 2Nx0E\n## a\nA.", game)) == Point(2, 0)


def test_an_import_does_not_arm_an_old_scene_again_for_the_name_of_its_site():
    game = played(as_stored_before_format_4(crowded().scene("one", at="Cave")), "one")
    row = editing.SheetRow("Row 2", {"name": "one", "text": "New.", "at": "Cave"})
    game.do(editing.import_rows, [row], editing.ImportResult())
    assert [scene.id for scene in game.script.all(0)] == game.secret.story.fired
