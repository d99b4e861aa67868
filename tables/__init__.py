"""A live room: seats, the numbered log, chat and dice commands, and delivery."""
