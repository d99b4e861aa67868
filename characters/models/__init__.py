"""These models hold characters, their possessions and ledgers, and what they ask of the DMs."""

from characters.models.proposals import Claim, Comment, Proposal, ProposalKind, Status, Version, waiting_at_desk_of
from characters.models.sheets import Character, Currency, LedgerLine, Possession, in_order_of_use

__all__ = [
    "Character",
    "Claim",
    "Comment",
    "Currency",
    "LedgerLine",
    "Possession",
    "Proposal",
    "ProposalKind",
    "Status",
    "Version",
    "in_order_of_use",
    "waiting_at_desk_of",
]
