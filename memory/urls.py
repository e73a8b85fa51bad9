from django.urls import path

from memory.views import browsing, exports, glossary
from memory.views.access import accounts, channels, groups, notices, policy, profile, scopes, tokens

urlpatterns = [
    # Claims
    path("memory", browsing.browse, name="memory"),
    path("export", exports.export, name="export"),
    path("export/contents", exports.contents, name="export-contents"),
    path("glossary", glossary.show_glossary, name="glossary"),
    # Scopes, accounts and notices
    path("scopes", scopes.show_scope, name="scopes"),
    path("scopes/new", scopes.add_scope, name="add-scope"),
    path("scopes/rename", scopes.rename_scope, name="rename-scope"),
    path("scopes/archive", scopes.archive_scope, name="archive-scope"),
    path("scopes/owner", scopes.set_owner, name="set-owner"),
    path("scopes/grant", scopes.add_role, name="grant-role"),
    path("scopes/revoke", scopes.remove_role, name="revoke-role"),
    path("scopes/policy", policy.edit_policy, name="policy"),
    path("scopes/new-person", accounts.add_person, name="add-person"),
    path("scopes/new-agent", accounts.add_agent, name="add-agent"),
    path("scopes/accounts", accounts.list_accounts, name="accounts"),
    path("scopes/accounts/<name>", accounts.show_account, name="account"),
    path("scopes/accounts/<name>/link", accounts.make_link, name="new-link"),
    path("scopes/accounts/<name>/standing", accounts.suspend_or_reinstate, name="account-standing"),
    path("scopes/accounts/<name>/reset", accounts.reset_account, name="reset-credentials"),
    path("scopes/accounts/<name>/tokens", tokens.add_token, name="issue-token"),
    path("scopes/tokens/<uuid:token_id>/rotate", tokens.replace_token, name="rotate-token"),
    path("scopes/tokens/<uuid:token_id>/revoke", tokens.end_token, name="revoke-token"),
    path("scopes/groups", groups.list_groups, name="groups"),
    path("scopes/groups/new", groups.add_group, name="add-group"),
    path("scopes/groups/<uuid:group_id>", groups.show_group, name="group"),
    path("scopes/groups/<uuid:group_id>/change", groups.change_group, name="change-group"),
    path("scopes/groups/<uuid:group_id>/delete", groups.delete_group, name="delete-group"),
    path("scopes/groups/<uuid:group_id>/add", groups.add_member, name="add-member"),
    path("scopes/groups/<uuid:group_id>/remove", groups.remove_member, name="remove-member"),
    path("profile", profile.show_profile, name="profile"),
    path("profile/email", profile.save_address, name="own-email"),
    path("profile/password", profile.save_password, name="own-password"),
    path("profile/notices", profile.save_deliveries, name="own-deliveries"),
    path("channels", channels.list_channels, name="channels"),
    path("channels/new", channels.add_channel, name="add-channel"),
    path("channels/<uuid:channel_id>/test", channels.try_channel, name="try-channel"),
    path("channels/<uuid:channel_id>/remove", channels.remove_channel, name="remove-channel"),
    path("notices", notices.list_notices, name="notices"),
    path("notices/read", notices.read_notices, name="read-notices"),
    path("notices/<uuid:notice_id>/open", notices.open_notice, name="open-notice"),
]
