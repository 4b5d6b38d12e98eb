"""Declaring a slash command, with options that may come from the rules' own declarations."""

import inspect
from collections.abc import Callable, Coroutine, Mapping
from inspect import Parameter
from typing import Annotated, Any, cast

import discord
from discord import app_commands
from discord.app_commands import Choice, Command, Range
from discord.utils import MISSING

from bot.cogs.base import look
from rules.core import Option, Word
from rules.core.quantities import MONEY, Quantity

Callback = Callable[..., Coroutine[Any, Any, None]]
Name = Range[str, 1, 100]
Text = Range[str, 1, 400]
Prose = Range[str, 1, 6000]  # as long as Discord allows, so that our own refusal can say how much to cut


class Terms(app_commands.Transformer):
    """A choice among a rulebook's terms, shown as words rather than as names with underscores."""

    def __init__(self, kind: type[Word]) -> None:
        self.kind = kind

    @property
    def choices(self) -> list[Choice[Any]]:
        return [Choice(name=word.words, value=word.value) for word in self.kind]

    async def transform(self, interaction: discord.Interaction, value: str, /) -> Word:
        return self.kind(value)


class FigureReader(app_commands.Transformer):
    """A number that may have a unit. Discord has to take it as text, since it allows no letters in a number."""

    def __init__(self, option: Option) -> None:
        self.option = option

    async def transform(self, interaction: discord.Interaction, value: str, /) -> float:
        currency = ""
        if self.option.quantity and self.option.quantity.is_money:
            currency = await look(interaction, lambda session: session.public.settings.currency)
        return self.option.read(value, currency)


def measured(name: str, kind: type, quantity: Quantity, low: float, high: float) -> FigureReader:
    """Read the option of this name as a quantity, which has to be whole if `kind` is int."""
    return FigureReader(Option(name, kind, "", low, high, quantity=quantity))


Value = Annotated[int, measured("value", int, MONEY, 0, 10**9)]


def _annotation(option: Option) -> Any:
    if isinstance(option.kind, type) and issubclass(option.kind, Word):
        return Terms(option.kind)
    if option.quantity:
        return FigureReader(option)
    if option.kind in (int, float):
        return cast(Any, Range)[option.kind, option.kind(option.low), option.kind(option.high)]
    return bool if option.kind is bool else Text


def _with_default(meaning: str, default: object) -> str:
    shown = str(default).lower() if isinstance(default, bool) else str(default).removesuffix(".0")
    return f"{meaning} Default: {shown}."


def options(declared: Mapping[str, Option], *, defaults: bool = False) -> Callable[[Callback], Callback]:
    """Add these options to a command, before its keyword-only ones. Its `**` gets them, with None for any left out."""

    def decorate(callback: Callback) -> Callback:
        own = [each for each in inspect.signature(callback).parameters.values() if each.kind is not each.VAR_KEYWORD]
        added = [
            Parameter(name, Parameter.POSITIONAL_OR_KEYWORD, default=None, annotation=_annotation(option))
            for name, option in declared.items()
        ]
        cast(Any, callback).__signature__ = inspect.Signature(sorted(own + added, key=lambda each: each.kind))
        meanings = {
            name: _with_default(o.meaning, o.default) if defaults else o.meaning for name, o in declared.items()
        }
        return app_commands.describe(**meanings)(callback)

    return decorate


def command(name: str = MISSING, *, gm: bool = False) -> Callable[[Callback], Command[Any, ..., None]]:
    """Declare a command. A GM's refuses anyone else, and is answered privately first, as its options may be secret."""

    def decorate(callback: Callback) -> Command[Any, ..., None]:
        made: Command[Any, ..., None] = app_commands.command(name=name, extras={"gm": gm})(callback)
        if gm:
            made.description = f"GM: {made.description[0].lower()}{made.description[1:]}"
        meanings = {each.name: each.description for each in made.parameters}
        for each in made.parameters:
            if each.default:
                meanings[each.name] = _with_default(each.description, each.default)
        return app_commands.describe(**meanings)(made)

    return decorate


def given(**typed: Any) -> dict[str, Any]:
    """The options that were not left out."""
    return {name: value for name, value in typed.items() if value is not None}
