"""This package finds, dresses and serves the drawings of `static/art/`."""
