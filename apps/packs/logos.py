"""The buyer's logo, drawn afresh so that nothing but its pixels reaches the pack."""

from functools import partial
from io import BytesIO

from PIL import Image, ImageOps

from apps.files.actions import MEGABYTE
from apps.files.models import Attachment
from evidencepack.core.errors import InputError

SIZE_LIMIT = 5 * MEGABYTE
PIXEL_LIMIT = 25_000_000
_PRINTED_PIXELS = (1000, 600)


def clean_logo(upload: Attachment) -> Attachment:
    if len(upload.content) > SIZE_LIMIT:
        raise InputError(f"{upload.name} is larger than the limit of {SIZE_LIMIT // MEGABYTE} MB.", field="file")
    too_large = InputError(f"{upload.name} has more than {PIXEL_LIMIT // 10**6} million pixels.", field="file")
    opened = partial(Image.open, formats=["PNG", "JPEG"])
    try:
        opened(BytesIO(upload.content)).verify()
        with opened(BytesIO(upload.content)) as image:
            if image.width * image.height > PIXEL_LIMIT:
                raise too_large
            pixels = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError):
        raise InputError(f"{upload.name} is not a whole PNG or JPEG image.", field="file") from None
    pixels.thumbnail(_PRINTED_PIXELS)
    logo, png = Image.new("RGB", pixels.size, "white"), BytesIO()
    logo.paste(pixels, mask=pixels)
    logo.save(png, "PNG")
    return Attachment("logo.png", png.getvalue())
