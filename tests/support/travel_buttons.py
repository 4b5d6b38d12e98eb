"""Read a card's buttons by their keys, names and figures, so that tests of rules do not depend on their wording."""

import re

from rules.campaign import buttons
from tests.support.expedition import ANA
from tests.support.frontier import on_the_card

KEY_WITH_TOKEN = re.compile(r"(leg|land|to|go|pick_up|drill|starfall|cruise)[0-9a-f]{5,8}(?:_\d+)?")
REPAIR_TOKEN = re.compile(r"^((?:pay|patch)_\w+)_[0-9a-f]+$")
FIGURE_OR_WARNING = re.compile(
    r"\d[\d,.-]*(?:%| (?:d|h|min|km|MU)\b)"
    r"|\b(?:late|hurried|at least|this leg|credit|no fuel|plot|leaves|one-way|not last|trouble|no route|dry)\b"
)


def name_of(game, button):
    """Return a button's key without its beat or token, then the places that it names, such as "leg Brill"."""
    key = button.key.rpartition(".")[2].removesuffix("_late")
    key = REPAIR_TOKEN.sub(r"\1", key)
    kind = match[1] if (match := KEY_WITH_TOKEN.fullmatch(key)) else key
    charts = [world.chart for world in game.atlas.worlds.values()]
    known = {game.vehicle.name, *(name for chart in charts for name in (chart.name, *chart.places))}
    return " ".join([kind, *(word for word in re.findall(r"\w+", button.label.partition(" (")[0]) if word in known)])


def figures_in(text):
    """Return the figures and the warning words in some text, such as "late 5 d 100%"."""
    return " ".join(FIGURE_OR_WARNING.findall(text))


def names(game):
    return [name_of(game, button) for button in game.offers(ANA)]


def find(game, name):
    return next(button for button in game.offers(ANA) if name_of(game, button) == name)


def figures_of(game, name):
    return figures_in(find(game, name).label)


def press(game, name):
    return game.do(buttons.press, find(game, name).key, by=ANA)


def advised(game):
    """Return the name of the highlighted button, or None."""
    return game.main and name_of(game, game.main)


def advised_in_full(game):
    """Return the name and figures of the highlighted button, such as "leg Brill: 5 d 100%"."""
    return f"{advised(game)}: {figures_in(game.main.label)}"


def _safety_range(game, button):
    """Return the least and the most that a button's label allows its safety to be, in percent."""
    if re.search("not last|trouble|no route", figures_in(button.label)):
        return 0, 49
    match = re.search(r"(about )?(?:(\d+)-)?(\d+)% safe", button.label)
    if match is None:
        return (95 if name_of(game, button).split()[0] in ("to", "home", "fetch") else 100), 100
    about, least, most = match.groups()
    margin = 5 if about else 0
    return int(least or most) - margin, int(most) + margin


def _rivals(game):
    """Return the buttons on the card that would each, alone, take the crew to its goal."""
    goal = game.public.destination
    if goal is None:
        wanted = ("home", "hop", "land")  # a landing that names no place is by the party
    elif goal.site and goal.world_id == game.public.world.id:
        wanted = tuple(f"{kind} {goal.site}" for kind in ("to", "leg", "land"))
    else:
        wanted = ("way_safest", "way_quickest")
    return [button for button in on_the_card(game) if name_of(game, button) in wanted and "one-way" not in button.label]


def objection(game):
    """Say what a player who read every label would find wrong with the highlighted button, or return None."""
    main = game.main
    if main is None or advised(game).split()[0] not in ("leg", "land", "to", "home", "fetch", "hop"):
        return None
    _, main_safety = _safety_range(game, main)
    if main_safety < 50:
        return f"{main.label} is a gamble"
    for rival in _rivals(game):
        rival_safety, _ = _safety_range(game, rival)
        if rival_safety > main_safety and ("late" not in rival.label or "late" in main.label):
            return f"{rival.label} is safer than {main.label}"
        if "late" in main.label and "late" not in rival.label and rival_safety >= 50:
            return f"{rival.label} is in time, and {main.label} is not"
    return None
