"""Applies a scene's effects to the game. Nothing here can refuse: a place or a thing that has gone is skipped."""

from dataclasses import replace

from rules.campaign import Play
from rules.campaign.cargo import manifest, purse
from rules.campaign.choice import with_full_stop
from rules.campaign.crew import health
from rules.campaign.crew.duty import party_members
from rules.campaign.crew.state import EVERYONE, Member
from rules.campaign.encounters import biology, discoveries, exploring, fights, finds
from rules.campaign.going.state import Destination
from rules.campaign.memory import recording
from rules.campaign.party import time_passing, vehicles
from rules.campaign.scenes import jobs, scene_text
from rules.campaign.scenes.definition import LOCAL, JobStep, Scene, Then, Trigger
from rules.campaign.worlds import derive, discovery
from rules.campaign.worlds.locations import is_with_ship
from rules.campaign.worlds.site_scenes import trigger_site_name
from rules.campaign.worlds.world_text import describe_ring
from rules.core import bold, duration, join_words, match_name, volume
from rules.systems.starflight.book import SPECIES, Species
from rules.systems.starflight.finds import roll_herd
from rules.systems.starflight.terms import FindKind
from rules.systems.starflight.vehicle import Lot, stow


def _ledger_reason(play: Play, scene: Scene) -> str:
    """Say what a scene's payment was for, by its job or else its opening words. A scene's own name is a secret."""
    kind = "Income" if scene.effects.pay > 0 else "Expenses"
    if (job := play.public.job_of(scene.adventure)) and jobs.is_for_job(play, scene):
        return f"{kind} during the job {job.terms.title}"
    opening = scene_text.opening_words(scene_text.fill_here(scene.text, play.world.name))
    return f"{kind} from the scene “{opening}”" if opening else f"{kind} from a scene at {play.world.name}"


def _pay(play: Play, scene: Scene) -> None:
    is_income = scene.effects.pay > 0
    amount = purse.transact_clamped(play, scene.effects.pay, _ledger_reason(play, scene))
    play.report(f"The crew {'receives' if is_income else 'pays'} {bold(play.settings.money(abs(amount)))}.")
    if jobs.is_for_job(play, scene):
        jobs.add_to_record(play, scene.adventure, amount)


def _docked_from_fee(play: Play, scene: Scene) -> int:
    """Return what a scene that finishes a job takes off the fee. A charge that the fee cannot cover is paid apart."""
    job = play.public.job_of(scene.adventure) if scene.effects.job is JobStep.DONE else None
    charge = -scene.effects.pay
    return charge if job and 0 < charge <= job.terms.reward else 0


def _hold_for(play: Play, lot: Lot) -> list[Lot]:
    """Return where to stow goods. Goods that fit nowhere go in the packs anyway, since a plot may need them."""
    if lot.tenths > manifest.POCKET_TENTHS:
        if play.party.ride and lot.tenths <= play.vehicle.free_tenths:  # Volumes are in tenths of a m³.
            return play.vehicle.cargo
        if is_with_ship(play.public):
            return play.ship.stores
    return play.party.packs


def _give(play: Play, lots: tuple[Lot, ...]) -> None:
    for lot in lots:
        stow(_hold_for(play, lot), lot)
    play.report(f"The crew now has: {join_words(map(bold, lots))}.")


def _take(play: Play, names: tuple[str, ...]) -> None:
    """Remove goods from wherever the crew keeps them: one unit of a named item, or a whole lot of ordinary cargo."""
    holds = [*manifest.holds_in_reach(play.public), *manifest.all_holds(play.public)]
    taken = []
    for name in names:
        held = [(lots, lot) for lots in holds for lot in lots if match_name(name, [lot.name])]
        for hold, lot in held[:1]:
            taken.append(lot.part(1 if lot.named else lot.units))
            manifest.take_out([(hold, taken[-1])])
    if taken:
        play.report(f"The crew no longer has: {join_words(taken)}.")


def reveal(play: Play, place: Destination) -> Destination | None:
    """Reveal a place to players, and return it under its current name. Return None if the place has been removed."""
    world = play.find_world(None) if place.world_id == play.world.id else play.world_or_none(place.world_id)
    if world is None:
        return None
    chart = world.chart
    hidden_site = next((site for site in world.dossier.sites if match_name(place.site or "", [site.name])), None)
    known_site_name = match_name(place.site or "", chart.places)
    if place.site and not (hidden_site or known_site_name):
        return None
    if world.dossier.hidden:
        discovery.reveal_world(play, world)
        play.report(f"{bold(chart.name)} is now on the charts{f', at {chart.hex}' if chart.hex else ''}.")
    if hidden_site:
        discovery.reveal_site(play, world, hidden_site)
        elsewhere = "" if play.public.is_at(chart) else f" on {chart.name}"
        play.report(
            f"{bold(hidden_site.name)} is on the map, at {hidden_site.at}{elsewhere}.{describe_ring(hidden_site)}"
        )
    return Destination(chart.id, chart.name, hidden_site.name if hidden_site else known_site_name)


def _deal_wounds(play: Play, count: int, bearer: Member | None) -> None:
    """Give wounds to the member whose failed check led to them, or else to members picked at random."""
    for _ in range(count):
        if bearer:
            health.wound(play, bearer)
        else:
            health.wound_someone(play)


