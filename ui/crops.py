"""This module says which square is cut from a picture. static/js/crop.js previews it by the same sums."""

from typing import NamedTuple

LEAST_ZOOM, MOST_ZOOM = 25, 500


class Crop(NamedTuple):
    """Holds three percentages.

    At a zoom of 100 the picture just fills the square. Below that, what it leaves bare is transparent.
    """

    zoom: int = 100
    across: int = 50  # 0 lines the square up with the picture's left edge, and 100 with its right
    down: int = 30  # above the middle, where a face is

    def square_in(self, width: int, height: int) -> tuple[int, int, int]:
        """Returns the square's left, top and side, in the pixels of an upright picture of this size."""
        side = max(1, round(min(width, height) * 100 / self.zoom))
        return round((width - side) * self.across / 100), round((height - side) * self.down / 100), side
