from uuid import UUID

from ninja import Query, Router

from audit.drills.planning import NewDrill, start_drill
from audit.drills.results import DrillOut, DrillReport, find_drills, report, summarize_drill
from memory.api.base import ApiRequest, Listing, ScopedPaging

router = Router(tags=["Drills"])


@router.post("/drills", response=DrillReport)
def create_drill(request: ApiRequest, body: NewDrill) -> DrillReport:
    """It runs in the background. If one is running on the scope already, that one is the answer."""
    return report(request.access, start_drill(body, actor=request.auth.account).pk)


@router.get("/drills", response=Listing[DrillOut])
def list_drills(request: ApiRequest, query: Query[ScopedPaging]) -> Listing[DrillOut]:
    return Listing.of(find_drills(request.access, query.scope), query, summarize_drill, newest_first=True)


@router.get("/drills/{uuid:drill_id}", response=DrillReport)
def read_drill(request: ApiRequest, drill_id: UUID) -> DrillReport:
    return report(request.access, drill_id)
