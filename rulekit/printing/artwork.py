"""Makes a game's raster pictures ready for the press."""

import io
import math
import warnings

from PIL import Image, ImageOps

from rulekit.presentation.folder import Unusable
from rulekit.presentation.pictures import Picture
from rulekit.printing.marks import DOTS_IN_AN_INCH, Size

# Rooms of nearly one size share a copy of a picture.
_STEP = 256
_JPEG_QUALITY = 92


def pixels_for(room: Size) -> tuple[int, int]:
    width, height = (_STEP * math.ceil(side / 25.4 * DOTS_IN_AN_INCH / _STEP) for side in room)
    return max(_STEP, width), max(_STEP, height)


def reduced(picture: Picture, most: tuple[int, int]) -> Picture:
    """No finer than a printer can show: a deck of photographs would not fit in memory otherwise.

    Raises Unusable for one that breaks off half-way.
    """
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(picture.data)) as file:
            is_small = file.width <= most[0] and file.height <= most[1]
            file.draft(None, (1, 1) if is_small else (max(most), max(most)))
            file.load()
            if is_small:
                return picture
            image = ImageOps.exif_transpose(file)
            profile = file.info.get("icc_profile") if file.mode in ("RGB", "RGBA", "P") else None
            if image.mode.startswith("I"):
                image = image.point(lambda grey: grey / 256)
            image = image.convert("RGBA" if image.has_transparency_data else "RGB")
            image.thumbnail(most, Image.Resampling.LANCZOS)
            saved = io.BytesIO()
            kind = "JPEG" if picture.media_type == "image/jpeg" else "PNG"
            image.save(saved, kind, quality=_JPEG_QUALITY, compress_level=1, icc_profile=profile)
    except (OSError, SyntaxError, ValueError) as error:
        raise Unusable("bad-file", f"cannot be drawn: {error}") from None
    return picture._replace(data=saved.getvalue())
