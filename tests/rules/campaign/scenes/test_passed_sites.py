from rules.campaign import buttons
from rules.campaign.setup import sites
from tests.support.expedition import landed
from tests.support.situations import finish


def test_a_hidden_site_with_no_scene_waits_for_the_gm_until_it_is_revealed_or_dismissed():
    game = landed()
    for name, at in (("Near", "0.3Nx0.04E"), ("Other", "0.5Nx0E"), ("Far", "0.3Nx0.06E")):
        game.do(sites.site, None, name, at, True, None, False)
    finish(game.start("90 km north"), "hour")
    assert ["Near" in line for line in buttons.agenda(game.state)] == [True, False]
    assert not game.press("Dismiss Other").last.notes and "Near" in game.press("Reveal Near").said
    finish(game.start("ship"), "hour")
    assert not buttons.agenda(game.state)
