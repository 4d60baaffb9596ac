"""Pictures come out upright, in their own colours and with nothing else in them."""

import io
import struct

import pytest
from PIL import ExifTags, Image, ImageCms

from battlemap.files.images import LONGEST_SIDE, convert
from tests.server.files.fixtures import opened, saved

RED, GREEN, BLUE, WHITE = (200, 30, 30), (30, 160, 30), (30, 30, 200), (255, 255, 255)
T = Image.Transpose
AS_STORED = {
    2: T.FLIP_LEFT_RIGHT,
    3: T.ROTATE_180,
    4: T.FLIP_TOP_BOTTOM,
    5: T.TRANSPOSE,
    6: T.ROTATE_90,
    7: T.TRANSVERSE,
    8: T.ROTATE_270,
}


def quarters():
    image = Image.new("RGB", (96, 64), WHITE)
    for colour, box in ((RED, (0, 0, 48, 32)), (GREEN, (48, 0, 96, 32)), (BLUE, (0, 32, 48, 64))):
        image.paste(colour, box)
    return image


def converted(data):
    return opened(convert(io.BytesIO(data)).webp)


def assert_is_quarters(image):
    assert image.size == (96, 64)
    seen = [band for y in (16, 48) for x in (24, 72) for band in image.getpixel((x, y))[:3]]
    assert seen == pytest.approx([*RED, *GREEN, *BLUE, *WHITE], abs=8)


@pytest.mark.parametrize("orientation", AS_STORED)
@pytest.mark.parametrize(
    ("kind", "mode", "options"),
    [
        ("JPEG", "RGB", {}),
        ("PNG", "RGB", {}),
        ("WEBP", "RGB", {}),
        ("TIFF", "RGB", {}),
        ("TIFF", "CMYK", {}),
        ("TIFF", "RGBA", {}),
        ("TIFF", "RGB", {"compression": "tiff_lzw"}),
    ],
)
def test_a_turned_picture_comes_out_upright(tmp_path, kind, mode, options, orientation):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    stored = quarters().convert(mode).transpose(AS_STORED[orientation])
    stored.save(path := tmp_path / "map", kind, exif=exif, **options)
    with path.open("rb") as file:
        picture = convert(file)
    assert picture.pixels == (96, 64)
    assert_is_quarters(opened(picture.webp))


@pytest.mark.parametrize(("kind", "mode"), [("JPEG", "CMYK"), ("TIFF", "CMYK"), ("PNG", "P")])
def test_inks_and_palettes_keep_their_colours(kind, mode):
    image = quarters().convert(mode, palette=Image.Palette.ADAPTIVE)
    assert_is_quarters(converted(saved(image, kind)))


@pytest.mark.parametrize(
    ("kind", "mode"), [("PNG", "RGBA"), ("WEBP", "RGBA"), ("PNG", "LA"), ("PNG", "P")]
)
def test_what_is_transparent_stays_so(kind, mode):
    image = Image.new("RGBA", (64, 64))
    image.paste((90, 90, 90, 255), (0, 0, 32, 64))
    result = converted(saved(image.convert(mode), kind))
    assert result.getpixel((8, 8)) == pytest.approx((90, 90, 90, 255), abs=4)
    assert result.getpixel((56, 8))[3] == 0


@pytest.mark.parametrize(("kind", "mode"), [("PNG", "I;16"), ("TIFF", "I;16"), ("TIFF", "I;16B")])
def test_deep_grey_is_scaled_rather_than_clipped(kind, mode):
    image = Image.frombytes(
        mode, (16, 16), struct.pack(">H" if "B" in mode else "<H", 0x4000) * 256
    )
    assert converted(saved(image, kind)).getpixel((8, 8)) == pytest.approx((64, 64, 64), abs=2)


def swapped_profile():
    """sRGB with its red and blue changed over."""
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return srgb.replace(b"rXYZ", b"----").replace(b"bXYZ", b"rXYZ").replace(b"----", b"bXYZ")


@pytest.mark.parametrize("mode", ["RGB", "RGBA"])
@pytest.mark.parametrize(
    ("profile", "expected"), [(swapped_profile(), BLUE), (b"broken", RED)], ids=["sound", "broken"]
)
def test_a_colour_profile_is_applied_unless_it_is_broken(mode, profile, expected):
    result = converted(saved(Image.new(mode, (16, 16), RED), icc_profile=profile))
    assert result.convert("RGBA").getpixel((8, 8)) == pytest.approx((*expected, 255), abs=5)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_no_metadata_is_kept(kind):
    exif = Image.Exif()
    exif[ExifTags.Base.Artist] = "Secret"
    data = saved(quarters(), kind, exif=exif, xmp=b"<Secret/>", icc_profile=swapped_profile())
    webp = convert(io.BytesIO(data)).webp
    assert b"Secret" in data
    assert b"Secret" not in webp
    assert not {"exif", "xmp", "icc_profile"} & opened(webp).info.keys()


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_scaling_down_leaves_a_far_line_where_it_was(kind):
    image = Image.new("L", (12_001, 90), 255)
    image.paste(0, (11_900, 0, 11_903, 90))
    picture = convert(io.BytesIO(saved(image, kind)))
    small = opened(picture.webp).convert("L")
    darkest = min(range(small.width), key=lambda x: small.getpixel((x, 15)))
    assert (picture.pixels, small.width) == ((12_001, 90), LONGEST_SIDE)
    assert darkest + 0.5 == pytest.approx(11_901.5 * LONGEST_SIDE / 12_001, abs=1)
