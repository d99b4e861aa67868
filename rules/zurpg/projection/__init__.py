"""Works out what a viewer may see and do. Pages get this, and never the state."""
