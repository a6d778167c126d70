"""The phones' address as a QR code."""

import io

import segno


def as_svg(url: str) -> bytes:
    drawn = io.BytesIO()
    segno.make_qr(url).save(drawn, kind="svg", light="white", omitsize=True)
    return drawn.getvalue()


def as_rows(url: str) -> list[str]:
    """Half blocks, which stand for the light parts. The margin is half the usual, to fit 24 rows."""
    drawn = io.StringIO()
    segno.make_qr(url).terminal(drawn, border=2, compact=True)
    return drawn.getvalue().splitlines()
