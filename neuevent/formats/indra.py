"""Statements in the JSON form that INDRA's `stmts_from_json` reads."""

import re
from collections.abc import Iterator
from typing import Any
from uuid import NAMESPACE_OID, uuid5

from neuevent.annotation.conventions import default_conventions
from neuevent.annotation.document import Document, Entity, Event
from neuevent.annotation.evidence import Evidence, evidence
from neuevent.annotation.interactions import (
    Claim,
    Interaction,
    bound_entities,
    claims,
    interactions,
)

Json = dict[str, Any]

# The amino acids that take modifications, by one-letter code.
RESIDUES = {
    "C": "cys(?:teine)?",
    "H": "his(?:tidine)?",
    "K": "lys(?:ine)?",
    "N": "asn|asparagine",
    "P": "pro(?:line)?",
    "R": "arg(?:inine)?",
    "S": "ser(?:ine)?",
    "T": "thr(?:eonine)?",
    "Y": "tyr(?:osine|osyl)?",
}
SITE = re.compile(
    "(?:"
    + "|".join(rf"(?P<{code}>(?i:{name})s?|{code}(?=\W?\d))" for code, name in RESIDUES.items())
    + r")(?: residues?)?\W*(?P<position>\d+)?\)?"
)


def statements(document: Document) -> list[Json]:
    """The document's claims that INDRA has a statement for. Nothing negated is among them."""
    support = evidence(document)
    found = []
    for number, (claim, content) in enumerate(_contents(document)):
        event = claim.event
        cited = _evidence(document, claim, support[event.id])
        # Derived from the content, so that the same input gives the same file.
        identity = uuid5(NAMESPACE_OID, ascii((number, content, cited)))
        belief = {} if event.confidence is None else {"belief": event.confidence}
        found.append(content | belief | {"id": str(identity), "evidence": [cited]})
    return found


def _contents(document: Document) -> Iterator[tuple[Claim, Json]]:
    conventions = default_conventions()
    have_enzyme = set()
    for interaction in interactions(document):
        for content in _regulations(interaction):
            yield Claim(interaction.event, interaction.speculated), content
            if interaction.process is not None:
                have_enzyme.add(interaction.process.id)

    for claim in claims(document):
        event = claim.event
        if members := bound_entities(event):
            (name,) = conventions.indra_statements["binding"]
            yield claim, {"type": name, "members": [_agent(member) for member in members]}
        elif event.type in conventions.indra_modifications and event.id not in have_enzyme:
            name, _ = conventions.indra_modifications[event.type]
            for theme in event.targets(conventions.theme_role):
                if isinstance(theme, Entity):
                    yield from ((claim, m) for m in _modifications(name, event, theme))


def _regulations(interaction: Interaction) -> list[Json]:
    """INDRA has no statement without a sign, nor any for regulated binding or localisation."""
    conventions = default_conventions()
    process = interaction.process
    source = _agent(interaction.source)
    if process is not None and process.type in conventions.indra_modifications and interaction.sign:
        name = conventions.indra_modifications[process.type][interaction.sign < 0]
        return [m | {"enz": source} for m in _modifications(name, process, interaction.target)]
    if not interaction.effect:
        return []
    names = conventions.indra_statements["activity" if process is None else "amount"]
    content = {
        "type": names[interaction.effect < 0],
        "subj": source,
        "obj": _agent(interaction.target),
    }
    return [content | {"obj_activity": "activity"} if process is None else content]


def _modifications(name: str, event: Event, substrate: Entity) -> list[Json]:
    """One statement for each site of the substrate, since a statement holds only one."""
    anchors = default_conventions().anchored_roles
    places = {(a.role, a.number) for a in event.arguments if a.target == substrate}
    sites = [
        _site(str(a.target)) for a in event.arguments if (anchors.get(a.role), a.number) in places
    ]
    known = [site for site in sites if site]
    return [{"type": name, "sub": _agent(substrate)} | site for site in known or [{}]]


def _site(text: str) -> Json:
    """The residue and position that a site such as "Ser-727" names. A domain names neither."""
    match = SITE.fullmatch(text)
    if match is None:
        return {}
    site = {"residue": next(code for code in RESIDUES if match[code])}
    return site | {"position": match["position"]} if match["position"] else site


def _agent(entity: Entity) -> Json:
    namespaces = default_conventions().indra_namespaces
    ids: dict[str, set[str]] = {}
    for reference in entity.references:
        prefix, _, identifier = reference.partition(":")
        if prefix.lower() in namespaces:
            ids.setdefault(namespaces[prefix.lower()], set()).add(identifier)
    # An agent is one thing, so a mention with several ids in a database gets none from it.
    grounding = {namespace: found.pop() for namespace, found in ids.items() if len(found) == 1}
    return {"name": str(entity), "db_refs": grounding | {"TEXT": str(entity)}}


def _evidence(document: Document, claim: Claim, support: Evidence) -> Json:
    cited: Json = {
        "source_api": "neuevent",
        "source_id": f"{document.id}:{claim.event.id}",
        "text": support.sentence,
        "annotations": {"event": str(claim.event), "section": support.section},
        "epistemics": {"hypothesis": claim.speculated},
    }
    if pmid := document.metadata.get("pmid"):
        cited |= {"pmid": pmid, "text_refs": {"PMID": pmid}}
    return cited
