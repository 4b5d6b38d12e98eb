import pytest

from rules.campaign import buttons, invariants
from rules.campaign.cargo.manifest import all_holds
from rules.campaign.scenes import narration
from rules.campaign.scenes.definition import Then, When
from rules.campaign.setup import world_editing
from rules.campaign.setup.state import Fights
from rules.campaign.transit import hour, runs, waiting
from rules.campaign.transit.state import Order
from rules.core import Refusal
from tests.support.expedition import ANA, Expedition, labels, landed, mentions
from tests.support.situations import told, waiting_for


@pytest.mark.parametrize(
    ("size", "on_foot", "kept"), [(0.1, True, True), (0.2, True, False), (50, False, True), (50.1, False, False)]
)
def test_loot_is_always_asked_and_is_taken_at_the_deadline_if_it_fits(size, on_foot, kept):
    game = landed().do(runs.set_orders, {"curios": Order.LEAVE, "min_value": 999})
    game.scene("box", when=When.NEXT_HOUR, loot="Box", size=size, value=5).start("90 km north", 4, on_foot=on_foot).do(
        hour.advance
    )
    with pytest.raises(Refusal, match="Box"):
        game.do(hour.advance)
    game.do(buttons.apply_defaults, game.public.choices, "Late.")
    assert [lot.name for lots in all_holds(game.public) for lot in lots] == (["Box"] if kept else [])


def test_dangerous_creatures_attack_and_cannot_be_left():
    game = landed().scene("nest", creatures="spinning crabs", count=7).scene("rats", creatures="Hill Rat", count=2)
    game.do(narration.play_scene, "nest")
    assert not [offer.label for offer in game.offers(ANA) if "Leave" in offer.label or "Capture" in offer.label]
    game.press("Rule on the fight", "3", "1", "40").do(narration.play_scene, "rats").press("Capture Hill Rat", by=ANA)
    assert [(lot.name, lot.units) for lot in game.vehicle.cargo] == [("Spinning Crab", 3), ("Hill Rat", 2)]
    assert game.vehicle.hit_points == 960 and not list(invariants.broken_rules(game.state))


def test_creatures_that_attack_in_space_are_the_gms_to_rule_on():
    game = Expedition().settings(fights=Fights.QUICK).scene("s", day="2", creatures="Hot Fungus")
    assert "fight" not in game.do(waiting.wait, 24 * 60).rolled and game.public.choices[0].owner == "gm"


def site(game, name, at, world=None):
    return game.do(world_editing.edit_site, world, name, at, True, None, False)


def test_a_fired_scenes_name_reaches_only_the_gm():
    game = landed().scene("Butler did it", "A shot rings out.", then=Then.WAIT, loot="Pistol", creatures="Hill Rat")
    game.do(narration.play_scene, "Butler did it")
    assert mentions(game.whispered, "Butler did it…played")
    assert told(game) == ["A shot rings out."]
    assert "Butler" not in game.said + labels(game) + repr(game.public)


def test_a_scene_played_twice_is_remembered_once_and_holds_the_party_once():
    game = landed().scene("hold", then=Then.WAIT).do(narration.play_scene, "hold").do(narration.play_scene, "hold")
    assert game.secret.story.fired == [1] and waiting_for(game) == ["interlude"]
    assert "free" in game.press("Let them go on").said and not waiting_for(game)


@pytest.mark.parametrize(("value", "about"), [(None, "(0.3 m³)"), (40, "(0.3 m³, worth 40 MU)")])
def test_loot_is_shown_with_its_size_and_any_value(value, about):
    game = landed().scene("box", loot="Box", size=0.3, value=value).do(narration.play_scene, "box")
    assert f"Box {about}" in game.said


def test_a_scene_reveals_only_its_own_hidden_site():
    game = (
        site(site(landed(), "Cave", "5Nx5E"), "Mine", "6Nx6E").scene("cave", at="Cave").do(narration.play_scene, "cave")
    )
    assert mentions(game.said, "Cave…5Nx5E")
    assert [each.name for each in game.secret.dossier.sites] == ["Mine"]


def test_another_worlds_scene_played_by_hand_reveals_no_site_here():
    game = site(landed().world("Far"), "Cave", "5Nx5E").scene("far", at="5Nx5E", world="Far")
    assert "Cave" not in game.do(narration.play_scene, "far").said and not game.public.world.sites


def test_creatures_with_no_count_are_rolled_and_are_the_worlds_own_kind():
    game = landed(bio=50, lifeforms="Hill Rat").scene("rats", creatures="Hill Rat")
    game.do(world_editing.edit_species, None, "Hill Rat", {"cubic_metres": 4}, False)
    assert mentions(game.queue(lifeform_count=2).do(narration.play_scene, "rats").said, "Two…Hill Rats…4.0 m³")
