"""This package makes the editor's changes to an adventure: content goes in, and new content comes out."""
