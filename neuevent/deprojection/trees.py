"""Decision trees over named yes-or-no features, kept as plain JSON."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import Any

import numpy as np

# A question, {"if": feature, "yes": tree, "no": tree}, or a leaf, {"class": name, "seen": counts}.
Tree = dict[str, Any]
Example = tuple[Collection[str], str]  # the features that hold, and the class

_FEWEST_EXAMPLES = 3
_DEEPEST = 24
_CONFIDENCE = 0.25  # C4.5's default


def learn_tree(examples: Sequence[Example], default: str) -> Tree:
    """Grown by information gain and pruned as in C4.5. With too few examples it says `default`."""
    # Imported here because prediction has no use for it, and it is slow to load.
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.tree import DecisionTreeClassifier

    if len(examples) < _FEWEST_EXAMPLES:
        return {"class": default, "seen": dict(Counter(label for _, label in examples))}
    table = DictVectorizer(dtype=np.float32)
    rows = table.fit_transform(dict.fromkeys(features, 1) for features, _ in examples)
    rows.indices, rows.indptr = rows.indices.astype(np.int32), rows.indptr.astype(np.int32)
    learner = DecisionTreeClassifier(
        criterion="entropy", min_samples_leaf=2, max_depth=_DEEPEST, random_state=0
    )
    grown = learner.fit(rows, [label for _, label in examples]).tree_

    def pruned(node: int, here: Sequence[Example]) -> tuple[Tree, float]:
        seen = Counter(label for _, label in here)
        label, right = seen.most_common(1)[0]
        leaf, errors = {"class": label, "seen": dict(seen)}, _likely_errors(right, len(here))
        if grown.children_left[node] < 0:
            return leaf, errors
        name = table.feature_names_[grown.feature[node]]
        yes, yes_errors = pruned(grown.children_right[node], [e for e in here if name in e[0]])
        no, no_errors = pruned(grown.children_left[node], [e for e in here if name not in e[0]])
        if errors <= yes_errors + no_errors or yes.get("class", 0) == no.get("class", 1):
            return leaf, errors
        return {"if": name, "yes": yes, "no": no}, yes_errors + no_errors

    return pruned(0, examples)[0]


def _likely_errors(right: int, count: int) -> float:
    """A pessimist's estimate for a leaf: the upper confidence limit of its errors."""
    from scipy.special import betaincinv

    return count * float(betaincinv(count - right + 1, right, 1 - _CONFIDENCE))


def classify(tree: Tree, features: Collection[str]) -> str:
    while "if" in tree:
        tree = tree["yes" if tree["if"] in features else "no"]
    return tree["class"]


def tree_lines(tree: Tree, indent: str = "") -> Iterator[str]:
    """As nested `if` statements. A leaf shows how many of its training examples had its class."""
    if "class" in tree:
        seen = tree["seen"]
        yield f"{indent}{tree['class']} ({seen.get(tree['class'], 0)} of {sum(seen.values())})"
        return
    keyword = "if"
    while "if" in tree:
        yield f"{indent}{keyword} {tree['if']}:"
        yield from tree_lines(tree["yes"], indent + "  ")
        keyword, tree = "elif", tree["no"]
    yield f"{indent}else:"
    yield from tree_lines(tree, indent + "  ")
