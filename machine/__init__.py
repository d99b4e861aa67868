"""This package governs how the site's processes treat their machine."""
