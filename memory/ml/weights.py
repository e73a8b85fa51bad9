"""Reading a published model's weights from its safetensors file."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

Matrix = NDArray[np.float32]


@dataclass(frozen=True)
class WeightsFile:
    """The file is mapped only during a read. Left mapped, all of it would in time count as the process's memory."""

    path: Path

    def read(self, name: str) -> Matrix:
        with safe_open(self.path, "numpy") as file:
            return np.asarray(file.get_tensor(name), np.float32)

    def read_rows(self, name: str, rows: Sequence[int]) -> Matrix:
        """For a vocabulary's table, which is most of a multilingual model and is never loaded whole."""
        with safe_open(self.path, "numpy") as file:
            table = file.get_slice(name)
            return np.concatenate([table[row : row + 1] for row in rows], dtype=np.float32)
