"""A world in words."""

from rules.campaign.encounters.biology import lore
from rules.campaign.worlds import derive
from rules.campaign.worlds.state import Chart, World
from rules.core.figures import figure, volume
from rules.core.tables import Tables
from rules.core.text import strong


def chart_lines(chart: Chart) -> list[str]:
    """The UWP and orbital survey, which anyone may see."""

    def mark(name: str, text: str) -> str:
        if derive.is_guess(chart, name):
            return f"{name} unknown"
        return f"{text}†" if name in chart.derived else text

    survey = chart.survey
    temperature = " to ".join(dict.fromkeys(end.label for end in survey.temperature))
    lines = [
        [
            f"UWP {mark('uwp', strong(chart.uwp))}",
            f"{chart.uwp.air[0]} atmosphere",
            *([f"hex {chart.hex}"] if chart.hex else []),
        ],
        [
            mark("surface", survey.surface.label),
            mark("gravity", f"{figure(survey.gravity)} G"),
            mark("temperature", temperature),
        ],
        [
            mark("weather", f"Weather: {survey.weather.label}"),
            mark("bio", f"bio {survey.bio}%"),
            mark("minerals", f"minerals {survey.minerals}%"),
        ],
        [mark("lithosphere", f"Lithosphere: {', '.join(survey.lithosphere)}")],
    ]
    text = [" · ".join(line) for line in lines]
    return text + ["† derived from the other figures"] * any("†" in line for line in text)


def site_lines(chart: Chart) -> list[str]:
    cities = {site.name for site in chart.sites if site.city}
    return [f"{strong(name)} at {at}{', a large city' * (name in cities)}" for name, at in chart.places.items()]


def lifeform_lines(world: World, tables: Tables) -> list[str]:
    listed = derive.lifeforms(world.dossier, tables)
    lines = [f"{n}. {each.species}: {volume(each.tenths)}, {lore(each)}" for n, each in enumerate(listed, 1)]
    return [strong(f"Lifeforms of {world.chart.name}"), *lines]


def dossier_lines(world: World, tables: Tables) -> list[str]:
    """What only a GM may see."""
    dossier = world.dossier
    return [
        *["Hidden from players."] * dossier.hidden,
        *[dossier.notes] * bool(dossier.notes),
        *[f"Ice: {world.chart.ice}"] * bool(world.chart.ice),
        *(f"Hidden site: {strong(site.name)} at {site.at}" for site in dossier.sites),
        *(lifeform_lines(world, tables) if world.chart.survey.bio else []),
    ]
