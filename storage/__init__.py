"""Database columns and queries that every app uses."""
