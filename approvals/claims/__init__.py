"""People's changes to stored claims: new versions, narrowing, publication and coexistence."""
