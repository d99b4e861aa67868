"""Works out what a battle leaves behind."""
