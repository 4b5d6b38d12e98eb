"""The slash commands that set up the demo game of `dirtside practice`, and the words that guide its user."""

from typing import Any

from rules.campaign.adventures.state import OfferKind
from rules.campaign.offers import library
from rules.core import bold

WORLD = "Marrow"
WELCOME = (
    "**Welcome to Dirtside.** This adventure takes about ten minutes. To begin, press **Land at Starport** at the foot "
    "of the card below. You play both the captain and the GM, so you will also see purple cards that are hidden from "
    "players. The Scientist and the Pilot play by themselves. To see the game as a player does, pick Scientist "
    "under **Viewing as**."
)
ENDING = f"""{bold("That is the end of the practice job, but there is more to try.")}
`/status` shows what the crew can do now. At a starport, that includes taking new jobs and buying equipment.
`/gm undo` takes back your last move.
`/adventure export` gives you the text of this adventure, to change and add again.
To use a command, type / and its name in the box below."""

IDEA_CUE = "Cut the weld"  # The Scientist has the idea when a choice has this answer.
IDEA = "I search the furrow for anything that fell off the ship."
HOW_TO_RULE = f"""{bold("The Scientist wants to try something that no button offers.")}
The choice now waits for you as GM. Press {bold("GM screen")} on the card below, and then the first {bold("Rule it…")}
Write what happens, such as “You find a cash box.” To give the crew money, put `pay: 200` in the second box."""
FAVOURITE_ANSWERS = (IDEA_CUE, "Tell the captain to own up first")  # The Pilot suggests one of these.
HOW_TO_SETTLE = f"""{bold("The Pilot has a suggestion.")}
The crew takes turns to decide. The Pilot took the last turn by agreeing with you, and now needs someone to agree.
On the card below, press {bold("Agree")}, pick another answer, or press {bold("Not yet")} to drop the suggestion."""
LEFT_TO_USER = f"""{bold("The Pilot has answered this once, and now leaves it to you.")}
To settle it as GM, press {bold("GM screen")} on the card above. To go further back, use `/gm undo` again."""

_TITLE = "The Plover"  # an adventure in the built-in library
_LANDING_TEXT = f"The hull ticks as it cools. To find work, open the **Jobs here** menu below and pick **{_TITLE}**."
_SCREEN_SCENE = """
## about the screen
after: hired

*From here, a blue button is the usual next step. Where none is blue, the choice is yours.*
*Press* **GM screen** *on any card to see its secret rolls.*
"""
_ADVENTURE_TEXT = library.texts(OfferKind.PORT)[_TITLE] + _SCREEN_SCENE

PREPARATION: list[tuple[str, dict[str, Any]]] = [  # each command's name and options, run in order as the GM
    ("campaign start", {"name": _TITLE, "game": "starflight"}),
    ("crew join", {"name": "Captain", "role": "Captain"}),
    ("gm dice", {"roll": "signal", "faces": "6"}),  # fixes a later roll, so that no radio signal offers a second job
    ("gm dice", {"roll": "geography", "faces": "20284"}),  # fixes the seed of the planet's map
    (  # `uwp` is Traveller's code for a world, `hex` is its place on the star map, and `bio` and `minerals` are in %
        "world add",
        {"name": WORLD, "uwp": "B665410-9", "hex": "0405", "surface": "liquid", "gravity": "0.9", "weather": "calm"}
        | {"temperature": "Arctic to Tropical", "bio": "45", "minerals": "45", "lithosphere": "Titanium, Gold, Cobalt"},
    ),
    ("world site", {"name": "Starport", "at": "18Nx22E"}),  # latitude and longitude
    ("adventure add", {"file": ("the-plover.md", _ADVENTURE_TEXT.encode())}),
    ("scene add", {"name": "down", "when": "landing", "at": "Starport", "text": _LANDING_TEXT}),
    ("world roll", {}),  # generates the neighbouring worlds at random
]
