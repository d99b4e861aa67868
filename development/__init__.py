"""This package is the throwaway site that `make dev` serves.

It signs anyone in without a password, so it is not in the wheel, and nothing in the site itself imports it.
"""
