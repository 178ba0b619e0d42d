"""Running the embedded networks."""

import threading
from functools import cache
from typing import Literal

import cv2
import numpy as np

from .bundled import FOLDER, bundled_file, damaged
from .evidence.signs import SIGNS
from .grid.mesh import Floats

Name = Literal["lattice", "cells", "styles", "walls"]

# The columns that `cells` gives for each cell. `styles` gives the first two.
SIGN_LOGITS = slice(len(SIGNS))
ENTRY_LOGIT = len(SIGNS)
TURN_LOGITS = slice(ENTRY_LOGIT + 1, ENTRY_LOGIT + 5)

# A network keeps its input and buffers between calls, so threads take turns.
_turn = threading.Lock()


def run(name: Name, inputs: np.ndarray) -> Floats:
    with _turn:
        net = _load(name)
        net.setInput(np.ascontiguousarray(inputs, np.float32))
        return np.array(net.forward(), np.float32)


def sigmoid(logits: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-logits.clip(-30, 30)))


def softmax(logits: np.ndarray) -> np.ndarray:
    odds = np.exp(logits - logits.max(-1, keepdims=True))
    return odds / odds.sum(-1, keepdims=True)


@cache
def _load(name: Name) -> cv2.dnn.Net:
    # As bytes, because OpenCV cannot open every path that Python can.
    path = FOLDER / "models" / f"{name}.onnx"
    try:
        net = cv2.dnn.readNetFromONNX(np.frombuffer(bundled_file(path), np.uint8))
    except cv2.error:
        raise damaged(path) from None
    if net.empty():
        raise damaged(path)
    return net
