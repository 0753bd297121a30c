"""Capitals three pixels wide and five tall, for captions."""

from __future__ import annotations

import numpy as np

from ._art import Cells

# One octal digit a row, from the top; the highest bit is the leftmost pixel.
_GLYPHS = {
    "A": "25755", "B": "65656", "C": "34443", "D": "65556", "E": "74647", "F": "74644", "G": "34553",
    "H": "55755", "I": "72227", "J": "11152", "K": "55655", "L": "44447", "M": "57755", "N": "65555",
    "O": "25552", "P": "65644", "Q": "25563", "R": "65655", "S": "34216", "T": "72222", "U": "55557",
    "V": "55552", "W": "55775", "X": "55255", "Y": "55222", "Z": "71247", " ": "00000",
}  # fmt: skip


def lettering(text: str) -> Cells:
    """Ones where `text` has ink."""
    rows = np.array([[int(digit) for digit in _GLYPHS[letter]] for letter in text]).T
    bits = (rows[..., None] & (4, 2, 1, 0)) > 0
    return np.asarray(bits.reshape(5, -1)[:, :-1], np.uint8)
