"""The MCP server's tools, resources and prompts, under their wire names. None of them approves."""

from mcp.server.mcpserver import MCPServer
from mcp.types import ToolAnnotations

from harocue_site.mcp import proposing, reading

READS = ToolAnnotations(read_only_hint=True, open_world_hint=False)
ADDS = ToolAnnotations(destructive_hint=False, open_world_hint=False)

server = MCPServer(
    "HaroCue",
    instructions=(
        "Long-term memory that people govern. Load the briefing when a task starts, and recall when a question comes "
        "up. Remember only what will matter later."
    ),
    extensions=[reading.BriefingResources()],
    log_level=None,
    subscriptions=False,
)
server.add_tool(reading.get_briefing, "briefing", annotations=READS)
server.add_tool(reading.recall_memories, "recall", annotations=READS)
server.add_tool(proposing.propose_memory, "remember", annotations=ADDS)
server.add_tool(proposing.get_proposal_status, "proposal_status", annotations=READS)
server.add_tool(proposing.report_memory, "report", annotations=ADDS)
server.resource(reading.BRIEFING_URI + "{+scope}{?user,task}", name="briefing", mime_type=reading.MARKDOWN)(
    reading.read_briefing
)
server.prompt("briefing")(reading.prompt_with_briefing)
