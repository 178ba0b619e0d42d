"""The embedded networks, which lie beside this file. `training/` makes them.

`lattice` marks a grid's nodes and cells, `cells` reads each cell alone, `comparison` corrects that
by comparing a grid's cells with each other, and `walls` tells walls from thin lines.
"""

import threading
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Literal

import cv2
import numpy as np
from numpy.typing import NDArray

from ...engine.errors import MissingProgramError

Name = Literal["lattice", "cells", "comparison", "walls"]

FOLDER = Path(__file__).parent

# A network keeps its input and buffers between calls, so threads take turns.
_turn = threading.Lock()


def run(name: Name, inputs: np.ndarray) -> NDArray[np.float32]:
    with _turn:
        net = _load(FOLDER / f"{name}.onnx")
        net.setInput(np.ascontiguousarray(inputs, np.float32))
        return np.array(net.forward(), np.float32)


def sigmoid(logits: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-logits.clip(-30, 30)))


def softmax(logits: np.ndarray) -> np.ndarray:
    odds = np.exp(logits - logits.max(-1, keepdims=True))
    return odds / odds.sum(-1, keepdims=True)


@cache
def _load(path: Path) -> cv2.dnn.Net:
    with suppress(OSError, cv2.error):
        # As bytes, because OpenCV cannot open every path that Python can.
        net = cv2.dnn.readNetFromONNX(np.frombuffer(path.read_bytes(), np.uint8))
        if not net.empty():
            return net
    raise MissingProgramError(f"{path} is missing or damaged: install PuzzleLens again")
