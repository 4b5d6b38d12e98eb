"""The text that describes a world on cards. Much of it spells out the UWP, Traveller's code for a world."""

from collections.abc import Collection

from rules.campaign.setup.state import Settings
from rules.campaign.stars import Star
from rules.campaign.worlds import derive
from rules.campaign.worlds.state import FUEL_PORTS, MARKET_PORTS, YARD_PORTS, Chart, Site, TravelZone, World
from rules.core import Tables, bold, join_words, km, number_text, volume
from rules.systems.starflight import book
from rules.systems.starflight.terms import Climate, Surface, Temperature

WITHHELD_NOTICE = (
    "Players know only its name and hex until the ship is there. To share the rest now, use `/world set hidden:false`."
)

_AIR = (  # by the UWP's atmosphere digit
    "There is no air, so going outside takes a vacc suit.",
    "There is only a trace of air, so going outside takes a vacc suit.",
    "The air is very thin and tainted, so going outside takes a respirator and filter.",
    "The air is very thin, so going outside takes a respirator.",
    "The air is thin and tainted, so going outside takes a filter mask.",
    "The air is thin, but breathable.",
    "The air is breathable.",
    "The air is tainted, so going outside takes a filter mask.",
    "The air is dense, but breathable.",
    "The air is dense and tainted, so going outside takes a filter mask.",
    "The atmosphere cannot be breathed, so going outside takes an air supply.",
    "The atmosphere is corrosive, so going outside takes a vacc suit.",
    "The atmosphere is so corrosive that even a vacc suit lasts only hours.",
    "The air is so dense that it can be breathed only on high ground.",
    "The air is so thin that it can be breathed only in the lowlands.",
    "The atmosphere is of an unusual kind.",
)
_POPULATIONS = (  # for the population digits 1 to 10
    "A few",
    "Hundreds of",
    "Thousands of",
    "Tens of thousands of",
    "Hundreds of thousands of",
    "Millions of",
    "Tens of millions of",
    "Hundreds of millions of",
    "Billions of",
    "Tens of billions of",
)
_LAWS = ("no", "few", "moderate", "strict", "extreme")  # for the law digits 0, 1-3, 4-6, 7-9, and 10 or more
_ZONE_ADVICE = {TravelZone.AMBER: "take care", TravelZone.RED: "keep away"}
_RICH_PERCENT = 50
_PORTS_BY_SERVICE = {"fuel": FUEL_PORTS, "repairs": YARD_PORTS, "a market": MARKET_PORTS}


