"""Where a transit's terrain comes from. Another source overrides the steps that it does differently."""

from rules.campaign import Play, Public
from rules.systems.starflight import conditions
from rules.systems.starflight.terms import Terrain
from rules.systems.starflight.trip import Trip


class TerrainSource:
    """The book's: a d5 where the party sets out, which then drifts with each hour's roll."""

    def first(self, play: Play) -> Terrain:
        """The terrain that a trip begins on."""
        return play.party.terrain or conditions.roll_terrain(play, play.world.survey.surface)

    def next(self, play: Play, hourly: int) -> Terrain:
        """The terrain of any hour after the first."""
        return conditions.drifted(play, *play.party.conditions, hourly, play.settings.rulings)

    def drag(self, play: Play, terrain: Terrain) -> int:
        """Minutes that the going takes out of each hour."""
        return 0

    def describe(self, public: Public) -> str:
        """A sentence about the ground underfoot, if there is more to say than how hard it is."""
        return ""

    def landscape(self, public: Public) -> str:
        """What kind of country the party is in, where that is known."""
        return ""

    def face_hazards(self, play: Play, trip: Trip) -> None:
        """Meet whatever the ground itself does to travellers in an hour."""

    def pass_hour(self, play: Play) -> None:
        """Let an hour's weather change the ground."""

    def note_path(self, play: Play, trip: Trip) -> None:
        """Record the ground that the last hour crossed."""
