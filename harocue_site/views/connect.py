"""Ready snippets for each way in, filled with this server's address and the chosen project."""

from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from memory.access import Right
from memory.models import Scope
from memory.scopes.tree import within
from memory.views.base import PageRequest, page

SNIPPETS = {"curl": "curl", "python": "Python", "mcp": "MCP", "mem0": "mem0"}


@page("GET")
def connect(request: PageRequest) -> HttpResponse:
    access = request.access
    projects = within(access.scopes(), access, request.GET.get("scope"), field="pk").filter(kind=Scope.Kind.PROJECT)
    project = projects.order_by("key").first()
    values = {
        "address": settings.HAROCUE_URL or request.build_absolute_uri("/").rstrip("/"),
        "project": project.key if project else "project:acme/web",
    }
    snippets = [
        (name, title, render_to_string(f"connect/snippets/{name}.txt", values).strip())
        for name, title in SNIPPETS.items()
    ]
    return render(request, "connect/connect.html", {"snippets": snippets, "manages": access.may_anywhere(Right.MANAGE)})
