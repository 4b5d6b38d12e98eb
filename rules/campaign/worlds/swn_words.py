"""Stars Without Number's words for a world, and the figures that they stand for here (house).

Each pattern takes the rulebook's phrase, its short forms, and the key or English text in a Sectors Without Number
export. Any other word is unknown, and is never guessed at.
"""

import re
from typing import Any

from rules.core import fold
from rules.systems.starflight.terms import Temperature

_COLDEST, _COLD, _MILD, _WARM, _HOT, _HOTTEST = Temperature
_MEANINGS: dict[str, dict[str, object]] = {
    "atmosphere": {
        "breathe?able( mix)?": 6,
        "thick(,? .*)?": 8,
        "airless( or thin|[ /]thin)?": 1,
        "inert( gas)?": 10,
        "invasive(,? toxic)?|(both )?corrosive(,| and)? invasive": 12,
        "corrosive": 11,
    },
    "temperature": {
        "frozen(, .*)?": (_COLDEST, _COLDEST),
        "cold(, .*)?": (_COLDEST, _COLD),
        "variable cold(,? .*)?|(variable )?cold to temperate": (_COLD, _MILD),
        "temperate(, .*)?": (_COLD, _WARM),
        "variable warm(,? .*)?|(variable )?temperate to warm": (_MILD, _HOT),
        "warm(, .*)?": (_WARM, _HOT),
        "burning(, .*)?": (_HOT, _HOTTEST),
    },
    "biosphere": {
        "none|no|no native|microbial( life.*)?": 0,
        "remnants?": 5,
        "engineered": 50,
        "immiscible": 60,
        "hybrid|(human )?miscible": 70,
    },
    "population": {
        "failed( colony)?": 0,
        "outpost": 3,
        "(less|fewer) than (a )?million( inhabitants)?": 5,
        "several million( inhabitants)?|aliens?( civili[sz]ation)?": 6,
        "hundreds of millions( of inhabitants)?": 8,
        "billions( of inhabitants)?": 9,
    },
    "techLevel": {
        rf"(tl ?)?{level}([,:(]? .*)?": traveller
        for level, traveller in {"0": 0, "1": 2, "2": 5, "3": 8, "4": 11, r"4\+": 12, "5": 15}.items()
    },
}
# And the figure for each.
ATTRIBUTES = {
    "atmosphere": "atmosphere",
    "temperature": "temperature",
    "biosphere": "bio",
    "population": "population",
    "techLevel": "tech_level",
}


def meaning(attribute: str, said: str) -> Any:
    """The figure that these words stand for, or None."""
    spaced = fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", said[:200]))
    words = re.sub(rf"\s*\b{attribute}\b|\.$", "", spaced).strip()
    return next((figure for pattern, figure in _MEANINGS[attribute].items() if re.fullmatch(pattern, words)), None)
