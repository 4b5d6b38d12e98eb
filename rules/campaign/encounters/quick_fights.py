"""Fights with dangerous creatures that are settled by one check, when the `fights` setting is `quick`."""

from rules.campaign import Play, PublicState, book
from rules.campaign.book import Figure
from rules.campaign.crew import health
from rules.campaign.crew.duty import skill_score, who_rolls
from rules.campaign.party import vehicles
from rules.campaign.setup.state import Fights
from rules.core import Tables, bold
from rules.systems.starflight import book as starflight
from rules.systems.starflight import checks
from rules.systems.starflight.skills import STEALTH, VEHICLE_PILOTING
from rules.systems.starflight.terms import FindKind
from rules.systems.starflight.vehicle import Lot


def _dc(tables: Tables, herd: Lot) -> int:
    """Return the difficulty class (DC), which is the total that a check against this herd has to reach."""
    return book.house_figure(tables, Figure.FIGHT_DC) + book.house_figure(tables, Figure.FIGHT_DC_EACH) * herd.units


def win_chance(public: PublicState, tables: Tables, herd: Lot) -> float | None:
    """Return the chance of winning a quick fight with a herd, or None if the crew has no reason to expect a fight."""
    lore = public.lore.get(herd.name)
    if not (public.settings.fights is Fights.QUICK and herd.kind is FindKind.LIFEFORMS and lore and lore.dangerous):
        return None
    score = book.score(who_rolls(public, VEHICLE_PILOTING), tables, VEHICLE_PILOTING)
    return checks.chance(score.total, _dc(tables, herd), criticals=True)


def fight(play: Play, herd: Lot) -> int:
    """Fight a herd from the vehicle, and return how many creatures are stunned: all on a win, or else half."""
    score = skill_score(play, VEHICLE_PILOTING)
    result = checks.check(play, book.FIGHT, VEHICLE_PILOTING.label, score, _dc(play.tables, herd), criticals=True)
    if result.succeeded:
        play.report(f"The {play.vehicle.name} wins a fight with the {herd.noun}, and takes no damage.")
        return herd.units
    throw = play.roll(book.FIGHT_DAMAGE)
    per_creature = play.house_figure(Figure.FIGHT_DAMAGE_EACH)
    damage = throw.total * per_creature * herd.units
    play.working(throw, "Damage", f" × {per_creature} × {herd.units} = {damage}")
    vehicles.apply_damage(play, damage)
    stunned = herd.units // 2
    fled = herd.part(herd.units - stunned)
    escape = f"{fled} {'flee' if fled.units > 1 else 'flees'}"
    harm = f"the {play.vehicle.name} takes {bold(f'{damage:,} damage')}"
    play.announce(f"A fight with the {herd.noun} goes badly: {harm}, and {escape}.")
    if result.fumbled:
        health.wound_someone(play)
    return stunned


def flee(play: Play, herd: Lot) -> None:
    """Make a Stealth check for walkers to escape a herd. On a failure, one walker is wounded."""
    if checks.check(play, starflight.STEALTH, "Stealth", skill_score(play, STEALTH), _dc(play.tables, herd)).passed:
        play.report("The party gets away unhurt.")
    else:
        play.report("The party is too slow to get away.")
        health.wound_someone(play)


def roll_attack_on_walkers(play: Play, herd: Lot) -> None:
    """Roll whether a dangerous herd attacks a party that is on foot, and if so have the party flee."""
    if play.settings.fights is Fights.QUICK and play.party.ride is None:
        throw = play.roll(book.TEMPER)
        attacks = throw.total <= play.house_figure(Figure.ATTACKS_ON)
        play.working(throw, "Temper", " → they attack" if attacks else " → they keep their distance")
        if attacks:
            announce_attack(play, herd)
            flee(play, herd)


def announce_attack(play: Play, herd: Lot) -> None:
    play.report(bold(f"The {herd.noun} {'attack' if herd.units > 1 else 'attacks'}."))
