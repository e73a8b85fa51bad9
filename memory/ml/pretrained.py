"""The two pretrained models: fetched once, converted to ONNX once, and run without torch."""

import logging
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import onnxruntime
from django.conf import settings
from django.utils.translation import gettext
from filelock import FileLock
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

logger = logging.getLogger(__name__)

FILES = ("config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors")
EXPORTER = Path(__file__).with_name("onnx_export.py")
EXPORT_VERSION = 1  # raise it when the exporter changes, so that cached graphs are made again


class ModelUnavailableError(Exception):
    """A model is not on disk and could not be put there."""


@dataclass(frozen=True)
class Pretrained:
    name: str
    revision: str
    kind: str  # which of the exporter's graphs it becomes

    def tokenizer(self) -> Tokenizer:
        """A tokenizer that neither cuts nor pads: callers make their own windows."""
        tokenizer = Tokenizer.from_file(str(self._fetch_file("tokenizer.json")))
        tokenizer.no_truncation()
        tokenizer.no_padding()
        return tokenizer

    def session(self) -> onnxruntime.InferenceSession:
        options = onnxruntime.SessionOptions()
        # Cores are shared with the web server, and a spinning thread would take them from it.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        return onnxruntime.InferenceSession(self._graph(), options, providers=["CPUExecutionProvider"])

    def fetch(self) -> Path:
        """The folder of the model's published files. Those already on disk cost no network call."""
        paths = [self._fetch_file(filename) for filename in FILES]
        return paths[0].parent

    def _fetch_file(self, filename: str) -> Path:
        try:
            return Path(
                hf_hub_download(self.name, filename, revision=self.revision, cache_dir=settings.HAROCUE_MODEL_DIR)
            )
        except Exception as error:  # the hub's client raises its own errors, its HTTP library's and the disk's
            message = gettext(
                "The model %(name)s can't be fetched. Connect this machine to the model hub once, or copy the "
                "models from another installation into HAROCUE_MODEL_DIR (now %(folder)s)."
            )
            raise ModelUnavailableError(message % {"name": self.name, "folder": settings.HAROCUE_MODEL_DIR}) from error

    def _graph(self) -> Path:
        folder = Path(settings.HAROCUE_MODEL_DIR) / "onnx" / f"{self.kind}-{self.revision[:12]}-{EXPORT_VERSION}"
        if not folder.exists():
            source = self.fetch()
            with FileLock(folder.with_suffix(".lock")):
                if not folder.exists():
                    self._export(source, folder)
        return folder / "model.onnx"

    def _export(self, source: Path, folder: Path) -> None:
        """Convert in a child process, which takes torch and its gigabytes away with it."""
        logger.info("Converting %s to ONNX. This happens once.", self.name)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            draft = Path(scratch) / "draft"
            draft.mkdir()
            command = [sys.executable, "-P", str(EXPORTER), self.kind, str(source), str(draft / "model.onnx")]
            export = subprocess.run(command, capture_output=True, text=True, check=False)  # noqa: S603
            if export.returncode:
                logger.error("The conversion ended with status %s:\n%s", export.returncode, export.stderr)
                message = gettext(
                    "The model %(name)s can't be converted. It needs 4 GB of memory, and room in HAROCUE_MODEL_DIR."
                )
                raise ModelUnavailableError(message % {"name": self.name})
            draft.rename(folder)


EMBEDDER = Pretrained(
    name="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    revision="e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    kind="embedder",
)
READER = Pretrained(
    name="MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7",
    revision="b5113eb38ab63efdd7f280f8c144ea8b13f978ce",
    kind="reader",
)
