import pytest

from rules.campaign import Emphasis
from rules.campaign.cargo import manifest
from rules.campaign.encounters import biology, finds
from rules.campaign.play import NoSeat
from rules.campaign.scenes import narration
from rules.campaign.setup import world_editing
from rules.campaign.transit import hour, waiting
from rules.core import DAY, HOUR, NotNow
from tests.support.expedition import ANA, BO, labels, landed
from tests.support.situations import LIVING, emphasis_of, has_line


@pytest.mark.parametrize(
    "price",
    [
        lambda game: game.do(world_editing.edit_species, None, "Hill Rat", {"value": 70}, False),
        lambda game: game.do(manifest.add_goods, "hill rat", None, None, 70),
        lambda game: game.set(mineral="Hill Rat", value=70),
    ],
)
def test_a_gms_value_reaches_an_animal_that_nobody_studied(price):
    game = price(landed().set(cargo="Hill Rat", amount=2))
    assert manifest.lot_value(game.public, game.tables, game.vehicle.cargo[0]) == 140


def test_an_animal_in_the_hold_can_be_studied_once_a_day():
    game = landed().set(cargo="Hill Rat", amount=2).queue(biology=[75, 76]).press("Study Hill Rat", by=ANA)
    assert "Study" not in labels(game) and "1,000 MU" in game.do(waiting.wait, DAY).press("Study", by=ANA).said


@pytest.mark.parametrize(("die", "known"), [(75, False), (76, True)])
def test_biology_tells_value_and_danger_once(die, known):
    game = landed(**LIVING).queue(biology=die).start("9Nx0E").do(hour.advance).press("Study")
    assert (has_line(game.said, "dangerous", "1,200 MU")) == known
    assert not any("Study" in offer.label for offer in game.offers())


def sighted(count=2, game=None):
    game = game or landed()
    return game.scene("rats", creatures="Hill Rat", count=count).do(narration.play_scene, "rats")


def test_a_sighting_gives_the_size_and_only_what_the_crew_has_learned():
    assert has_line(sighted(1).said, "One", "Hill Rat (1.0 m³)", "comes ")
    game = sighted().queue(biology=99)
    assert has_line(game.said, "Two", "Hill Rats (1.0 m³ each)", "come ")
    assert has_line(game.press("Study").said, "Hill Rat", "harmless", "1,000 MU each")
    sighted(2, game.do(finds.leave).do(waiting.wait, HOUR))
    assert has_line(game.said, "1.0 m³ each", "harmless", "1,000 MU each) are ")
    assert game.party.sighting is None
    assert has_line(sighted(1, game).said, "1.0 m³,", "harmless", "1,000 MU) is ")


def test_a_failed_study_uses_up_the_sighting():
    game = sighted()
    assert "Study Hill Rat (Ana's Biology)" in labels(game)
    with pytest.raises(NoSeat):
        game.do(biology.study, by=BO)
    assert has_line(game.do(biology.study).said, "Ana", "Hill Rat", "cannot tell") and not game.public.lore
    with pytest.raises(NotNow, match="no new species"):
        game.do(biology.study)


def test_each_unknown_animal_in_the_hold_has_its_own_try_each_day():
    game = landed().set(cargo="Gold", amount=1).set(cargo="Hill Rat", amount=1).set(cargo="Plant Bird", amount=1)
    assert "Study" not in labels(game.press("Study Hill Rat").press("Study Plant Bird"))
    game.do(waiting.wait, DAY).queue(biology=99).press("Study Hill Rat")
    assert game.party.studied == {"Hill Rat": 2}
    assert has_line(labels(game.do(waiting.wait, DAY)), "Study", "Plant Bird")


def test_an_animal_in_the_hold_stays_off_the_card():
    game = landed().set(cargo="Plant Bird", amount=1)
    assert emphasis_of(game, "Study") is Emphasis.SECONDARY
    assert emphasis_of(game.start("90 km north"), "Study") is Emphasis.SECONDARY
    assert emphasis_of(sighted(1, game), "Study Hill Rat") is Emphasis.PLAIN


def test_the_truth_about_a_species_is_kept_while_it_is_in_sight_in_question_or_held():
    assert list(sighted().do(finds.leave).secret.specimens) == ["Hill Rat"]
    assert list(sighted().press("Study").press("Capture").secret.specimens) == ["Hill Rat"]
    game = sighted().press("Study")
    assert list(game.secret.specimens) == ["Hill Rat"]
    assert not game.do(finds.leave).secret.specimens


def test_a_captive_is_still_its_own_worlds_kind_on_another_world():
    game = landed(bio=50, lifeforms="Hill Rat").world("Far")
    sighted(1, game).press("Capture").do(world_editing.edit_species, None, "Hill Rat", {"dangerous": True}, False)
    assert not game.public.lore
    assert "dangerous" in game.do(world_editing.go_to_world, "Far").queue(biology=99).press("Study").said


def test_a_new_price_is_no_news_to_a_crew_that_neither_knows_nor_holds_the_species():
    game = landed().set(cargo="Plant Bird", amount=1).do(manifest.add_goods, "Hill Rat", 1, 1, 5)
    game.do(world_editing.edit_species, None, "Hill Rat", {"value": 70}, False)
    assert not game.public.lore and game.vehicle.cargo[1].value == 5


def test_a_change_reaches_a_species_that_the_crew_knows():
    game = (
        sighted()
        .queue(biology=99)
        .press("Study")
        .do(world_editing.edit_species, None, "Hill Rat", {"dangerous": True}, False)
    )
    assert game.public.lore["Hill Rat"].dangerous


def test_only_a_new_price_replaces_the_one_that_the_gm_put_on_a_captive():
    game = sighted().press("Capture").do(world_editing.edit_species, None, "Hill Rat", {"value": 60}, False)
    assert game.vehicle.cargo[0].value is None and game.public.lore["Hill Rat"].value == 60
    game.do(manifest.add_goods, "Hill Rat", None, None, 5)
    assert game.do(world_editing.edit_species, None, "Hill Rat", {"dangerous": True}, False).vehicle.cargo[0].value == 5
    assert game.do(world_editing.edit_species, None, "Hill Rat", {"value": 70}, False).vehicle.cargo[0].value == 70
