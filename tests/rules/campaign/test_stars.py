from dataclasses import replace

from rules.campaign.stars import star_of
from tests.support.expedition import spacefarers


def test_a_map_takes_in_only_the_known_worlds_of_its_own_sector():
    game = spacefarers()
    star_map = game.stars()
    brill = game.atlas.world(2)
    changes = {
        "hidden": replace(brill, dossier=replace(brill.dossier, hidden=True)),
        "elsewhere": replace(brill, chart=replace(brill.chart, sector="Other")),
        "unmapped": replace(brill, chart=replace(brill.chart, hex=None)),
        "removed": None,
    }
    for name, world in changes.items():
        changed = star_map.with_changes({2: world})
        assert (list(changed.by_id), len(changed.unmapped)) == ([1, 3, 4], name == "unmapped")
    assert star_map.with_changes({2: brill}) is star_map


def test_a_gm_can_reckon_with_worlds_that_it_lacks():
    game = spacefarers()
    star_map = game.stars()
    known = star_of(game.public.world)
    assert star_map.with_stars(known) is star_map and star_map.nearest_first(None) == []
    assert [star.id for star in star_map.with_stars(known, replace(known, id=9)).stars] == [1, 2, 3, 4, 9]
