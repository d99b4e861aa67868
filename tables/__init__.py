"""This app runs a table, which is a live room: its seats, numbered log, chat, dice commands and delivery."""
