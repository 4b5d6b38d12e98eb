"""Limits on stored values. They are checked whenever state is saved or imported."""

from typing import Annotated

from pydantic import Field

from rules.core.quantities import MONEY, PERCENT
from rules.core.text import NAME_LENGTH, PROSE_LENGTH

_TYPED = r"^[^\x00-\x1f`]*$"

Name = Annotated[str, Field(min_length=1, max_length=NAME_LENGTH, pattern=_TYPED)]
Line = Annotated[str, Field(max_length=500, pattern=_TYPED)]
Paragraphs = Annotated[str, Field(max_length=PROSE_LENGTH, pattern=r"^[^\x00-\x09\x0b-\x1f`]*$")]  # a GM's own
Prose = Annotated[str, Field(max_length=20_000)]
Percent = Annotated[int, Field(ge=0, le=100), PERCENT]
Small = Annotated[int, Field(ge=0, le=1000)]
Count = Annotated[int, Field(ge=0, le=10**9)]
Price = Annotated[Count, MONEY]
Large = Annotated[int, Field(ge=0, le=10**15)]
Money = Annotated[int, Field(ge=-(10**15), le=10**15)]
Share = Annotated[float, Field(ge=0, le=1)]
Distance = Annotated[float, Field(ge=0, le=10**9)]
Speed = Annotated[float, Field(ge=0.01, le=100_000)]
Snowflake = Annotated[int, Field(gt=0, lt=2**63)]
Instant = Annotated[int, Field(ge=0, lt=2**36)]


Digest = Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]
