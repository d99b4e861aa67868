"""This package runs practice battles, which have no DM and write nothing to any sheet."""
