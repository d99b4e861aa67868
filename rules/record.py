from typing import dataclass_transform

from msgspec import Struct


@dataclass_transform(frozen_default=True)
class Record(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Plain data that never changes. Unknown keys are refused at load."""
