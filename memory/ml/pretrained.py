"""The two pretrained models: fetched once, and kept as they were published."""

from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.utils.translation import gettext
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

FILES = ("config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors")


class ModelUnavailableError(Exception):
    """A model is not on disk and could not be put there."""


@dataclass(frozen=True)
class Pretrained:
    name: str
    revision: str

    def tokenizer(self) -> Tokenizer:
        """A tokenizer that neither cuts nor pads: callers make their own windows."""
        tokenizer = Tokenizer.from_file(str(self._fetch_file("tokenizer.json")))
        tokenizer.no_truncation()
        tokenizer.no_padding()
        return tokenizer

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


EMBEDDER = Pretrained(
    name="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    revision="e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
)
READER = Pretrained(
    name="MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7",
    revision="b5113eb38ab63efdd7f280f8c144ea8b13f978ce",
)
