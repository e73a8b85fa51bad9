"""What is kept of a table or JSON file while its preview waits, so that a person can map its columns."""

import io
import zlib
from dataclasses import dataclass
from typing import IO

from pydantic import TypeAdapter

from approvals.imports.batches import make_cipher
from approvals.imports.survey import Column, Survey
from approvals.imports.uploads import Upload
from approvals.models import Import, ImportPreview


@dataclass(frozen=True)
class FilePreview:
    upload: Upload
    has_text: bool
    columns: dict[str, Column]

    @property
    def survey(self) -> Survey:
        return Survey(has_text=self.has_text, columns=self.columns)


_stored = TypeAdapter(FilePreview)


def keep_preview(job: Import, file: IO[bytes], upload: Upload, survey: Survey) -> None:
    file.seek(0)
    ImportPreview.objects.create(
        job=job,
        sealed_file=make_cipher().encrypt(zlib.compress(file.read(), level=1)),
        sealed_columns=make_cipher().encrypt(_stored.dump_json(FilePreview(upload, survey.has_text, survey.columns))),
    )


def load_preview(job: Import) -> FilePreview | None:
    sealed = ImportPreview.objects.filter(job=job).values_list("sealed_columns", flat=True).first()
    return _stored.validate_json(make_cipher().decrypt(bytes(sealed))) if sealed else None


def load_file(job: Import) -> IO[bytes]:
    """An empty file if the import was started meanwhile."""
    sealed = ImportPreview.objects.filter(job=job).values_list("sealed_file", flat=True).first()
    return io.BytesIO(zlib.decompress(make_cipher().decrypt(bytes(sealed))) if sealed else b"")
