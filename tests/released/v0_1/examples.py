"""The stored files that several tests use, and what they hold."""

from .doors import FILES, empty_cells, printed, stored, with_entries

ALL = FILES / "formats/all.jsonl"
SOLVED = SUGURU, NINE, JIGSAW, TALL_BOXES, HEXADECIMAL = stored("solved.jsonl")
PHOTO, BOOK = FILES / "sources/photo.jpg", FILES / "sources/book.pdf"
PHOTO_SIZE = 520, 480
A4, LETTER = (595, 842), (612, 792)

_collection = stored("collection/puzzles.jsonl")
ON_PAGE_1 = _collection[:2]
# Its correction added a given in the corner, which the photo lacks.
IN_PHOTO = _collection[-1]
IN_PHOTO["givens"][0][0] = 0

WRONG_CELL, RIGHT_CELL = empty_cells(NINE)[:2]
MISTAKEN = with_entries(
    NINE,
    {
        tuple(WRONG_CELL): NINE["solution"][WRONG_CELL[0]][WRONG_CELL[1]] % 9 + 1,
        tuple(RIGHT_CELL): NINE["solution"][RIGHT_CELL[0]][RIGHT_CELL[1]],
    },
)
FINISHED = with_entries(NINE, {(r, c): NINE["solution"][r][c] for r, c in empty_cells(NINE)})
SEVERAL = {"kind": "sudoku", "givens": [[1, 2, 3, 4], [3, 4, 1, 2], [0, 1, 0, 3], [0, 3, 0, 1]]}
DIFFERING = [[2, 0], [2, 2], [3, 0], [3, 2]]
CLASHING = {"kind": "sudoku", "givens": [[1, 0, 0, 1], [0] * 4, [0] * 4, [0] * 4]}
CLASH = {"givens": [[0, 0], [0, 3]], "blocks": []}
DOUBTFUL = printed(SUGURU) | {
    "review": True,
    "doubts": [
        {"what": "given", "cell": [0, 0], "read": SUGURU["givens"][0][0], "or": None},
        {"what": "wall", "edge": [[0, 0], [0, 1]], "read": 0, "or": 1},
    ],
    "advice": ["the picture is too blurred"],
}
