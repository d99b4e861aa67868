"""Records what a hero has done, and works out the deeds that their sheet shows."""
