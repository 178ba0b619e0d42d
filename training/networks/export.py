"""All the networks together, and the files that the reader runs."""

import copy
from pathlib import Path

import onnx
import onnxruntime
import torch
from torch import nn

from puzzlelens.vision.evidence.features import GROUND_TRAITS, NUMBER_CROP, SIGN_CROP

from .grids import GridNets
from .lattice import LatticeNet
from .numbers import NumberNet


class Networks(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.grids, self.lattice, self.numbers = GridNets(), LatticeNet(), NumberNet()


def export(networks: Networks, folder: Path) -> None:
    own = copy.deepcopy(networks).cpu().to(memory_format=torch.contiguous_format).eval()
    cells = [(5, 3, SIGN_CROP, SIGN_CROP), (5, GROUND_TRAITS), (5, 2)]
    for name, net, shapes, free_axes in (
        ("lattice", own.lattice, [(1, 1, 64, 64)], [2, 3]),
        ("layers", own.grids.layers, [(1, 3, 160, 192)], [2, 3]),
        ("signs", own.grids.signs, cells, [0]),
        ("numbers", own.numbers, [(5, NUMBER_CROP, NUMBER_CROP)], [0]),
    ):
        names = [f"input{number}" for number in range(len(shapes))]
        draft = folder / "draft.onnx"
        torch.onnx.export(
            net,
            tuple(torch.zeros(shape) for shape in shapes),
            draft,
            input_names=names,
            dynamic_axes={each: {axis: f"axis{axis}" for axis in free_axes} for each in names},
            opset_version=17,
            dynamo=False,
        )
        _simplify(draft)
        draft.replace(folder / f"{name}.onnx")


def _simplify(file: Path) -> None:
    """As far as suits every processor. Left to the reader, it would double the time to load."""
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
    options.optimized_model_filepath = str(file)
    onnxruntime.InferenceSession(file.read_bytes(), options, ["CPUExecutionProvider"])
    # It lists every set of operators that it knows, and an older runtime refuses the newest.
    model = onnx.load(file)
    used = {node.domain for node in model.graph.node}
    for unused in [each for each in model.opset_import if each.domain not in used]:
        model.opset_import.remove(unused)
    onnx.save(model, file)
