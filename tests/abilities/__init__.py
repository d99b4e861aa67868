"""The forum's real abilities, written in the ability language and played. See docs/abilities.md."""
