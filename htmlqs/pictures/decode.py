"""From a picture's bytes to its details and its pixels, within a limit on its size."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from htmlqs.crawl.outcomes import Unreadable
from htmlqs.extras import needs_extra
from htmlqs.pictures.boxes import Box

with needs_extra("pictures"):
    from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

MAX_PIXELS = 64_000_000
#: What browsers show. Pillow knows more, and runs another program for some of those.
_FORMATS = ("JPEG", "PNG", "GIF", "WEBP", "AVIF", "BMP", "ICO", "TIFF")
_TOO_LARGE = f"it is larger than the limit of {MAX_PIXELS // 10**6} million pixels a picture"
_LONGEST_VALUE = 1000
#: EXIF's orientations that turn a picture on its side.
_ON_ITS_SIDE = (5, 6, 7, 8)


@contextmanager
def _opened(body: bytes) -> Iterator[Image.Image]:
    """A picture of which only the header has been read."""
    Image.init()
    formats = [name for name in _FORMATS if name in Image.OPEN]
    try:
        with warnings.catch_warnings(action="ignore"):
            warnings.simplefilter("error", Image.DecompressionBombWarning)
            with Image.open(io.BytesIO(body), formats=formats) as image:
                if image.width * image.height > MAX_PIXELS:
                    raise Unreadable(_TOO_LARGE)
                yield image
    except Unreadable:
        raise
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise Unreadable(_TOO_LARGE) from None
    except UnidentifiedImageError:
        raise Unreadable(f"it is not a picture in a known format ({', '.join(formats)})") from None
    except Exception as error:  # Decoders raise errors of many kinds on damaged input.
        raise Unreadable(f"the picture is damaged ({error})") from None


def _within(size: tuple[int, int], region: Box | None) -> tuple[int, int, int, int]:
    """As much of a region as lies in the picture."""
    left, top, right, bottom = map(int, region or (0, 0, *size))
    right, bottom = min(right, size[0]), min(bottom, size[1])
    if right <= left or bottom <= top:
        raise Unreadable("the region holds none of the picture")
    return left, top, right, bottom


def details(body: bytes, region: Box | None = None) -> dict[str, Any]:
    """A picture's format, its size in bytes and in pixels as shown, and what it says of itself."""
    with _opened(body) as image:
        exif = image.getexif()
        tags = {**exif, **exif.get_ifd(ExifTags.IFD.Exif)}
        said = {ExifTags.TAGS[tag]: value for tag, value in tags.items() if tag in ExifTags.TAGS}
        said.pop("ExifOffset", None)
        said.pop("GPSInfo", None)
        said |= {str(name): value for name, value in image.info.items() if isinstance(value, str)}
        if isinstance(comment := image.info.get("comment"), bytes):
            said["Comment"] = comment.decode(errors="replace")
        turned = exif.get(ExifTags.Base.Orientation) in _ON_ITS_SIDE
        left, top, right, bottom = _within(image.size[::-1] if turned else image.size, region)
        return {
            "Format": "JPEG" if image.format == "MPO" else image.format,
            "Size": len(body),
            "Width": right - left,
            "Height": bottom - top,
            "Metadata": {
                name: str(value).strip("\0 ")[:_LONGEST_VALUE]
                for name, value in said.items()
                if not isinstance(value, bytes)
            },
        }


def pixels(body: bytes, region: Box | None = None) -> Image.Image:
    """The first frame in RGB as a browser shows it: upright, and on white where it is clear."""
    with _opened(body) as image:
        upright = ImageOps.exif_transpose(image)
        if region:
            upright = upright.crop(_within(upright.size, region))
        if upright.mode.startswith("I;16"):
            upright = upright.convert("I").point(lambda value: value / 257)
        if not upright.has_transparency_data:
            return upright.convert("RGB")
        clear = upright.convert("RGBA")
        shown = Image.new("RGB", clear.size, "white")
        shown.paste(clear, mask=clear)
        return shown


def shrunk(body: bytes, region: Box | None, side: int) -> Image.Image:
    """The picture as a small square, each pixel a weighted mean of its surroundings."""
    return pixels(body, region).resize((side, side), Image.Resampling.BILINEAR)
