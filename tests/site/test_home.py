from tests.cast import APP, RULES, WEB


def test_a_reviewer_sees_what_waits_in_the_chosen_scope(team):
    team.agent.propose(WEB, "Use <em>tabs</em>.")
    team.agent.propose(APP, RULES[1])
    assert team.reviewer.pages.get("/").context["desk"]["waiting"] == 2
    narrowed = team.reviewer.pages.get("/", {"scope": WEB})
    assert narrowed.context["desk"]["waiting"] == 1
    assert "Use &lt;em&gt;tabs&lt;/em&gt;." in narrowed.text


def test_an_admin_is_warned_of_a_queue_that_nobody_may_decide(team):
    team.agent.propose(WEB, RULES[0])
    assert "nobody may decide" in team.admin.pages.get("/").text
    team.add("pat", reviewer=[WEB])
    assert "nobody may decide" not in team.admin.pages.get("/").text


def test_the_side_bar_shows_only_what_the_role_may_use(team):
    def sections(member):
        groups = member.pages.get("/").context["shell"].groups
        return {link.section.url_name for _heading, links in groups for link in links}

    assert {"review", "ledger", "scopes"}.isdisjoint(sections(team.reader))
    assert {"review", "memory"} <= sections(team.reviewer)
    assert {"memory", "review"}.isdisjoint(sections(team.admin))
