"""This module defines the database columns that every app uses."""

from typing import Any

import msgspec
from django.db import models


class DataField(models.Field):  # type: ignore[type-arg]
    """Stores JSON, kept as text.

    PostgreSQL's own JSON type reorders keys, and with them a sheet and its triggers.
    """

    empty_strings_allowed = False

    def get_internal_type(self) -> str:
        return "TextField"

    def from_db_value(self, value: str | None, *_: object) -> Any:
        return None if value is None else msgspec.json.decode(value)

    def get_prep_value(self, value: Any) -> str | None:
        return None if value is None else msgspec.json.encode(value, enc_hook=str.__str__).decode()


class ShallowDataField(DataField):
    """Stores a JSON object, and leaves its values encoded when it is read."""

    def from_db_value(self, value: str | None, *_: object) -> Any:
        return None if value is None else msgspec.json.decode(value, type=dict[str, msgspec.Raw])