def _wound_by_name(play: Play, names: tuple[str, ...]) -> None:
    for name in names:
        if member := play.crew.named(name):
            health.wound(play, member)
        elif name == EVERYONE:
            for member in party_members(play.public):
                health.wound(play, member)
        else:
            play.whisper(f"The scene would wound {name}, but nobody in the crew has that name now.")


def _apply_harm(play: Play, scene: Scene) -> None:
    effects = scene.effects
    if effects.damage:
        vehicles.apply_damage(play, effects.damage)
        if play.party.ride:
            play.report(f"The {play.vehicle.name} takes {bold(f'{effects.damage:,} damage')}.")
    if play.party.ride and (lost := min(effects.fuel, play.vehicle.fuel)):
        play.vehicle.burn(lost)
        play.report(f"The {play.vehicle.name} loses {bold(f'{lost}% of a tank')} of fuel.")
    if isinstance(effects.wounds, int):
        _deal_wounds(play, effects.wounds, play.wound_bearers.get(scene.key))
    else:
        _wound_by_name(play, effects.wounds)


def _set_goal_and_destination(play: Play, scene: Scene) -> None:
    effects = scene.effects
    if effects.goal and (job := play.public.job_of(scene.adventure)):
        jobs.replace_job(play, job, replace(job, goal=effects.goal))
        play.report(f"{bold('Goal')}: {with_full_stop(effects.goal)}")
    if effects.to and (to := reveal(play, effects.to)):
        jobs.set_destination(play, scene.adventure, to)


def _reveal_trigger_site(play: Play, trigger: Trigger) -> None:
    if play.public.world and play.world.id == trigger.world_id:
        world = play.find_world(None)
        name = trigger_site_name(trigger, world)
        for site in [site for site in world.dossier.sites if match_name(name, [site.name])]:
            discovery.reveal_site(play, world, site)
            play.report(f"{bold(site.name)} is on the map, at {site.at}.{describe_ring(site)}")


def _meet_creatures(play: Play, as_written: Species, count: int | None) -> None:
    species = derive.find_species(as_written.species, play.secret.dossier, play.tables[SPECIES], as_written)
    herd = Lot(FindKind.LIFEFORMS, species.species, count, species.tenths) if count else roll_herd(play, species)
    play.report(biology.record_sighting(play, species, herd))
    if species.dangerous:
        fights.attack(play, herd)
    else:
        finds.present(play, herd)


def _present_loot(play: Play, scene: Scene, loot: Lot) -> None:
    """Ask the crew about some loot, unless an answer of theirs has just led to it and it fits."""
    worth = f", {manifest.describe_worth(play, [loot])}" if loot.value else ""
    description = f"{bold(loot)} ({volume(loot.tenths)}{worth})"
    if play.has_answered_scene and not scene.trigger and finds.fits(play.public, loot):
        time_passing.delay(play, finds.load(play, loot))
        play.report(f"The party takes: {description}.")
    else:
        play.report(f"Here for the taking: {description}.")
        finds.present(play, loot)


def _turn_up_finds(play: Play, scene: Scene) -> None:
    """Apply a scene's discovery, creatures, deposit and loot. A world's own riches need the party on the ground."""
    name = scene.effects.discovery
    if name and play.public.world and not discoveries.is_recorded(play, name):
        finder = play.name if play.crew.played_by(play.actor.id) else ""
        discoveries.record(play, name, finder, play.world.id, with_full_stop(bold(name)))
    if not play.party.at and (scene.creatures == LOCAL or scene.effects.deposit):
        play.whisper("The party is in space, so the scene's local creatures or deposit are left out.")
    if isinstance(scene.creatures, Species):
        _meet_creatures(play, scene.creatures, scene.count)
    elif scene.creatures and play.party.at:
        exploring.meet_local_creatures(play, scene.count)
    if play.party.at and (tenths := round(scene.effects.deposit * 10)):
        exploring.find_deposit(play, tenths)
    if scene.loot:
        _present_loot(play, scene, replace(scene.loot))  # a copy, since scenes are cached and a lot can be changed


def apply(play: Play, scene: Scene) -> None:
    """Apply a scene's effects. A job opens first, and ends before `give`, so that the crew keeps a parting gift."""
    effects = scene.effects
    _reveal_trigger_site(play, scene.trigger)
    if effects.terms:
        jobs.start(play, scene.adventure, effects.terms)
    _take(play, effects.take)
    docked = _docked_from_fee(play, scene)
    if effects.pay and not docked:
        _pay(play, scene)
    if effects.job and scene.ends_job:
        jobs.end(play, scene.adventure, effects.job, docked=docked, scene=scene)
    if effects.give:
        _give(play, effects.give)
    for place in effects.reveal:
        reveal(play, place)
    _apply_harm(play, scene)
    if effects.minutes:
        play.report(f"That takes {duration(effects.minutes)}.")
        time_passing.advance(play, effects.minutes)
    _set_goal_and_destination(play, scene)
    if effects.forget:
        recording.forget(play, effects.forget)
    if effects.remember:
        recording.remember(play, effects.remember)
    _turn_up_finds(play, scene)
    if scene.then is not Then.GO_ON and play.party.trip:
        play.party.trip.halting = True
