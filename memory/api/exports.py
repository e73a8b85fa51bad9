from django.http import StreamingHttpResponse
from ninja import Query, Router

from memory.api.base import ApiRequest
from memory.exports import WRITERS, ExportRequest, export_memory

router = Router(tags=["Exports"])

AS_FILE = {
    "responses": {
        200: {
            "content": {media_type: {"schema": {"type": "string"}} for _write, _ending, media_type in WRITERS.values()}
        }
    }
}


@router.get("/exports", openapi_extra=AS_FILE)
def export(request: ApiRequest, query: Query[ExportRequest]) -> StreamingHttpResponse:
    """What a recall in the scope is served, as a file. A mere reader gets no speakers."""
    return export_memory(query, actor=request.auth.account).as_download()
