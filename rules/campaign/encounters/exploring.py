"""What one hour of a trip turns up.

Each hour has one percentile roll. A roll under the world's bio rating (how much life it has) brings an encounter,
unless a Stealth check avoids it. The same roll, if under the world's mineral rating, also brings a deposit.
"""

from rules.campaign import Play
from rules.campaign.adventures.state import OfferKind
from rules.campaign.cargo import manifest
from rules.campaign.crew.duty import skill_score
from rules.campaign.encounters import biology, discoveries, finds, meetings, quick_fights
from rules.campaign.transit.state import Hour
from rules.campaign.worlds import derive
from rules.core import HOUR, Refusal, bold, d, volume
from rules.systems.starflight import book
from rules.systems.starflight import finds as rolls
from rules.systems.starflight.checks import blind_check
from rules.systems.starflight.skills import ARCHAEOLOGY, GEOLOGY, STEALTH
from rules.systems.starflight.terms import FindKind, Mode
from rules.systems.starflight.trip import Trip
from rules.systems.starflight.vehicle import Lot


def can_meet_anything(play: Play, trip: Trip) -> bool:
    """Return whether a trip can have encounters, which it cannot in the air or on a lifeless world."""
    return trip.mode is not Mode.AIR and play.world.survey.bio > 0


def force_encounter(play: Play) -> None:
    """Let the GM force one later encounter, which the rules allow on a trip whose piloting check failed (`botched`)."""
    trip = play.party.trip
    if trip is None or not trip.botched:
        raise Refusal(
            "You can force an encounter only on a trip whose piloting check failed. To stage one anyway, queue a "
            "low roll with `/gm dice roll:hourly`."
        )
    if not can_meet_anything(play, trip):
        raise Refusal("There are no encounters in the air, or on a lifeless world.")
    if play.secret.encounter_owed or play.secret.encounter_forced:
        raise Refusal("This trip already has its one forced encounter.")
    play.secret.encounter_owed = True
    play.whisper("The next encounter that the party would avoid will happen anyway. Players will not be told why.")


def find_encounter(play: Play, hour: Hour) -> None:
    if can_meet_anything(play, hour.trip) and _check_for_encounter(play, hour):
        hour.trip.met_something = True
        if lot := _roll_encounter(play, hour):
            hour.found.append(lot)


def find_minerals(play: Play, hour: Hour) -> None:
    has_minerals = hour.trip.mode is not Mode.AIR and hour.roll.total < play.world.survey.minerals
    if has_minerals and (lot := _roll_deposit(play, hour)):
        hour.found.append(lot)


def present_finds(play: Play, hour: Hour) -> None:
    """Ask the crew about the hour's finds, once all of them have been rolled."""
    for lot in hour.found:
        hour.trip.hour_finds.append(lot.kind)
        finds.present(play, lot, is_minor=lot in hour.passed_by)


def enter_ruin(play: Play, hour: Hour) -> None:
    """Play an adventure for the hour's ruin, if there is one, and record the ruin halfway along the hour's path."""
    if hour.has_ruin:
        trip = hour.trip
        at = trip.route.point_at((trip.done_before_hour + trip.done_after_hour) / 2)
        finder = skill_score(play, ARCHAEOLOGY).owner
        title = play.play_offer(OfferKind.RUIN)
        discoveries.record_ruin(play, title, finder, at.rounded)


def meet_local_creatures(play: Play, count: int | None) -> None:
    """Have the party find some of one of the world's own species, as a scene asks."""
    listed = derive.list_species(play.secret.dossier, play.tables)
    throw = play.roll(book.LIFEFORM, d(len(listed)))
    species = listed[throw.total - 1]
    play.working(throw, "Lifeform", f" → {species.species}")
    herd = Lot(FindKind.LIFEFORMS, species.species, count, species.tenths) if count else rolls.roll_herd(play, species)
    play.report(biology.record_sighting(play, species, herd, ("is within reach", "are within reach")))
    finds.present(play, herd)


def find_deposit(play: Play, tenths: int) -> None:
    """Have the party find so much of one of the world's own minerals, as a scene asks."""
    lot = Lot(FindKind.MINERALS, rolls.roll_common_mineral(play, play.world.survey.lithosphere), tenths)
    play.report(f"Sensors find {bold(lot)}, {manifest.describe_worth(play, [lot])}.")
    finds.present(play, lot)


def _check_for_encounter(play: Play, hour: Hour) -> bool:
    """Return whether an encounter happens. A forced encounter overrides Stealth, or else comes in the last hour."""
    bio = play.world.survey.bio
    is_under_bio = hour.roll.total < bio
    dc = hour.roll.total + bio
    avoided = hour.stealth and blind_check(play, book.STEALTH, "Stealth", skill_score(play, STEALTH), dc).passed
    if is_under_bio and not avoided:
        return True
    last_chance = hour.trip.minutes_left <= HOUR and not hour.trip.met_something
    if play.secret.encounter_owed and (is_under_bio or last_chance):
        play.secret.encounter_owed = False
        play.secret.encounter_forced = True
        play.whisper("This encounter is forced, because the piloting check failed.")
        return True
    if is_under_bio:
        play.whisper(f"The party's {play.word('Stealth')} check avoided an encounter in hour {hour.trip.hour}.")
    return False


def _announce(play: Play, hour: Hour, lot: Lot, message: str) -> None:
    """Describe a find to the players. If it will be left without asking, use `narrate`, which recaps leave out."""
    if finds.will_be_left(play, lot):
        hour.passed_by.append(lot)
        play.narrate(message)
    else:
        play.report(message)


def _roll_encounter(play: Play, hour: Hour) -> Lot | None:
    """Roll creatures, a ruin or a meeting with people, and return anything that could be taken."""
    species = rolls.roll_species(play, derive.list_species(play.secret.dossier, play.tables))
    if species:
        herd = rolls.roll_herd(play, species)
        _announce(play, hour, herd, biology.record_sighting(play, species, herd))
        if species.dangerous:
            quick_fights.roll_attack_on_walkers(play, herd)
        return herd
    if not rolls.is_ruin(play):
        meetings.open_meeting(play)
        return None
    hour.has_ruin = True
    curio = rolls.search_ruin(play, skill_score(play, ARCHAEOLOGY))
    if curio:
        details = f"{volume(curio.tenths)}, {manifest.describe_worth(play, [curio])}"
        play.report(f"The party comes upon a ruin, and finds an artifact in it: {bold(curio)} ({details}).")
    else:
        play.report("The party comes upon a ruin, but finds no artifact in it.")
    return curio


def _roll_deposit(play: Play, hour: Hour) -> Lot | None:
    if reason := rolls.obstacle(play.party.ride, FindKind.MINERALS):
        play.narrate(f"There are minerals here, but they cannot be mined, because {reason}.")
        return None
    lot = rolls.roll_deposit(play, play.world.survey.lithosphere, hour.trip.mode, skill_score(play, GEOLOGY).total)
    if not lot.units:
        play.narrate(f"There is a trace of {lot.name}, too thin to mine.")
        return None
    _announce(play, hour, lot, f"Sensors find {bold(lot)}, {manifest.describe_worth(play, [lot])}.")
    return lot
