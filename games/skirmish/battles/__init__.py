"""Holds the forms that open a Skirmish encounter, and the DM's tools during one."""
