"""This package sends notices to users, in their inbox and by email."""
