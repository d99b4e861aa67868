"""Sheets, the builder, the compendium, the shop and approvals."""
