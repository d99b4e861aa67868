from characters.models.requests import Claim, Comment, Proposal, ProposalKind, Status, Version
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
]
