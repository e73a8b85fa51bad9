from django.urls import path

from memory.views import browsing, exports
from memory.views.access import accounts, groups, notices, policy, profile, scopes, tokens

urlpatterns = [
    # Claims
    path("memory", browsing.browse, name="memory"),
    path("export", exports.export, name="export"),
    # Scopes, accounts and notices
    path("scopes", scopes.scopes, name="scopes"),
    path("scopes/new", scopes.add_scope, name="add-scope"),
    path("scopes/owner", scopes.set_owner, name="set-owner"),
    path("scopes/grant", scopes.grant, name="grant-role"),
    path("scopes/revoke", scopes.revoke, name="revoke-role"),
    path("scopes/policy", policy.policy, name="policy"),
    path("scopes/new-person", accounts.add_person, name="add-person"),
    path("scopes/new-agent", accounts.add_agent, name="add-agent"),
    path("scopes/accounts", accounts.accounts, name="accounts"),
    path("scopes/accounts/<name>", accounts.account, name="account"),
    path("scopes/accounts/<name>/link", accounts.new_link, name="new-link"),
    path("scopes/accounts/<name>/standing", accounts.standing, name="account-standing"),
    path("scopes/accounts/<name>/reset", accounts.reset, name="reset-credentials"),
    path("scopes/accounts/<name>/tokens", tokens.issue, name="issue-token"),
    path("scopes/tokens/<uuid:token_id>/rotate", tokens.rotate, name="rotate-token"),
    path("scopes/tokens/<uuid:token_id>/revoke", tokens.revoke, name="revoke-token"),
    path("scopes/groups", groups.listing, name="groups"),
    path("scopes/groups/new", groups.add, name="add-group"),
    path("scopes/groups/<uuid:group_id>", groups.group, name="group"),
    path("scopes/groups/<uuid:group_id>/change", groups.change, name="change-group"),
    path("scopes/groups/<uuid:group_id>/delete", groups.delete, name="delete-group"),
    path("scopes/groups/<uuid:group_id>/add", groups.add_member, name="add-member"),
    path("scopes/groups/<uuid:group_id>/remove", groups.remove_member, name="remove-member"),
    path("profile", profile.profile, name="profile"),
    path("profile/email", profile.email, name="own-email"),
    path("profile/password", profile.password, name="own-password"),
    path("profile/notices", profile.deliveries, name="own-deliveries"),
    path("notices", notices.notices, name="notices"),
    path("notices/read", notices.read_all, name="read-notices"),
    path("notices/<uuid:notice_id>/open", notices.open_notice, name="open-notice"),
]
