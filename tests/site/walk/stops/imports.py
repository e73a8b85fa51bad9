from django.core.files.uploadedfile import SimpleUploadedFile

from approvals.imports.preparing import prepare_import
from approvals.imports.uploads import Upload
from tests.approvals.imports.files import as_file, listed, send
from tests.cast import WEB
from tests.site.walk.route import INSPECTORS, MEMBERS, READERS, Stop, fresh_text

IMPORTERS = {"proposer", "designer"}


class Rewound(SimpleUploadedFile):
    """Each role sends the same file."""

    def read(self, *size):
        self.seek(0)
        return super().read(*size)


def raw_upload(team):
    return {"query": {"scope": WEB, "filename": "MEMORY.md"}, "body": listed(fresh_text())}


def form_upload(team):
    return {"body": {"scope": WEB, "file": Rewound("MEMORY.md", listed(fresh_text()))}}


def finished(team):
    return {"import_id": send(team.proposer, listed(fresh_text()))["id"]}


def previewed(team):
    upload = Upload(scope=WEB, filename="MEMORY.md")
    return {"import_id": prepare_import(upload, as_file(listed(fresh_text())), actor=team.proposer.account).pk}


def previewed_table(team):
    upload, file = Upload(scope=WEB, filename="rules.csv"), as_file(f"text\n{fresh_text()}\n")
    return {"import_id": prepare_import(upload, file, actor=team.proposer.account, may_ask=True).pk, "body": {}}


def of_the_project(team):
    return {"query": {"scope": WEB, "format": "jsonl"}}


STOPS = [
    Stop("POST", "api/v1/imports", IMPORTERS, raw_upload),
    Stop("POST", "imports/upload", IMPORTERS, form_upload),
    Stop("GET", "api/v1/imports/<uuid:import_id>/entries", INSPECTORS | {"proposer"}, finished),
    Stop("GET", "api/v1/exports", READERS, of_the_project),
    Stop("GET", "export", READERS, of_the_project),
    Stop("GET", "export/contents", READERS, of_the_project),
    *(
        stop
        for root in ("", "api/v1/")
        for stop in (
            Stop("GET", f"{root}imports", MEMBERS),
            Stop("GET", f"{root}imports/template", MEMBERS),
            Stop("POST", f"{root}imports/<uuid:import_id>/columns", {"proposer"}, previewed_table),
            Stop("GET", f"{root}imports/<uuid:import_id>", INSPECTORS | {"proposer"}, finished),
            Stop("POST", f"{root}imports/<uuid:import_id>/start", {"proposer"}, previewed),
            Stop("POST", f"{root}imports/<uuid:import_id>/stop", {"proposer"}, previewed),
        )
    ),
]
