"""What a battle leaves behind."""
