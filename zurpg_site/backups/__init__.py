"""This package makes backups, and restores them."""
