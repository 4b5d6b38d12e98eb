"""The practice table's adventure, as the commands with which its GM would prepare it."""

from typing import Any

WORLD = "Marrow"
WELCOME = """**Welcome to Dirtside.** This ten-minute adventure is all buttons: pick a landing above. \
You are both GM and Captain, so you also get the purple cards that players never see. \
**Viewing as** shows a player's side. To try a command, type `/` and its name."""

_JOB = """The survey ship **Plover** went silent here nine days ago. Find her flight recorder. \
The starport is safe, but a long drive from the wreck."""
_DOWN = "The hull ticks as it cools. Press **GM screen** on any card to see the dice that players do not."
_TRACKS = "Boot prints cross your path, heading away from the wreck. Smaller tracks follow them. Many smaller tracks."
_WRECK = """The Plover lies on her side at the end of a long furrow. Chalked on the hatch: *Walked to town. \
Do not open the galley.* It is already open.

Take what you can, then get back to the starport and sell it."""

PREPARATION: list[tuple[str, dict[str, Any]]] = [
    ("campaign start", {"name": "The Plover", "game": "starflight"}),
    ("campaign set", {"objective": "Fetch the Plover's recorder, and sell what you find at the starport"}),
    ("crew join", {"name": "Captain"}),
    ("crew set", {"station": "both", "pilot": 4, "vehicle_piloting": 60, "orientation": 50, "navigate": 8}),
    ("crew add", {"name": "Scientist"}),
    ("crew set", {"name": "Scientist", "meteorology": 40, "geology": 20, "biology": 50, "archaeology": 40}),
    ("vehicle set", {"engine_class": 12, "top_speed": "60"}),
    ("world add", {"name": "Kettle", "uwp": "C9B4422-8", "hex": "0203"}),
    (
        "world add",
        {"name": WORLD, "uwp": "B665410-9", "hex": "0202", "surface": "liquid", "gravity": "0.9", "weather": "calm"}
        | {"temperature": "Arctic to Tropical", "bio": "70", "minerals": "90", "lithosphere": "Titanium, Gold, Cobalt"},
    ),
    ("world site", {"world": WORLD, "name": "Starport", "at": "18Nx22E"}),
    ("world site", {"world": WORLD, "name": "Wreck", "at": "19.2Nx23E"}),
    ("gm dice", {"roll": "geography", "faces": "20284"}),
    ("world map", {"name": WORLD}),
    ("scene add", {"world": WORLD, "name": "job", "when": "orbit", "text": _JOB}),
    ("scene add", {"world": WORLD, "name": "down", "when": "landing", "text": _DOWN}),
    ("scene add", {"world": WORLD, "name": "tracks", "at": "18.6Nx22.5E", "text": _TRACKS}),
    (
        "scene add",
        {"world": WORLD, "name": "wreck", "at": "Wreck", "text": _WRECK, "loot": "Flight recorder", "value": "25k"}
        | {"creatures": "Spinning Crab", "count": 3},
    ),
]
