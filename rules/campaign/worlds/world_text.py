"""A world in words."""

from rules.campaign.setup.state import Settings
from rules.campaign.worlds import derive
from rules.campaign.worlds.state import FUEL_PORTS, MARKET_PORTS, YARD_PORTS, Chart, TravelZone, World
from rules.core import Tables, figure, listing, strong, volume
from rules.systems.starflight import book
from rules.systems.starflight.terms import Climate, Surface

WITHHELD = "Players know only its name and hex, until the ship is there. `/world set hidden:false` now shares the rest."

_GEAR = {
    (0, 1, 11, 12): "a vacc suit",
    (2,): "a respirator and filter",
    (3,): "a respirator",
    (4, 7, 9): "a filter",
    (10,): "an air supply",
}
_PEOPLE = (
    "A few",
    *(
        f"{number} of"
        for number in (
            "Hundreds",
            "Thousands",
            "Tens of thousands",
            "Hundreds of thousands",
            "Millions",
            "Tens of millions",
            "Hundreds of millions",
            "Billions",
            "Tens of billions",
        )
    ),
)
_LAWS = ("no", "low", "medium", "high", "extreme")


def _port(chart: Chart) -> str:
    letter = chart.uwp.starport
    sells = [
        what
        for what, classes in (("fuel", FUEL_PORTS), ("repairs", YARD_PORTS), ("a market", MARKET_PORTS))
        if letter in classes
    ]
    port = {"X": "No starport", "Y": "No starport", "?": "Starport unknown"}.get(letter)
    port = port or (f"Class {letter} starport, with {listing(sells)}" if sells else f"A class {letter} landing field")
    bases = f". Bases: {chart.bases}" if chart.bases else ""
    return f"{port}{bases}{'. A gas giant to skim' if chart.gas_giants else ''}."


def temperatures(chart: Chart) -> str:
    """A world's range of temperature."""
    return " to ".join(dict.fromkeys(end.label for end in chart.survey.temperature))


def _nature(chart: Chart) -> str:
    air = chart.uwp.digit("atmosphere")
    water = chart.uwp.digit("hydrographics")
    survey = chart.survey
    gear = next((words for digits, words in _GEAR.items() if air in digits), "")
    name = {"no": "No air", "unknown": "Air unknown"}.get(chart.uwp.air[0]) or f"{chart.uwp.air[0].capitalize()} air"
    sea = "ice" if survey.surface is Surface.FROZEN else "sea" if air and air >= 10 else "water"
    facts = {
        "surface": f"{survey.surface.label} surface",
        "gravity": f"{figure(survey.gravity)} G",
        "water": ""
        if water is None or survey.surface is Surface.GAS
        else f"{min(water, 10) * 10}% {sea}"
        if water
        else f"no {sea}",
        "temperature": temperatures(chart),
        "weather": "no weather" if survey.weather is Climate.NONE else f"{survey.weather.words} weather",
    }
    known = ", ".join(text for name, text in facts.items() if text and not derive.is_guess(chart, name))
    return f"{name}{f': wear {gear}' if gear else ''}.{f' {known}.' if known else ''}"


def _people(chart: Chart) -> str:
    people, law, level = map(chart.uwp.digit, ("population", "law level", "tech level"))
    zone = "" if chart.zone is TravelZone.GREEN else strong(f"{chart.zone.label} zone.")
    if not people:
        return " ".join(filter(None, ("" if people is None else "Nobody lives here.", zone)))
    laws = "" if law is None else f", {_LAWS[min((law + 2) // 3, 4)]} law"
    tech = "" if level is None else f", tech level {level}"
    return f"{_PEOPLE[min(people, 10) - 1]} people{laws}{tech}. {zone}".strip()


def _riches(chart: Chart) -> str:
    survey = chart.survey
    life = "unknown" if derive.is_guess(chart, "bio") else f"{survey.bio}%"
    minerals = "unknown" if derive.is_guess(chart, "minerals") else f"{survey.minerals}%: {listing(survey.lithosphere)}"
    return f"Life {life}. Minerals {minerals}."


def chart_lines(chart: Chart) -> list[str]:
    """What a traveller needs to know of a world, which anyone may see."""
    if chart.is_blank:
        return ["Nothing more is known of it until the ship gets there."]
    return list(filter(None, (chart.description, _port(chart), _nature(chart), _people(chart), _riches(chart))))


def code(chart: Chart, *, with_origins: bool = False) -> str:
    """The UWP and hex for small print, and if asked which figures were derived rather than given."""
    derived = [
        name.replace("uwp", "UWP") for name in chart.derived if with_origins and not derive.is_guess(chart, name)
    ]
    return " · ".join(
        filter(
            None,
            (
                "" if chart.is_blank else f"UWP {chart.uwp}",
                f"hex {chart.hex}" if chart.hex else "",
                f"derived: {', '.join(derived)}" if derived else "",
            ),
        )
    )


def site_lines(chart: Chart) -> list[str]:
    """A line for each known site."""
    cities = {site.name for site in chart.sites if site.city}
    return [f"{strong(name)} at {at}{', a large city' if name in cities else ''}" for name, at in chart.places.items()]


def lifeform_lines(world: World, tables: Tables, settings: Settings) -> list[str]:
    """The world's secret list of species."""
    listed = derive.lifeforms(world.dossier, tables)
    lines = [f"{n}. {each.species}: {volume(each.tenths)}, {lore(each, settings)}" for n, each in enumerate(listed, 1)]
    return [strong(f"Lifeforms of {world.chart.name}"), *lines]


def dossier_lines(world: World, tables: Tables, settings: Settings) -> list[str]:
    """What only a GM may see."""
    dossier = world.dossier
    ice = world.chart.ice
    lines = ["Hidden from players." if dossier.hidden else "", dossier.notes, f"Ice: {ice}" if ice else ""]
    if dossier.withheld and not dossier.hidden:
        lines.append(WITHHELD)
    lines += [f"Hidden site: {strong(site.name)} at {site.at}" for site in dossier.sites]
    if world.chart.survey.bio:
        lines += lifeform_lines(world, tables, settings)
    return [line for line in lines if line]


def lore(species: book.Species, settings: Settings, *, each: bool = True) -> str:
    """What Biology tells of a species."""
    value = "of no known value" if species.value is None else f"worth {settings.money(species.value)}"
    value += " each" if each and species.value is not None else ""
    return f"{'dangerous' if species.dangerous else 'harmless'}, and {value}"
