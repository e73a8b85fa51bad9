"""The tree of scopes, their policy, and who holds a role on them."""
