"""What the practice arena needs of the games."""

from typing import Any

from msgspec import structs

from rules.zurpg.content.lesson import lesson as lesson


def without_secrets(sheet: Any) -> Any:
    """Ruling: in company, practice leaves out Weaknesses that have not been struck, or it would give them away."""
    secrets = getattr(sheet, "weaknesses", None)
    return sheet if secrets is None else structs.replace(sheet, weaknesses=tuple(s for s in secrets if s.revealed))
