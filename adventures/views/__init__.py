"""These views serve the library, an adventure's pages, and its editor."""
