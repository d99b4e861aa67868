"""This package holds the database columns and queries that every app uses."""
