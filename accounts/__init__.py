"""This app holds users, their roles and time zones, and the notices sent to them."""
