"""A database backend, which Django wants as a package."""
