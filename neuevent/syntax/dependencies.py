"""Collapsed dependencies, propagated across conjunctions (de Marneffe and Manning 2008).

Reads the labels of Universal Dependencies, versions 1 and 2, and of Stanford basic dependencies.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from neuevent.arrays import Bools, Ints, join, offsets_of
from neuevent.syntax.pieces import PART
from neuevent.syntax.tokens import Sentences

_SUBJECTS = {"nsubj", "nsubjpass", "nsubj:pass"}
_SHARED_AFTER = {"dobj", "obj", "nmod", "obl", "prep", "agent"}
_SHARED_BEFORE = {"compound", "nn", "amod"}
_PEERS = {"conj", "appos", f"{PART}_/"}
# Steps that stay within one noun phrase or list.
_LOOSE = {*_PEERS, "compound", "nn", "dep", "nummod", "num"}


@dataclass(frozen=True)
class Dependencies:
    """Each dependency twice, once from either end, grouped by the token that it leaves."""

    offsets: Ints
    neighbour: Ints
    label: Ints  # an index into `names`
    names: list[str]  # ">nmod_of" leads down to a dependent, and "<nmod_of" up from one
    loose: Bools  # per name
    governor: Ints  # per token, in the collapsed tree
    relation: Ints  # per token, the label up to its governor
    leader: Ints  # per token, the first member of the list or apposition that it is in


def collapse(sentences: Sentences, head: Ints, label: Ints, labels: Sequence[str]) -> Dependencies:
    token = np.arange(len(head))
    head, label, marker = _fold_prepositions(sentences, head, label, labels)
    width = len(sentences.words) + 1
    kinds, relation = np.unique(label * width + marker + 1, return_inverse=True)
    names = [
        labels[kind] + (f"_{sentences.words[word - 1].lower()}" if word else "")
        for kind, word in zip(*np.divmod(kinds, width), strict=True)
    ]

    def among(wanted: set[str]) -> Bools:
        return np.array([name in wanted for name in names], bool)[relation] | _has(
            label, labels, wanted
        )

    linked = (head != token) & ~(_has(label, labels, {"punct"}) & ~np.isin(token, head))
    peer = among(_PEERS) & linked
    first = np.where(peer, head, token)
    for _ in range(4):
        first = first[first]
    # A conjunct stands in the same relation to the governor as the first conjunct does.
    heirs = token[peer & linked[first]]
    edges = [(head[linked], token[linked], relation[linked])]
    edges.append((head[first[heirs]], heirs, relation[first[heirs]]))

    # It shares that one's dependents outside the list, unless it has its own of the kind.
    subject = among(_SUBJECTS)
    controlled = _has(label, labels, {"xcomp"})
    sharers = token[(_has(label, labels, {"conj"}) | controlled) & linked]
    shareable = token[linked & (subject | among(_SHARED_AFTER | _SHARED_BEFORE))]
    i, j = join(head[sharers], head[shareable])
    sharer, shared = sharers[i], shareable[j]
    kind = np.where(subject, len(names), relation)
    own = np.isin(
        sharer * (len(names) + 1) + kind[shared], (head * (len(names) + 1) + kind)[linked]
    )
    outside = np.where(among(_SHARED_AFTER)[shared], shared > sharer, shared < head[sharer])
    kept = ~own & (subject[shared] | (outside & ~controlled[sharer]))
    edges.append((sharer[kept], shared[kept], relation[shared[kept]]))

    above, below, kind = map(np.concatenate, zip(*edges, strict=True))
    source = np.concatenate([above, below])
    order = np.argsort(source, kind="stable")
    directed = [f"{way}{name}" for way in "><" for name in names]
    return Dependencies(
        offsets=offsets_of(np.bincount(source, minlength=len(token))),
        neighbour=np.concatenate([below, above])[order],
        label=np.concatenate([kind, kind + len(names)])[order],
        names=directed,
        loose=np.array([name[1:] in _LOOSE for name in directed], bool),
        governor=head,
        leader=first,
        relation=relation + len(names),
    )


def _has(label: Ints, labels: Sequence[str], wanted: set[str]) -> Bools:
    return np.array([name in wanted for name in labels])[label]


def _fold_prepositions(
    sentences: Sentences, head: Ints, label: Ints, labels: Sequence[str]
) -> tuple[Ints, Ints, Ints]:
    """Heads, labels, and the word (or -1) that qualifies each label."""
    marker = np.full(len(head), -1)
    markers = np.flatnonzero(_has(label, labels, {"case", "mark"}))[::-1]
    markers = markers[~_has(label[head[markers]], labels, {"conj", "ccomp", "xcomp", "root"})]
    marker[head[markers]] = sentences.word[markers]
    objects = _has(label, labels, {"pobj", "pcomp"}) & _has(label[head], labels, {"prep", "agent"})
    marker[objects] = sentences.word[head[objects]]
    if "/" in sentences.words:
        slash = sentences.words.index("/")
        before_head = (sentences.word[head - 1] == slash) & (np.arange(len(head)) < head - 1)
        marker[_has(label, labels, {PART}) & before_head] = slash
    return np.where(objects, head[head], head), np.where(objects, label[head], label), marker
