"""A world in words."""

from rules.campaign.encounters.biology import lore
from rules.campaign.worlds import derive
from rules.campaign.worlds.state import Chart, World
from rules.core import Tables, figure, strong, volume


def chart_lines(chart: Chart) -> list[str]:
    """The UWP and orbital survey, which anyone may see."""

    def mark(name: str, text: str) -> str:
        if derive.is_guess(chart, name):
            return f"{name} unknown"
        return f"{text}†" if name in chart.derived else text

    survey = chart.survey
    temperature = " to ".join(dict.fromkeys(end.label for end in survey.temperature))
    place = [f"hex {chart.hex}"] if chart.hex else []
    profile = [f"UWP {mark('uwp', strong(chart.uwp))}", f"{chart.uwp.air[0]} atmosphere", *place]
    ground = {"surface": survey.surface.label, "gravity": f"{figure(survey.gravity)} G", "temperature": temperature}
    ratings = {name: f"{name} {getattr(survey, name)}%" for name in ("bio", "minerals")}
    weather = {"weather": f"Weather: {survey.weather.label}"}
    rock = {"lithosphere": f"Lithosphere: {', '.join(survey.lithosphere)}"}
    return [
        " · ".join(profile),
        *(" · ".join(map(mark, row, row.values())) for row in (ground, weather | ratings, rock)),
    ]


def footnotes(chart: Chart) -> list[str]:
    """What the marks in `chart_lines` mean, if it has any."""
    marked = any(not derive.is_guess(chart, name) for name in chart.derived)
    return ["† derived from the other figures"] if marked else []


def site_lines(chart: Chart) -> list[str]:
    """A line for each known site."""
    cities = {site.name for site in chart.sites if site.city}
    return [f"{strong(name)} at {at}{', a large city' if name in cities else ''}" for name, at in chart.places.items()]


def lifeform_lines(world: World, tables: Tables) -> list[str]:
    """The world's secret list of species."""
    listed = derive.lifeforms(world.dossier, tables)
    lines = [f"{n}. {each.species}: {volume(each.tenths)}, {lore(each)}" for n, each in enumerate(listed, 1)]
    return [strong(f"Lifeforms of {world.chart.name}"), *lines]


def dossier_lines(world: World, tables: Tables) -> list[str]:
    """What only a GM may see."""
    dossier, ice = world.dossier, world.chart.ice
    lines = ["Hidden from players." if dossier.hidden else "", dossier.notes, f"Ice: {ice}" if ice else ""]
    lines += [f"Hidden site: {strong(site.name)} at {site.at}" for site in dossier.sites]
    if world.chart.survey.bio:
        lines += lifeform_lines(world, tables)
    return [line for line in lines if line]
