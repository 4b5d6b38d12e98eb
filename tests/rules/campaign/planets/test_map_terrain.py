from rules.systems.starflight.terms import Terrain
from tests.support.expedition import Expedition
from tests.support.situations import mapped, where


def test_the_ground_sets_the_terrain_across_the_column_unless_a_face_is_queued():
    def first(low, high, **faces):
        game = mapped(surface="rock")
        return game.set(ship_at=str(where(game, low, high))).queue(**faces).start("1 km north").party.terrain

    unmapped = [Expedition(example=False).world().set(ship_at="0Nx0E").queue(terrain=n) for n in range(1, 6)]
    column = [game.start("1 km north").party.terrain for game in unmapped]
    by_rank = sorted(column, key=list(Terrain).index)
    assert (first(0.03, 0.05), first(0.75, 9)) == (by_rank[0], by_rank[-1])
    assert [first(0.75, 9, terrain=face) for face in range(1, 6)] == column
