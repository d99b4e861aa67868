"""This package moves adventures in and out of the site as files."""
