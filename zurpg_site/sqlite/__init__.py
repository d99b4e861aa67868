"""This package is a database backend, which Django wants as a package."""
