from tests.cast import WEB
from tests.site.walk.route import INSPECTORS, MEMBERS, Stop, fresh_text


def some_messages(team):
    return {"body": {"scope": WEB, "messages": [{"role": "user", "content": fresh_text()}]}}


def a_conversation(team):
    return {"conversation_id": team.agent.post("/conversations", some_messages(team)["body"])["id"]}


STOPS = [
    Stop("GET", "conversations", MEMBERS - {"reader", "recorder", "admin"}),
    Stop("GET", "conversations/<uuid:conversation_id>", INSPECTORS, a_conversation),
    Stop("POST", "api/v1/conversations", {"proposer", "designer"}, some_messages),
    Stop("GET", "api/v1/conversations", MEMBERS),
    Stop("GET", "api/v1/conversations/<uuid:conversation_id>", INSPECTORS, a_conversation),
    Stop("GET", "api/v1/conversations/<uuid:conversation_id>/messages", INSPECTORS, a_conversation),
]
