from django.http import HttpRequest, JsonResponse

from approvals.judge.panel import current_judge
from memory.models import Scope
from memory.search import index


def lives(request: HttpRequest) -> JsonResponse:
    return JsonResponse({"status": "ok"})


def ready(request: HttpRequest) -> JsonResponse:
    """Whichever of the database and the two models fails raises the 503 that names it."""
    Scope.objects.exists()
    index.vector_of("ready")
    current_judge().prepare([])
    return JsonResponse({"status": "ready"})
