"""Building an ONNX graph in memory, and running it."""

from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import ArrayLike
from onnx import NodeProto, TensorProto, helper, numpy_helper

from memory.ml.cores import find_core_limit

RUNTIME_OPS = "com.microsoft"  # onnxruntime's own operators
INPUT = "embedded"


class GraphBuilder:
    """A transformer's layers over one sequence: from its embedded tokens, named `INPUT`, to their last states."""

    def __init__(self) -> None:
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []

    def add(self, op: str, *inputs: str | ArrayLike, **attributes: Any) -> str:
        """Appends one node, and returns the name of its output. An input that is no name becomes a constant."""
        names = [each if isinstance(each, str) else self._add_constant(each) for each in inputs]
        output = f"node{len(self._nodes)}"
        self._nodes.append(helper.make_node(op, names, [output], **attributes))
        return output

    def serialize(self, output: str, shape: list[int | str | None]) -> bytes:
        """The input and the output have the same shape."""
        ends = [[helper.make_tensor_value_info(name, TensorProto.FLOAT, shape)] for name in (INPUT, output)]
        graph = helper.make_graph(self._nodes, "layers", ends[0], ends[1], self._constants)
        opsets = [helper.make_opsetid("", 20), helper.make_opsetid(RUNTIME_OPS, 1)]
        return bytes(helper.make_model(graph, opset_imports=opsets, ir_version=9).SerializeToString())

    def _add_constant(self, value: ArrayLike) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.asarray(value), name))
        return name


def open_session(graph: bytes) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = find_core_limit() or 0  # 0 is one for each physical core
    # Cores are shared with the web server, and a spinning thread would take them from it.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
