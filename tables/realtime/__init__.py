"""This package holds the sockets of open tables, and pushes changes down them."""
