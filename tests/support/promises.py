"""What has to hold of every move, whoever makes it and whatever came before."""

import re
from dataclasses import replace
from functools import reduce

from pydantic import TypeAdapter

from rules.campaign import PublicState, buttons, invariants
from rules.campaign.crew.state import Health
from rules.campaign.undo import with_setup
from rules.core import DAY, Voice
from rules.core.text import unmarked
from rules.systems.starflight.grid import distance_km
from tests.support.expedition import GM, Expedition

PUBLIC = TypeAdapter(PublicState)
SECRET_NAME = re.compile(r"Secret[a-z]+")  # how every hidden thing is named
FOR_THE_GM = re.compile(
    r"\b[Pp]layers (?!join the crew)|\b[Yy]ours?\b|\bhidden (from|site)|\bowed\b|/gm (?!hold)|/ice|/scene"
)
HEALING_MINUTES = 3 * DAY


class Watched(Expedition):
    """A game that checks each of its moves."""

    known = frozenset()  # the secret names that have been revealed
    wounded_at = None  # by name: when each member's condition last changed
    _last_rows = None, None

    @property
    def rows(self):
        """The players' buttons, which are slow to work out, and so are kept until anything that they read changes."""
        inputs = PUBLIC.dump_json(self.public), self.last, self.tables
        if self._last_rows[0] != inputs:
            self._last_rows = inputs, super().rows
        return self._last_rows[1]

    def unwatched(self):
        """Return this game without its checks, which is quicker for trying a move that will be thrown away."""
        game = Expedition.__new__(Expedition)
        vars(game).update(vars(self))
        return game

    def do(self, move, *args, by=GM, **kwargs):
        before = self.state
        super().do(move, *args, by=by, **kwargs)
        assert not list(invariants.broken_rules(self.state))
        shown = [button for row in self.rows for button in row]
        keeps_secrets(self, shown)
        has_no_button_twice(self, shown)
        fires_scenes_on_their_own_worlds(self, before)
        heals_no_faster_than_the_rule(self, before, is_rule=by is not GM)
        if by is not GM:
            acts_only_at_hand(before.public, self.public)
        if move is buttons.press:
            is_taken_back_whole(before, self.state)
        return self


def has_no_button_twice(game, offers):
    """Discord would refuse the whole card."""
    keys = [button.key for row in (offers, *buttons.for_gm(game.state)) for button in row]
    assert len(keys) == len(set(keys))


def keeps_secrets(game, offers):
    game.known |= set(game.last.revealed)
    shown = game.said + "".join(
        repr((each.key, each.label, each.form, each.options)) for each in offers if each.key != "propose"
    )
    assert set(SECRET_NAME.findall(shown + PUBLIC.dump_json(game.public).decode())) <= game.known
    told = [unmarked(note.text) for note in game.last.notes if note.voice is Voice.STORY]  # which can say anything
    assert not FOR_THE_GM.search(reduce(lambda text, prose: text.replace(prose, ""), told, shown)), shown


def fires_scenes_on_their_own_worlds(game, before):
    visited = {state.public.world.name for state in (before, game.state) if state.public.world}
    for note in game.last.notes:
        if note.voice is Voice.STORY and note.text.startswith("Scene on "):
            assert note.text.split()[-1] in visited


def heals_no_faster_than_the_rule(game, before, *, is_rule):
    was = {member.name: member.health for member in before.public.crew.members}
    game.wounded_at = dict(game.wounded_at or {})
    for member in game.public.crew.members:
        steps = was.get(member.name, Health.FIT).rank - member.health.rank
        if steps > 0 and is_rule:
            assert game.public.clock - game.wounded_at[member.name] >= steps * HEALING_MINUTES
            game.wounded_at[member.name] += steps * HEALING_MINUTES
        elif steps:
            game.wounded_at[member.name] = before.public.clock


def is_far(public, at):
    return public.party.at is None or distance_km(public.party.at, at, 1) > 2


def has_left_the_vehicle(public):
    parked = public.party.parked
    return parked and parked.at and (parked.world_id != public.world.id or is_far(public, parked.at))


def own(lots):
    """All but an adventure's goods, which it takes back from anywhere."""
    return [lot for lot in lots if lot.given_by is None]


def acts_only_at_hand(before, after):
    """A player does nothing to a vehicle that is far off, or to the stores of a ship that nobody is at."""
    if has_left_the_vehicle(before) and has_left_the_vehicle(after):
        was, now = (replace(each.party.vehicle, cargo=own(each.party.vehicle.cargo)) for each in (before, after))
        assert now == was
        if before.party.supplies and after.party.supplies:
            assert after.party.supplies.in_vehicle == before.party.supplies.in_vehicle
    is_manned = any(member.aboard for member in before.crew.members)
    if not (is_manned or before.choices) and all(
        each.ship.at and is_far(each, each.ship.at) for each in (before, after)
    ):
        assert (own(after.ship.stores), after.ship.fuel) == (own(before.ship.stores), before.ship.fuel)


def is_taken_back_whole(before, after):
    """A button is play, but for what it may change of the GM's world and notes."""
    undone = with_setup(before, after)
    before = before.copy()
    for member in (*undone.public.crew.members, *before.public.crew.members):
        member.skills = {name: score for name, score in member.skills.items() if score}  # 0 is the same as none
    assert replace(undone.public, world=before.public.world, ice_crossed=before.public.ice_crossed) == before.public
    kept = {name: getattr(before.secret, name) for name in ("dossier", "memos", "story", "proposals")}
    assert replace(undone.secret, **kept) == before.secret
    assert (undone.secret.story.fired, undone.secret.story.passed) == (
        before.secret.story.fired,
        before.secret.story.passed,
    )
