"""Checking that what is stored agrees with itself. It only reads, and takes no lock."""

from games.audit.batches import Finding, Report
from games.audit.chats import audit_chats
from games.audit.inboxes import audit_inboxes
from games.audit.ledgers import audit_ledgers
from games.audit.matches import audit_matches
from games.audit.totals import audit_totals
from games.audit.tournaments import audit_tournaments

__all__ = [
    "Finding",
    "Report",
    "audit_chats",
    "audit_inboxes",
    "audit_ledgers",
    "audit_matches",
    "audit_totals",
    "audit_tournaments",
]
