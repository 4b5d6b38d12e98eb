"""A Sectors Without Number export."""

from typing import Annotated, Any

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from bot.importers.parsing import ParsedFile
from rules.campaign.worlds.merge import Draft
from rules.core import Hex, Refusal, clean, name_of, quoted, shorten, squash
from rules.systems.starflight.terms import Temperature

_COLDEST, _COLD, _MILD, _WARM, _HOT, _HOTTEST = Temperature
# Older exports hold keys and newer ones display text, so each is known by how it starts. The first match wins.
_MEANINGS: dict[str, tuple[str, dict[str, object]]] = {
    "atmosphere": (
        "atmosphere",
        {
            "breath": 6,
            "thick": 8,
            "airless": 1,
            "inert": 10,
            "invasive": 12,
            "corrosiveinv": 12,
            "corrosiveand": 12,
            "corrosive": 11,
        },
    ),
    "temperature": (
        "temperature",
        {
            "frozen": (_COLDEST, _COLDEST),
            "cold": (_COLDEST, _COLD),
            "variablecold": (_COLD, _MILD),
            "temperate": (_COLD, _WARM),
            "variable": (_MILD, _HOT),
            "warm": (_WARM, _HOT),
            "burning": (_HOT, _HOTTEST),
        },
    ),
    "biosphere": (
        "bio",
        {
            "no": 0,
            "microbial": 0,
            "remnant": 5,
            "biosphereremnant": 5,
            "engineered": 50,
            "immiscible": 60,
            "hybrid": 70,
            "human": 70,
        },
    ),
}
_DEEPEST = 10
_SINGLE_ATTRIBUTES = (
    "This export does not say which single attributes you hid. Players can see each known world's atmosphere, "
    "temperature and life. `/world set hidden:true` hides a whole world."
)


class _Entity(BaseModel):
    name: str | None = None
    parent: str | None = None
    hidden: bool | None = Field(None, alias="isHidden")
    x: Annotated[int, Field(ge=1, le=100)] | None = None
    y: Annotated[int, Field(ge=1, le=100)] | None = None
    attributes: dict[str, Any] | None = None


_EXPORT = TypeAdapter(dict[str, Any])


def read(text: str) -> ParsedFile:
    try:
        export = _EXPORT.validate_json(text)
    except ValidationError as error:
        raise Refusal(f"That JSON cannot be read: {clean(error.errors()[0]['msg'])}. Export it again.") from None
    kinds = {kind: entities for kind, entities in export.items() if isinstance(entities, dict)}
    if "sector" not in kinds or "planet" not in kinds:
        raise Refusal("That JSON is not a Sectors Without Number export. A Dirtside export goes to `/campaign import`.")
    everything = {key: raw for entities in kinds.values() for key, raw in entities.items()}
    parsed = ParsedFile("a Sectors Without Number export", warnings=[_SINGLE_ATTRIBUTES])
    for kind in ("planet", "moon"):
        for key in kinds.get(kind, {}):
            with parsed.row(f"{kind.title()} {quoted(key)}"):
                parsed.drafts.append(_draft(key, _lineage(key, everything), parsed))
    return parsed


def _lineage(key: str, everything: dict[str, Any]) -> list[_Entity]:
    """A world, then all that it is inside, ending with its sector."""
    chain: list[_Entity] = []
    at: str | None = key
    while at:
        if at not in everything or len(chain) > _DEEPEST:
            raise Refusal("It is not inside a system of this sector.")
        try:
            chain.append(_Entity.model_validate(everything[at]))
        except ValidationError as error:
            raise Refusal(f"Its {'.'.join(map(str, error.errors()[0]['loc'])) or 'entry'} cannot be read.") from None
        at = chain[-1].parent
    return chain


def _draft(key: str, lineage: list[_Entity], parsed: ParsedFile) -> Draft:
    name, attributes, figures = name_of(lineage[0].name or ""), lineage[0].attributes or {}, {}
    for attribute, (figure, meanings) in _MEANINGS.items():
        if said := attributes.get(attribute):
            meant = [value for start, value in meanings.items() if squash(str(said)).startswith(start)]
            if meant:
                figures[figure] = meant[0]
            else:
                parsed.warnings.append(f"{name}: the {attribute} {quoted(str(said))} is not one that I know.")
    hex_ = next((Hex(each.x, each.y, label_from=0) for each in lineage if each.x and each.y), None)
    return Draft(
        where=quoted(name),
        name=name,
        figures=figures,
        hex=hex_,
        sector=shorten(clean(lineage[-1].name or ""), 28) if hex_ else "",
        hidden=any(each.hidden for each in lineage),
        source_id=shorten(clean(key), 100),
        notes=shorten(clean(str(attributes.get("description") or "")), 500),
    )
