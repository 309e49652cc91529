"""The one name of release 0.1 whose fields have changed. `common.old_names` serves it."""

from typing import NamedTuple

from games.bots.neural.network import Floats, Network
from games.bots.neural.state import Ints


class Desk(NamedTuple):
    """A `Workspace`, whose states were called tables."""

    network: Network
    first_rows: Ints
    tables: Ints
    moves: Ints
    chances: Floats
    integers: Ints
    floats: Floats

    @property
    def states(self) -> Ints:
        return self.tables
