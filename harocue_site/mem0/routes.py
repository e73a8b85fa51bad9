"""The routes of mem0's platform API, in the three versions that its clients call."""

from http import HTTPStatus
from typing import Any, Literal
from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from pydantic import AliasChoices, Field

from audit.erasure import clear_scope
from harocue_site.api import Api, ExactRenderer
from harocue_site.mem0 import adding, entities, people, reading, writing
from harocue_site.mem0.filters import Selection
from harocue_site.mem0.ids import get_org_key
from harocue_site.mem0.options import Options, read_query_string
from memory.access import Access, Right
from memory.api.base import ApiRequest, BearerToken
from memory.core.errors import RefusalError
from memory.core.inputs import Input, Remark, parse

Answer = dict[str, Any]


class KeyHeader(BearerToken):
    openapi_scheme = "token"


class MissingRouteError(RefusalError):
    status = HTTPStatus.NOT_FOUND


class PageQuery(Options):
    page: int = Field(1, ge=1, le=1_000_000)
    page_size: int = Field(1_000, ge=1, le=1_000)


class Named(Input):
    memory_id: UUID = Field(validation_alias=AliasChoices("memory_id", "id"))


class NamedUpdate(Named, writing.Update):
    pass


class BatchUpdate(Options):
    memories: list[NamedUpdate] = Field(min_length=1, max_length=writing.MOST_AT_ONCE)


class BatchDelete(Options):
    memories: list[Named] = Field(min_length=1, max_length=writing.MOST_AT_ONCE)


class MemoryFeedback(Options):
    memory_id: UUID
    feedback: Literal["POSITIVE", "NEGATIVE", "VERY_NEGATIVE"] | None = None
    feedback_reason: Remark | None = None


mem0 = Api(auth=KeyHeader(), renderer=ExactRenderer(), openapi_url=None, docs_url=None, urls_namespace="mem0")


@mem0.get("/v1/ping/")
def ping(request: ApiRequest) -> Answer:
    account = request.auth.account
    return {
        "status": "ok",
        "org_id": get_org_key(account),
        "project_id": get_org_key(account),
        "user_email": account.name,
    }


@mem0.post("/v1/memories/")
@mem0.post("/v3/memories/add/")
def add(request: ApiRequest, body: adding.Addition) -> Answer:
    people.act_for_user(request, body)
    return adding.describe_event(adding.add_messages(body, request.auth), request.access)


@mem0.get("/v1/event/{uuid:event_id}/")
def event(request: ApiRequest, event_id: UUID) -> Answer:
    people.act_for_event(request, event_id)
    return adding.describe_event(event_id, request.access)


@mem0.post("/v3/memories/search/")
def search(request: ApiRequest, body: reading.Search) -> Answer:
    return {"results": _search(request, body)}


@mem0.post("/v1/memories/search/")
@mem0.post("/v2/memories/search/")
def search_in_older_versions(request: ApiRequest, body: reading.Search) -> Answer | list[Answer]:
    return _format_answer(_search(request, body), body)


@mem0.post("/v3/memories/")
def get_all(request: ApiRequest, body: reading.ListRequest) -> Answer:
    return _list_page(request, _add_paging(body, request))


@mem0.post("/v2/memories/")
def get_all_in_version_2(request: ApiRequest, body: reading.ListRequest) -> Answer | list[Answer]:
    return _list_as_asked(request, _add_paging(body, request))


@mem0.get("/v1/memories/")
def get_all_in_version_1(request: ApiRequest) -> Answer | list[Answer]:
    return _list_as_asked(request, parse(reading.ListRequest, read_query_string(request.GET)))


@mem0.get("/v1/memories/{uuid:claim_id}/")
def get(request: ApiRequest, claim_id: UUID) -> Answer:
    return reading.get_memory(*people.find_memory(request.auth, claim_id))


@mem0.put("/v1/memories/{uuid:claim_id}/")
def update(request: ApiRequest, claim_id: UUID, body: writing.Update) -> Answer:
    return event(request, writing.update_all([(*people.find_memory(request.auth, claim_id), body)]))


@mem0.delete("/v1/memories/{uuid:claim_id}/")
def delete(request: ApiRequest, claim_id: UUID) -> Answer:
    parse(Options, read_query_string(request.GET))
    return writing.delete_all([people.find_memory_to_delete(request.auth, claim_id)])


@mem0.delete("/v1/memories/")
def delete_all(request: ApiRequest) -> Answer:
    return _delete_selected(request, parse(Selection, read_query_string(request.GET)))


@mem0.put("/v1/batch/")
def batch_update(request: ApiRequest, body: BatchUpdate) -> Answer:
    changes = [(*people.find_memory(request.auth, change.memory_id), change) for change in body.memories]
    return event(request, writing.update_all(changes))


