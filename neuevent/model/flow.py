"""The order of the stages. Training and prediction both run it."""

from neuevent.annotation.graph import Drafts, Graph, Node
from neuevent.extraction.modifiers import find_modifiers
from neuevent.extraction.secondary import find_secondary_edges
from neuevent.model.config import Config
from neuevent.settings import current
from neuevent.stages.judge import Judge


def primary_events(
    config: Config, judge: Judge, triggers: list[Node] | None = None
) -> tuple[Graph, Drafts]:
    graph = config.extractor.extract(judge, triggers)
    return graph, config.deprojector.deproject(judge, graph)


def add_details(config: Config, judge: Judge, graph: Graph, drafts: Drafts) -> None:
    """Sites, locations and modifiers. They are sought only for what became an event."""
    graph.edges += find_secondary_edges(judge, graph, drafts, current(config.handicaps.secondary))
    drafts.modifiers = find_modifiers(judge, graph, drafts, current(config.handicaps.modifier))
