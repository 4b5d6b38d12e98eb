"""The hour's Stealth check, encounter and minerals."""

from rules.campaign.cargo import manifest
from rules.campaign.crew.state import Skill
from rules.campaign.encounters import biology, finds, meetings
from rules.campaign.play import Play
from rules.campaign.worlds import derive
from rules.core.figures import HOUR, volume
from rules.core.refusal import Refusal
from rules.core.text import strong
from rules.systems.starflight import book
from rules.systems.starflight import finds as rolls
from rules.systems.starflight.checks import blind_check
from rules.systems.starflight.terms import FindKind, Mode
from rules.systems.starflight.trip import Trip
from rules.systems.starflight.vehicle import Lot


def can_meet_anything(play: Play, trip: Trip) -> bool:
    return trip.mode is not Mode.AIR and play.world.survey.bio > 0


def force(play: Play) -> None:
    play.require_gm()
    trip = play.public.trip
    if trip is None or not trip.botched:
        raise Refusal(
            "An encounter is owed only on a trip whose piloting check failed. To stage one anyway, queue a low "
            "roll with `/gm dice roll:hourly`."
        )
    if not can_meet_anything(play, trip):
        raise Refusal("Nothing can be met in the air or on a lifeless world.")
    if play.secret.encounter_owed or play.secret.encounter_forced:
        raise Refusal("This trip already has its one forced encounter.")
    play.secret.encounter_owed = True
    play.whisper("Armed. The next encounter that Stealth would avoid happens anyway, and players cannot tell.")


def explore(play: Play, trip: Trip, hourly: int, stealth: bool) -> None:
    """Roll all of the hour's finds, and only then put them to the crew."""
    if trip.mode is Mode.AIR:
        return
    found = []
    if can_meet_anything(play, trip) and _is_encounter(play, trip, hourly, stealth):
        trip.met_something = True
        found.append(_encounter(play))
    if hourly < play.world.survey.minerals:
        found.append(_deposit(play, trip))
    for lot in found:
        if lot:
            trip.hour_finds.append(lot.kind)
            finds.offer(play, lot)


def _is_encounter(play: Play, trip: Trip, hourly: int, stealth: bool) -> bool:
    bio = play.world.survey.bio
    indicated = hourly < bio
    avoided = (
        stealth and blind_check(play, book.STEALTH, "Stealth", play.crew.modifier(Skill.STEALTH), hourly + bio).passed
    )
    if indicated and not avoided:
        return True
    last_chance = trip.minutes_left <= HOUR and not trip.met_something
    if play.secret.encounter_owed and (indicated or last_chance):
        play.secret.encounter_owed, play.secret.encounter_forced = False, True
        play.whisper("This is the encounter that the failed piloting check owed.")
        return True
    if indicated:
        play.whisper("Stealth avoided an encounter.")
    return False


def _encounter(play: Play) -> Lot | None:
    species = rolls.roll_species(play, derive.lifeforms(play.secret.dossier, play.tables))
    if species:
        herd = rolls.roll_herd(play, species)
        known = play.public.lore.get(species.species)
        play.secret.sighted, play.party.sighting = species, None if known else species.species
        about = f"{volume(herd.unit_tenths)} each{f', {biology.lore(known)}' if known else ''}"
        play.report(f"The party meets {strong(herd)} ({about}).")
        return herd
    if not rolls.is_ruin(play):
        meetings.meet(play)
        return None
    curio = rolls.search_ruin(play, play.crew.modifier(Skill.ARCHAEOLOGY))
    if curio:
        about = f"{volume(curio.tenths)}, {manifest.worth(play.public, play.tables, [curio])}"
        play.report(f"The party comes upon a ruin, and in it a curio: {strong(curio)} ({about}).")
    else:
        play.report("The party comes upon a ruin, but finds nothing in it.")
    return curio


def _deposit(play: Play, trip: Trip) -> Lot | None:
    if why := rolls.obstacle(play.public.ride, FindKind.MINERALS):
        play.narrate(f"There are minerals here that cannot be mined: {why}.")
        return None
    lot = rolls.roll_deposit(play, play.world.survey.lithosphere, trip.mode, play.crew.modifier(Skill.GEOLOGY))
    if not lot.units:
        play.narrate(f"There is a trace of {lot.name}, too thin to mine.")
        return None
    each = manifest.unit_value(play.public, play.tables, lot)
    play.report(f"Sensors find {strong(lot)}{'' if each is None else f' ({each:,} MU a m³)'}.")
    return lot
