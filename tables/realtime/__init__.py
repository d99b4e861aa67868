"""The sockets of open tables, and what is pushed down them."""
