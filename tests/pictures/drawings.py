"""Pictures for tests."""

import io

from PIL import Image, ImageDraw


def tricolour(*colours, size=(300, 200)):
    image = Image.new("RGB", size)
    for number, colour in enumerate(colours):
        box = number * size[0] // 3, 0, size[0], size[1]
        ImageDraw.Draw(image).rectangle(box, fill=colour)
    return image


def encoded(image, format="PNG", **options):
    out = io.BytesIO()
    image.save(out, format, **options)
    return out.getvalue()


def showing(*sources):
    return "<!doctype html>" + "".join(f'<p><img src="{s}" alt="{s}"></p>' for s in sources)


FRANCE = tricolour("navy", "white", "red")
ITALY = tricolour("green", "white", "red")
