"""How the site's processes treat their machine."""
