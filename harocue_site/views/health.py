from django.http import HttpRequest, JsonResponse
from django.utils.translation import gettext as _

from approvals.gates.case import current_judge
from memory.errors import UnavailableError
from memory.models import Scope
from memory.pretrained import ModelUnavailableError
from memory.search import index


def load_models() -> None:
    index.vector_of("ready")
    current_judge().prepare([])


def lives(request: HttpRequest) -> JsonResponse:
    return JsonResponse({"status": "ok"})


def ready(request: HttpRequest) -> JsonResponse:
    Scope.objects.exists()
    try:
        load_models()
    except ModelUnavailableError:
        raise UnavailableError(_("The models are not in HAROCUE_MODEL_DIR.")) from None
    return JsonResponse({"status": "ready"})
