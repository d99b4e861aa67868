"""Characters and their numbers, outside any battle."""
