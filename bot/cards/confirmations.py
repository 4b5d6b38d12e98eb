"""Asking before what nobody can undo."""

from bot.archive.restore import Summary
from bot.cards.card import PrivateCard, confirmation, control_id
from bot.cards.verbs import Verb
from bot.game.session import Session
from bot.store.campaigns import Latest
from rules.core import counted, strong


def confirm_import(offered_id: int, offered: Summary, old: Latest | None) -> PrivateCard:
    """Say what an export holds, and what it would replace."""
    text = (
        f"This is {strong(offered.name)} at {offered.time}, with {counted(offered.worlds, 'world')} and "
        f"a crew of {offered.crew}. You will be its only GM."
    )
    if old:
        text += f"\nIt will {strong('replace')} {old.snapshot.state.public.name}. Export that first if you want it."
    return confirmation(text, control_id(0, Verb.IMPORT, offered_id, old.id if old else 0), "Import it here")


def confirm_forget() -> PrivateCard:
    """Say what `/me forget` erases."""
    text = (
        "This removes you from every campaign on this bot: your characters, your GM roles, your name in their "
        "logs, your `/roll`s and your time zone. That cannot be undone.\n"
        "If you are a campaign's only GM, hand it over with `/campaign gm` or delete it first. "
        "Messages already posted in Discord stay."
    )
    return confirmation(text, control_id(0, Verb.FORGET), "Forget me")


def confirm_delete(session: Session) -> PrivateCard:
    """Say what `/campaign delete` erases."""
    text = (
        f"Delete {strong(session.public.name)}, with its worlds and its log? That cannot be undone. "
        "`/campaign export` saves a copy."
    )
    return confirmation(text, control_id(session.campaign.id, Verb.DELETE), "Delete it for good")
