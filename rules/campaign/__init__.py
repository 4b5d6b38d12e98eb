"""The campaign: one ship, one party and one clock, with the moves that join the five rule systems."""

from rules.campaign.action import (
    MAX_FIELD_LENGTH,
    MIN_HIGHLIGHT_CHANCE,
    Action,
    Button,
    ChoiceType,
    Confirmation,
    Emphasis,
    FormField,
    GmButton,
    MenuOption,
    Urgency,
    short_hash,
)
from rules.campaign.checks import NO_CHOICE_OPEN, Needs, passes, require_no_choice
from rules.campaign.choice import Blocks, Owner
from rules.campaign.play import Actor, Context, Move, Play
from rules.campaign.state import (
    MAX_OWN_TABLES,
    PARTY,
    SHIP,
    VEHICLE,
    Choice,
    PublicState,
    SecretState,
    State,
    describe_tasks,
)
