"""Draws an uploaded picture again, as a small WebP in sRGB. It is a program of its own, and knows no Django.

A file of a few kB can take a gigabyte to decode, or crash its decoder. Here that costs the site nothing:
the system holds this process to `MOST_MEMORY`, and takes all of it back at the end.
"""

import math
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pi_heif
import pyvips
from pyvips import Image

from machine import processes
from rules.refusal import Refusal
from ui.crops import Crop

MAX_PIXELS = 65_000_000
MOST_MEMORY = 360_000_000
LARGE, SQUARE = 1600, 384  # pixels a side
_ALWAYS_FIT = 16_000_000  # pixels; a picture that fails with fewer did not run out of memory
_DISPLAY_P3 = 12  # among the colour primaries of ITU-T H.273
_UNREADABLE = "That file is not a PNG, JPEG, HEIC, GIF or WebP picture, or it is damaged."

Shrink = Callable[..., Image]


def _decoded(heic: pi_heif.HeifFile) -> Image:
    """Decodes a HEIC picture, which libheif has already turned upright."""
    pixels = heic.data
    bands = len(heic.mode.partition(";")[0])
    is_deep = ";" in heic.mode  # only grey ones are not brought down to 8 bits
    picture = Image.new_from_memory(pixels, *heic.size, bands, "ushort" if is_deep else "uchar")
    picture = picture.copy(interpretation="grey16" if is_deep else "srgb" if bands > 2 else "b-w")
    if profile := heic.info.get("icc_profile"):
        picture.set_type(pyvips.GValue.blob_type, "icc-profile-data", profile)
    return picture


def _opened(file: Path) -> tuple[tuple[int, int], Shrink]:
    """Returns a picture's size, for which only its header is read, and a function that decodes it."""
    if pi_heif.is_supported(file):
        heic = pi_heif.open_heif(file)
        is_p3 = heic.info.get("nclx_profile", {}).get("color_primaries") == _DISPLAY_P3
        colours = {"input_profile": "p3"} if is_p3 else {}
        return heic.size, lambda side, **options: _decoded(heic).thumbnail_image(side, **colours, **options)
    pyvips.operation_block_set("VipsForeignLoad", True)
    for kind in ("Png", "Jpeg", "Nsgif", "Webp"):
        pyvips.operation_block_set(f"VipsForeignLoad{kind}", False)
    header = Image.new_from_file(str(file))
    return (header.width, header.height), partial(Image.thumbnail, str(file))


def _shrunk(shrink: Shrink, side: int) -> Image:
    return shrink(side, size="down", output_profile="srgb", intent="relative", fail_on="truncated")


def _square(shrink: Shrink, size: tuple[int, int], crop: Crop) -> Image:
    """Cuts the square from the shrunk picture, which is upright, as it was in the preview."""
    whole = _shrunk(shrink, math.ceil(SQUARE * crop.zoom / 100 * max(size) / min(size)))
    left, top, side = crop.square_in(whole.width, whole.height)
    if side > min(whole.width, whole.height) and not whole.hasalpha():
        whole = whole.addalpha()
    return whole.embed(-left, -top, side, side).thumbnail_image(SQUARE)


def redraw(file: Path, crop: Crop | None) -> bytes:
    """Returns the picture as a small WebP. Of an animation, it keeps the first frame."""
    pixels = 0
    try:
        size, shrink = _opened(file)
        if (pixels := math.prod(size)) > MAX_PIXELS:
            raise Refusal(
                f"A picture is at most {MAX_PIXELS // 10**6} million pixels, and that one is "
                f"{size[0]:,} by {size[1]:,}."
            )
        picture = _square(shrink, size, crop) if crop else _shrunk(shrink, LARGE)
        return bytes(picture.webpsave_buffer(Q=85, keep="none"))
    except (pyvips.Error, OSError, EOFError, ValueError, SyntaxError, RuntimeError):
        if pixels > _ALWAYS_FIT:  # the decoders do not tell a lack of memory from damage
            raise
        raise Refusal(_UNREADABLE) from None


def main(folder: str, *numbers: str) -> None:
    """Reads `upload` in the folder, and writes `redrawn` or `refusal` there. Any numbers are those of a `Crop`."""
    crop = Crop(*map(int, numbers)) if numbers else None
    processes.work_in_the_background(niceness=5)
    processes.limit_memory(MOST_MEMORY)
    pyvips.concurrency_set(1)  # each thread has its own buffers
    pyvips.cache_set_max(0)
    pi_heif.options.DECODE_THREADS = 1
    try:
        Path(folder, "redrawn").write_bytes(redraw(Path(folder, "upload"), crop))
    except Refusal as refusal:
        Path(folder, "refusal").write_text(refusal.reason)


if __name__ == "__main__":
    main(*sys.argv[1:])
