from tests.cast import ANA


def user(content, **fields):
    return {"role": "user", "content": content, **fields}


def assistant(content, **fields):
    return {"role": "assistant", "content": content, **fields}


def send(member, *messages, scope=ANA, **fields):
    return member.post("/conversations", {"scope": scope, "messages": list(messages), **fields}, wait=0.001)


def messages_of(member, conversation):
    return member.all(f"/conversations/{conversation['id']}/messages")


def texts(conversation, outcome="queued"):
    return [each["text"] for each in conversation["candidates"] if each["outcome"] == outcome]
