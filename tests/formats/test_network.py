import io
import json

import networkx

from neuevent.formats.network import Network
from tests.notation import Sketch


def inhibition(name, source, target, *modifiers, references=(), confidence=None):
    sketch = Sketch(f"{source} blocks expression of {target}", name)
    sketch.entity(target, references=references)
    inner = sketch.event("Gene_expression", "expression", Theme=target)
    sketch.event(
        "Negative_regulation",
        "blocks",
        *modifiers,
        Theme=inner,
        Cause=source,
        confidence=confidence,
    )
    return sketch.document(metadata={"pmid": name})


def network_of(*documents):
    network = Network()
    for document in documents:
        network.add(document)
    return network


def test_proteins_merge_by_id_or_else_by_name():
    tnf = ("NCBIGene:7124",)
    graph = network_of(
        inhibition("1", "IL-10", "TNF", references=tnf, confidence=0.6),
        inhibition("2", "il10", "cachectin", "Speculation", references=tnf, confidence=0.9),
        inhibition("3", "IL-10", "TNF", "Negation", references=tnf),
        inhibition("4", "IL-10", "TNF", "Speculation", references=("NCBIGene:21926",)),
    ).graph
    assert set(graph) == {"IL-10", "NCBIGene:7124", "NCBIGene:21926"}
    assert graph.nodes["NCBIGene:7124"]["names"] == ["TNF", "cachectin"]
    (human,) = graph["IL-10"]["NCBIGene:7124"].values()
    assert (human["relation"], human["sign"]) == ("inhibits Gene_expression of", -1)
    assert (human["count"], human["pmids"], human["confidence"]) == (2, ["1", "2"], 0.9)
    assert [cited["speculated"] for cited in human["evidence"]] == [False, True]
    (mouse,) = graph["IL-10"]["NCBIGene:21926"].values()
    assert (human["speculated"], mouse["speculated"]) == (False, True)


def test_binding_goes_both_ways_and_a_sentence_counts_once():
    sketch = Sketch("A binds and holds B but not C")
    sketch.event("Binding", "binds", Theme="A", Theme2="B")
    sketch.event("Binding", "holds", Theme="B", Theme2="A")
    sketch.event("Binding", "binds", "Negation", Theme="A", Theme2="C")
    graph = network_of(sketch.document()).graph
    assert sorted(graph.edges(data="count")) == [("A", "B", 1), ("B", "A", 1)]


def test_networkx_reads_the_graphml():
    file = io.BytesIO()
    network_of(inhibition("1", "<A&\x01B>", "IκBα", confidence=0.5)).write_graphml(file)
    ((source, target, edge),) = networkx.parse_graphml(file.getvalue()).edges(data=True)
    assert (source, target) == ("<A&\ufffdB>", "IκBα")
    assert (edge["sign"], edge["count"], edge["confidence"]) == (-1, 1, 0.5)
    assert json.loads(edge["evidence"])[0]["sentence"] == "<A&\x01B> blocks expression of IκBα"
