"""Finished matches as self-contained documents, and how to check one. Needs no Django."""

from games.records.document import FORMAT, Record, build_record
from games.records.flaws import Flaw
from games.records.reading import read_records
from games.records.verification import verify

__all__ = ["FORMAT", "Flaw", "Record", "build_record", "read_records", "verify"]
