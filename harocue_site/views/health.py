"""Whether the process lives, and whether it can do its work."""

import shutil
import tempfile

from django.conf import settings
from django.db import DatabaseError, connection, transaction
from django.http import HttpRequest, JsonResponse
from django.utils.translation import gettext as _

from approvals.judge.panel import get_judge
from memory.core.errors import UnavailableError
from memory.models import Scope
from memory.search import index

# Room for the largest request and its log.
LEAST_FREE_BYTES = 64 * 2**20


def report_liveness(request: HttpRequest) -> JsonResponse:
    return JsonResponse({"status": "ok"})


def report_readiness(request: HttpRequest) -> JsonResponse:
    """Whichever of the database, its disk and the two models fails raises the 503 that names it."""
    Scope.objects.exists()
    if not (_has_room_on_disk() if connection.vendor == "sqlite" else _can_write_a_table()):
        raise UnavailableError(_("Nothing can be saved: the database's disk is full or read-only."))
    index.embed_text("ready")
    get_judge().prepare()
    return JsonResponse({"status": "ready"})


def _has_room_on_disk() -> bool:
    """A quota or a read-only mount shows only in a write."""
    try:
        with tempfile.TemporaryFile(dir=settings.HAROCUE_DATA_DIR, buffering=0) as probe:
            probe.write(bytes(4096))
    except OSError:
        return False
    return shutil.disk_usage(settings.HAROCUE_DATA_DIR).free >= LEAST_FREE_BYTES


def _can_write_a_table() -> bool:
    """The disk is another machine's. A new table needs a new block on it, where an update might reuse one."""
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("CREATE TEMPORARY TABLE probe AS SELECT 1")
            transaction.set_rollback(True)
    except DatabaseError:
        return False
    return True
