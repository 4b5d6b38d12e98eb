"""A state has two halves, which undo can take back apart: how the game is set up, and the play that has happened."""

from dataclasses import replace

from rules.campaign import State
from rules.campaign.crew.state import Crew, Member
from rules.campaign.setup.state import Advance
from rules.campaign.ship.state import Ship
from rules.systems.starflight.terms import Mode
from rules.systems.starflight.vehicle import Vehicle


def with_setup(played: State, setup: State) -> State:
    """The play of one state, with the worlds, tables, seats, skills, orders, fittings and settings of another."""
    state = played.copy()
    setup = setup.copy()
    public = state.public
    secret = state.secret
    chosen = setup.public
    public.name = chosen.name
    public.settings = chosen.settings
    public.orders = chosen.orders
    public.objective = chosen.objective
    public.mineral_values = chosen.mineral_values
    public.crew = _crew(public.crew, chosen.crew)
    public.ship = _ship(public.ship, chosen.ship)
    public.party.vehicle = _vehicle(public.party.vehicle, chosen.party.vehicle, on_a_trip=public.party.trip is not None)
    secret.tables = setup.secret.tables
    secret.encounter_tables = setup.secret.encounter_tables
    secret.worlds_made = setup.secret.worlds_made
    secret.memos = setup.secret.memos
    secret.story.edition = setup.secret.story.edition
    secret.story.scenes_made = setup.secret.story.scenes_made
    if public.world is None or chosen.is_at(public.world):
        if secret.dossier.ice_map != setup.secret.dossier.ice_map:  # hexes crossed belong to the map that is kept
            public.ice_crossed = chosen.ice_crossed
        public.world = chosen.world
        secret.dossier = setup.secret.dossier
    if public.auto and not public.auto.by_gm and public.settings.advance is Advance.GM:
        public.auto = None
    return state


def changes_play(before: State, after: State) -> bool:
    """Whether a move changed anything but the set-up."""
    if (before.public.beat, before.public.clock) != (after.public.beat, after.public.clock):
        return True  # most moves, and quicker to tell
    return with_setup(before, after) != after


def changes_setup(before: State, after: State) -> bool:
    """Whether a move changed the set-up."""
    return with_setup(before, after) != before


def _crew(played: Crew, setup: Crew) -> Crew:
    earlier = {member.player or member.name: member for member in (*played.members, *played.former)}

    def as_played(member: Member) -> Member:
        was = earlier.get(member.player or member.name, member)
        return replace(was, name=member.name, station=member.station, skills=member.skills)

    return Crew(list(map(as_played, setup.members)), played.nobody, list(map(as_played, setup.former)))


def _ship(played: Ship, setup: Ship) -> Ship:
    return replace(
        setup,
        berth=played.berth,
        faults=played.faults,
        quotes=played.quotes,
        routes=played.routes,
        stores=played.stores,
        loads_burned=played.loads_burned,
        is_out_of_range=played.is_out_of_range,
        tow=played.tow,
        towed_to=played.towed_to,
    )


def _vehicle(played: Vehicle, setup: Vehicle, *, on_a_trip: bool) -> Vehicle:
    # A trip cannot change its mode, and losing the vehicle is something that happens in play.
    if played.kind is not setup.kind and (on_a_trip or setup.kind is Mode.FOOT):
        return played
    return replace(
        setup,
        engine_damage=played.engine_damage,
        fuel=played.fuel,
        reserve=played.reserve,
        hit_points=max(0, setup.max_hit_points - played.max_hit_points + played.hit_points),
        hold_tenths=max(setup.hold_tenths, played.hold_tenths - played.free_tenths),
        cargo=played.cargo,
    )
