"""Draw a hint's words on a card that lies flat on the page."""

from collections.abc import Sequence

import numpy as np

from ...drawing.marks import Mark, Note
from ..grid.mesh import Mesh
from ..picture import Pixels
from .ink import Ink, project, stamp
from .note_card import BAR, FINEST_EM, lettering
from .note_place import best_place
from .shapes import Stencil, rounded
from .style import Style

RADIUS = 0.4  # In ems.


def draw_note(
    pixels: Pixels,
    mesh: Mesh,
    style: Style,
    note: Note,
    marks: Sequence[Mark],
    neighbours: Sequence[Mesh],
) -> None:
    page = mesh.perspective()
    card, box = best_place(note, marks, mesh, style.aspect, pixels.shape[1::-1], neighbours)
    left, top, right, bottom = box
    across, down = (right - left) / card.width, (bottom - top) / card.height
    frame = page @ np.array([[across, 0, left], [0, down, top], [0, 0, 1]])
    em = np.linalg.norm(np.diff(project(frame, (0, 0, card.width, 1))[:2], axis=0)) / card.width
    oversample = 3 if em < FINEST_EM / 3 else 1
    dark, detail = style.is_dark, min(round(float(em) * oversample), FINEST_EM)
    face, rim = (
        stencil.moved(card.width / 2, card.height / 2)
        for stencil in rounded(card.width, card.height, RADIUS, detail)
    )
    bar = face.coverage * (np.arange(face.coverage.shape[1]) < BAR * detail)
    accent, text = style.colours[note.tone][dark], style.colours["given"][dark]
    title, body = lettering(card, detail)
    for stencil, colour in (
        (face, (38, 40, 46) if dark else (253, 252, 249)),
        (rim, style.colours["muted"][dark]),
        (Stencil(bar, face.box), accent),
        # Orange print on white is too faint to read.
        (title, style.colours["doubt"][dark] if note.tone == "group" else accent),
        (body, text),
    ):
        stamp(pixels, frame, stencil, Ink(colour), oversample)
