"""The embedded networks, which lie beside this file. `training/` makes them.

`lattice` finds a picture's grids, `layers` takes a cheap look at all of one, `signs` reads the
cells in which that saw a large sign, and `numbers` those in which it saw small print.
"""

import os
from functools import cache
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from ...engine.errors import MissingProgramError

Name = Literal["lattice", "layers", "signs", "numbers"]

FOLDER = Path(__file__).parent


def run(name: Name, *inputs: np.ndarray) -> NDArray[np.float32]:
    feed = {f"input{n}": np.ascontiguousarray(each, np.float32) for n, each in enumerate(inputs)}
    return _load(FOLDER / f"{name}.onnx").run(None, feed)[0]


def sigmoid(logits: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-np.maximum(logits, -30)))


def softmax(logits: np.ndarray) -> np.ndarray:
    odds = np.exp(logits - logits.max(-1, keepdims=True))
    return odds / odds.sum(-1, keepdims=True)


def damaged(path: Path) -> MissingProgramError:
    return MissingProgramError(f"{path} is missing or damaged: install PuzzleLens again")


@cache
def _load(path: Path) -> Any:  # noqa: ANN401
    # Or it would store an id of the device, and report to its maker.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime  # Late, so that a typed puzzle does not wait for it.

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    # The networks are too small to gain from threads, and each picture has another size.
    options.intra_op_num_threads, options.enable_mem_pattern = 1, False
    options.log_severity_level = 4
    try:
        return onnxruntime.InferenceSession(path.read_bytes(), options, ["CPUExecutionProvider"])
    except Exception:  # Its errors share no base class of their own.
        raise damaged(path) from None