def _join_sentences(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def _sentence(*clauses: str) -> str:
    """Join the clauses that are not empty into a sentence, which is empty if they all are."""
    text = ", and ".join(filter(None, clauses))
    return f"{text[0].upper()}{text[1:]}." if text else ""


def _describe_port(chart: Chart) -> str:
    letter = chart.uwp.starport
    if letter == "?":
        port = "It is not known to have a starport."
    elif letter in "XY":
        port = "There is no starport."
    elif services := [service for service, classes in _PORTS_BY_SERVICE.items() if letter in classes]:
        port = f"There is a class {letter} starport, with {join_words(services)}."
    else:
        port = f"There is a class {letter} landing field, with no services."
    bases = f"Bases: {chart.bases}." if chart.bases else ""
    return _join_sentences(port, bases, "Ships can skim fuel from a nearby gas giant." if chart.gas_giants else "")


def port_summary(star: Star) -> str:
    """Return a world's starport class and any amber or red travel zone, briefly enough for a line of a menu."""
    letter = star.uwp.starport
    port = {"X": "no port", "Y": "no port", "?": "port unknown"}.get(letter, f"class {letter} port")
    return port if star.zone is TravelZone.GREEN else f"{port} · {star.zone.label} zone"


def riches(star: Star) -> str:
    """Say what a world is rich in, or return "" if it is not known to be rich in anything."""
    ratings = {"life": star.life, "minerals": star.minerals}
    plentiful = [name for name, rating in ratings.items() if rating >= _RICH_PERCENT]
    return f"rich in {join_words(plentiful)}" if plentiful else ""


def temperature_range(chart: Chart) -> str:
    return " to ".join(dict.fromkeys(end.label for end in chart.survey.temperature))


def _describe_water(chart: Chart) -> str:
    tenths = chart.uwp.digit("hydrographics")  # of the surface that is sea
    if tenths is None or chart.survey.surface is Surface.GAS:
        return ""
    if not tenths:
        return "there are no seas"
    if chart.survey.surface is Surface.FROZEN:
        cover = "ice covers"
    elif (chart.uwp.digit("atmosphere") or 0) >= 10:  # exotic or corrosive air, so the liquid may not be water
        cover = "seas cover"
    else:
        cover = "water covers"
    return f"{cover} {min(tenths, 10) * 10}% of the world"


def _describe_temperature(chart: Chart) -> str:
    coldest, hottest = ("an inferno" if end is Temperature.INFERNO else end.words for end in chart.survey.temperature)
    if coldest == hottest:
        return f"the climate is {coldest} everywhere"
    return f"the climate runs from {coldest} at the poles to {hottest} at the equator"


def _describe_surface(chart: Chart) -> str:
    """Say what the surface is made of, in words that agree with how much of it is sea."""
    surface = chart.survey.surface
    tenths = chart.uwp.digit("hydrographics")
    is_all_sea = (tenths or 0) >= 10
    if surface is Surface.LIQUID and is_all_sea:
        return "the surface is all liquid"
    if surface is Surface.LIQUID:
        return f"the surface is {'mostly' if tenths is None or tenths > 5 else 'partly'} liquid"
    return f"the {'seabed' if surface is Surface.ROCK and is_all_sea else 'surface'} is {surface.words}"


def _describe_environment(chart: Chart) -> str:
    survey = chart.survey
    atmosphere = chart.uwp.digit("atmosphere")
    clauses = {
        "surface": _describe_surface(chart),
        "gravity": f"gravity is {number_text(survey.gravity)} G",
        "temperature": _describe_temperature(chart),
        "weather": "there is no weather"
        if survey.weather is Climate.NONE
        else f"the weather is {survey.weather.words}",
    }
    known = {name: "" if chart.is_assumed(name) else clause for name, clause in clauses.items()}
    return _join_sentences(
        "Its atmosphere is unknown." if atmosphere is None else _AIR[min(atmosphere, len(_AIR) - 1)],
        _sentence(known["gravity"]),
        _sentence(known["surface"], _describe_water(chart)),
        _sentence(known["temperature"], known["weather"]),
    )


def _describe_people(chart: Chart) -> str:
    population, law_level, tech_level = map(chart.uwp.digit, ("population", "law level", "tech level"))
    advice = _ZONE_ADVICE.get(chart.zone)
    zone = f"{bold(f'{chart.zone.label} zone')}: travellers are warned to {advice}." if advice else ""
    if not population:
        return _join_sentences("" if population is None else "Nobody lives here.", zone)
    laws = "" if law_level is None else f", under {_LAWS[min((law_level + 2) // 3, 4)]} laws"
    tech = "" if tech_level is None else f", at tech level {tech_level}"
    return _join_sentences(f"{_POPULATIONS[min(population, 10) - 1]} people live here{laws}{tech}.", zone)


def _describe_resources(chart: Chart) -> str:
    survey = chart.survey
    life = "unknown" if chart.is_assumed("bio") else f"{survey.bio}%"
    minerals = f"{survey.minerals}% (mostly {join_words(survey.lithosphere)})" if survey.minerals else "0%"
    minerals = "unknown" if chart.is_assumed("minerals") else minerals
    return f"Chance of a find in an hour's travel: life {life}, minerals {minerals}."


def chart_lines(chart: Chart) -> list[str]:
    """Return a world's port, environment, people and resources. The GM's description is shown separately."""
    if chart.is_blank:
        return ["Nothing more is known of it until the ship gets there."]
    lines = _describe_port(chart), _describe_environment(chart), _describe_people(chart), _describe_resources(chart)
    return [line for line in lines if line]


def uwp_line(chart: Chart, *, with_origins: bool = False) -> str:
    """Return a line of small print with the UWP and hex. `with_origins` adds which figures were derived."""
    parts = []
    if not chart.is_blank:
        parts.append(f"UWP {chart.uwp}")
    if chart.hex:
        parts.append(f"hex {chart.hex}")
    derived = [name.replace("uwp", "UWP") for name in chart.derived if not chart.is_assumed(name)]
    if with_origins and derived:
        parts.append(f"derived by the bot: {', '.join(derived)}")
    return " · ".join(parts)


def describe_ring(site: Site) -> str:
    """Return a sentence about a site's ring, with a space before it, or an empty string if the site has none."""
    if site.ring is None:
        return ""
    speed = site.ring.top_speed
    limit = f", and no vehicle can go over {number_text(speed)} km/h there" if speed else ""
    return f" No ship can land within {km(site.ring.km)} of it{limit}."


def _site_line(site: Site, *, with_ring: bool) -> str:
    line = f"{bold(site.name)} at {site.at}{', a large city' if site.city else ''}"
    if site.ring and with_ring:
        speed = f", top speed {number_text(site.ring.top_speed)} km/h" if site.ring.top_speed else ""
        line += f" (no landing within {km(site.ring.km)}{speed})"
    return line


def site_lines(chart: Chart, ringed: Collection[Site]) -> list[str]:
    """Return a line for each known place. `ringed` are the sites whose rings still apply."""
    sites = {name: Site(name, at) for name, at in chart.places.items()} | {site.name: site for site in chart.sites}
    return [_site_line(site, with_ring=site in ringed) for site in sites.values()]


def lifeform_lines(world: World, tables: Tables, settings: Settings) -> list[str]:
    lines = [bold(f"Lifeforms of {world.chart.name}")]
    for number, species in enumerate(derive.list_species(world.dossier, tables), 1):
        lines.append(f"{number}. {species.species}: {volume(species.tenths)}, {describe_species(species, settings)}")
    return lines


def dossier_lines(world: World, tables: Tables, settings: Settings) -> list[str]:
    """Return a world's secrecy, ice region, hidden sites and species, for a GM. The GM's notes are left out."""
    dossier = world.dossier
    ice = world.chart.ice
    lines = ["Hidden from players." if dossier.hidden else "", f"Trips here cross snow and ice: {ice}." if ice else ""]
    if dossier.withheld and not dossier.hidden:
        lines.append(WITHHELD_NOTICE)
    lines += [f"Hidden site: {_site_line(site, with_ring=True)}" for site in dossier.sites]
    if world.chart.survey.bio:
        lines += lifeform_lines(world, tables, settings)
    return [line for line in lines if line]


def describe_species(species: book.Species, settings: Settings, *, each: bool = True) -> str:
    """Return whether a species is dangerous, and what it is worth. `each` adds the word "each" to the price."""
    value = "of no known value" if species.value is None else f"worth {settings.money(species.value)}"
    value += " each" if each and species.value is not None else ""
    return f"{'dangerous' if species.dangerous else 'harmless'} and {value}"
