"""Colour arithmetic: WCAG contrast, CIE76 distance, and simulated colour blindness."""

from math import dist

# In linear RGB, at full severity: Machado, Oliveira and Fernandes (2009).
VISION = {
    "full": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "red-blind": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "green-blind": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "blue-blind": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
}
_TO_XYZ = ((0.4124, 0.3576, 0.1805), (0.2126, 0.7152, 0.0722), (0.0193, 0.1192, 0.9505))


def _linear(rgb):
    return [c / 255 / 12.92 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in rgb]


def _times(matrix, vector):
    return [sum(a * b for a, b in zip(row, vector, strict=True)) for row in matrix]


def contrast(one, other):
    dark, light = sorted(_times(_TO_XYZ, _linear(rgb))[1] for rgb in (one, other))
    return (light + 0.05) / (dark + 0.05)


def _lab(rgb, vision):
    seen = [min(max(c, 0), 1) for c in _times(VISION[vision], _linear(rgb))]
    shares = (c / sum(row) for c, row in zip(_times(_TO_XYZ, seen), _TO_XYZ, strict=True))
    x, y, z = (t ** (1 / 3) if t > 0.008856 else 7.787 * t + 16 / 116 for t in shares)
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def distance(one, other, vision):
    """About 2 is just noticeable, and from 10 on two colours are seen as different at a glance."""
    return dist(_lab(one, vision), _lab(other, vision))
