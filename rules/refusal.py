class Refusal(Exception):
    """Something that is not allowed. Nothing has changed, and `reason` is a sentence for the player."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


def refuse_if(reason: str | None) -> None:
    if reason:
        raise Refusal(reason)
