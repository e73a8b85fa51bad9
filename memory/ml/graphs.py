"""Building an ONNX graph in memory, and running it."""

from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import ArrayLike, NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper

RUNTIME_OPS = "com.microsoft"  # onnxruntime's own operators
INPUT = "embedded"
LARGEST_INLINE_BYTES = 1024

Shape = list[int | str | None]


class GraphBuilder:
    """A transformer's layers: from the embedded tokens, named `INPUT`, to their last states."""

    def __init__(self, inputs: dict[str, Shape]) -> None:
        self._inputs = [helper.make_tensor_value_info(name, TensorProto.FLOAT, each) for name, each in inputs.items()]
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []
        self._weights: dict[str, NDArray[Any]] = {}

    def add(self, op: str, *inputs: str | ArrayLike, **attributes: Any) -> str:
        """Appends one node, and returns the name of its output. An input that is no name becomes a constant."""
        names = [each if isinstance(each, str) else self._add_constant(np.asarray(each)) for each in inputs]
        output = f"node{len(self._nodes)}"
        self._nodes.append(helper.make_node(op, names, [output], **attributes))
        return output

    def open_session(self, output: str, *, threads: int | None) -> onnxruntime.InferenceSession:
        """With `threads` of None, a pass uses every physical core."""
        outputs = [helper.make_tensor_value_info(output, TensorProto.FLOAT, None)]
        graph = helper.make_graph(self._nodes, "layers", self._inputs, outputs, self._constants)
        opsets = [helper.make_opsetid("", 20), helper.make_opsetid(RUNTIME_OPS, 1)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=9)

        options = onnxruntime.SessionOptions()
        weights = [onnxruntime.OrtValue.ortvalue_from_numpy(each) for each in self._weights.values()]
        options.add_external_initializers(list(self._weights), weights)  # the session copies them
        options.intra_op_num_threads = threads or 0
        # Cores are shared with the web server, and a spinning thread would take them from it.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        return onnxruntime.InferenceSession(model.SerializeToString(), options, providers=["CPUExecutionProvider"])

    def _add_constant(self, value: NDArray[Any]) -> str:
        name = f"constant{len(self._constants)}"
        if value.nbytes <= LARGEST_INLINE_BYTES:
            self._constants.append(numpy_helper.from_array(value, name))
            return name
        # Weights stay out of the model's message, which is copied several times on its way to the session.
        self._weights[name] = np.ascontiguousarray(value)
        tensor = TensorProto(name=name, data_type=helper.np_dtype_to_tensor_dtype(value.dtype), dims=value.shape)
        tensor.data_location = TensorProto.EXTERNAL
        tensor.external_data.add(key="location", value=name)
        self._constants.append(tensor)
        return name
