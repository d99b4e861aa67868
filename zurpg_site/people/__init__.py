"""This package handles what happens to an account and reaches into every app: a ban, an export, a deletion."""
