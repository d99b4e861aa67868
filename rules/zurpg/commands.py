"""Everything that can change a battle."""

from rules.record import Record


class _Command(Record, tag=True):
    pass


class UseAbility(_Command):
    by: str
    ability: str
    at: tuple[str, ...] = ()
    end_turn: bool = False


class EndTurn(_Command):
    by: str


class EndBattle(_Command):
    """T9: the DM stops the battle, and nobody wins."""


Command = UseAbility | EndTurn | EndBattle