@mem0.delete("/v1/batch/")
def batch_delete(request: ApiRequest, body: BatchDelete) -> Answer:
    claim_ids = {each.memory_id for each in body.memories}
    return writing.delete_all([people.find_memory_to_delete(request.auth, pk) for pk in claim_ids])


@mem0.get("/v1/entities/")
def list_entities(request: ApiRequest) -> Answer:
    paging = parse(PageQuery, read_query_string(request.GET))
    pages = Paginator(entities.count_by_scope(request.access), paging.page_size)
    rows = pages.page(paging.page) if paging.page <= pages.num_pages else []
    return _page(request, paging.page, paging.page_size, pages.count, list(map(entities.describe_entity, rows)))


@mem0.delete("/v1/entities/{kind}/{path:name}/")
@mem0.delete("/v2/entities/{kind}/{path:name}/")
def delete_entity(request: ApiRequest, kind: Literal["user", "agent", "run", "app"], name: str) -> Answer:
    return _delete_selected(request, parse(Selection, {f"{kind}_id": name}))


@mem0.get("/v1/memories/{uuid:claim_id}/history/")
def history(request: ApiRequest, claim_id: UUID) -> list[Answer]:
    token, claim = people.find_memory(request.auth, claim_id, in_any_status=True)
    return reading.list_history(claim, Access(token.account))


@mem0.post("/v1/feedback/")
def feedback(request: ApiRequest, body: MemoryFeedback) -> Answer:
    corrected = body.feedback in ("NEGATIVE", "VERY_NEGATIVE")
    access = Access(people.narrow_token_to_claim(request.auth, body.memory_id).account)
    reading.judge_last_showing(body.memory_id, corrected=corrected, note=body.feedback_reason or "", access=access)
    return {"id": body.memory_id, "feedback": body.feedback, "message": _("Recorded.")}


@csrf_exempt
def refuse_unknown_route(request: HttpRequest, route: str) -> HttpResponse:
    why = _("HaroCue does not offer mem0's route %(route)s. It has those for memories, batches, entities and feedback.")
    raise MissingRouteError(why % {"route": f"/{route[:200]}"})


def _search(request: ApiRequest, wanted: reading.Search) -> list[Answer]:
    """With an app_id it reads a project too, which takes the account's own roles."""
    if not any(branch.ids.app_id for branch in wanted.branches()) or not request.access.may_anywhere(Right.READ):
        people.act_for_user(request, wanted)
    return reading.search_memories(wanted, request.auth.account)


def _format_answer(memories: list[Answer], options: Options) -> Answer | list[Answer]:
    return {"results": memories} if options.output_format == "v1.1" else memories


def _add_paging(body: reading.ListRequest, request: ApiRequest) -> reading.ListRequest:
    paging = parse(PageQuery, read_query_string(request.GET))
    return body.model_copy(update=paging.model_dump(exclude_unset=True))


def _list_as_asked(request: ApiRequest, wanted: reading.ListRequest) -> Answer | list[Answer]:
    people.act_for_user(request, wanted)
    return (
        _list_page(request, wanted) if wanted.page else _format_answer(reading.list_all(wanted, request.access), wanted)
    )


def _list_page(request: ApiRequest, wanted: reading.ListRequest) -> Answer:
    people.act_for_user(request, wanted)
    return _page(
        request, wanted.page or 1, wanted.page_size or reading.PAGE_SIZE, *reading.list_page(wanted, request.access)
    )


def _page(request: ApiRequest, number: int, size: int, count: int, results: list[Answer]) -> Answer:
    def link(page: int) -> str:
        query = request.GET.copy()
        query["page"], query["page_size"] = str(page), str(size)
        return request.build_absolute_uri(f"{request.path}?{query.urlencode()}")

    return {
        "count": count,
        "next": link(number + 1) if number * size < count else None,
        "previous": link(number - 1) if number > 1 else None,
        "results": results,
    }


def _delete_selected(request: ApiRequest, wanted: Selection) -> Answer:
    """A delegate that names a person and nothing else clears their scope, chats and waiting candidates included."""
    people.act_for_user(request, wanted)
    person, (branch, *others) = request.auth.account.acting_for, wanted.branches()
    is_user_alone = branch.ids.model_fields_set == {"user_id"} and not (others or branch.condition)
    if person and is_user_alone and branch.ids.personal(request.auth.account) == person.key:
        return writing.describe_deletion(clear_scope(person.key, actor=request.auth.account).forgotten, is_done=True)
    claims = reading.select_claims(wanted, request.access)[: None if person else writing.MOST_AT_ONCE + 1]
    return writing.delete_all([(request.auth, claim) for claim in claims])
