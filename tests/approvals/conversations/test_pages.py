import re

from tests.approvals.conversations.chatting import assistant, send, user
from tests.browser import serious_findings

CHAT = [
    user("Hi! Can you find me a flight?"),
    assistant("Sure. Window or aisle seat?"),
    user("window please. I keep <b>bees</b>.\n```\nERROR no route\n```"),
]


def marked(response):
    return re.findall(r"<mark>(.*?)</mark>", response.text)


def test_a_conversations_page_says_what_came_of_each_message(team):
    page = team.reviewer.pages.get(f"/conversations/{send(team.agent, *CHAT)['id']}")
    assert marked(page) == ["Window or aisle seat?", "window please.", "I keep &lt;b&gt;bees&lt;/b&gt;."]
    assert all(words in page.text for words in ("A question", "Pasted or quoted text", "Waiting for a reviewer"))


def test_the_card_shows_the_exchange_with_only_its_own_quotes_marked(team):
    conversation = send(team.agent, *CHAT)
    seat, bees = (team.reviewer.pages.get(f"/review/{each['id']}") for each in conversation["candidates"])
    assert marked(seat) == ["Window or aisle seat?", "window please."]
    assert (len(marked(bees)), "Sure. Window or aisle seat?" in bees.text) == (1, True)
    assert f"/conversations/{conversation['id']}#turn-3" in bees.text


def test_a_reviewer_finds_a_conversation_and_goes_on_to_its_card(team, browse):
    send(team.agent, *CHAT)
    page = browse(team.reviewer, "/conversations?q=bees")
    page.click("text=Can you find me a flight?")
    page.wait_for_selector(".transcript")
    assert serious_findings(page) == []
    page.click(".turn-candidate a >> nth=0")
    assert page.inner_text(".exchange mark >> nth=-1") == "window please."
