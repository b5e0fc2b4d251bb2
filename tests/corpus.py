"""A small generated corpus, regular enough to be learned in seconds."""

import random
from dataclasses import replace

from neuevent.formats import write_documents
from tests.notation import Sketch

PROTEINS = ["TRAF2", "CD40", "STAT3", "JAK2", "IRF4", "BCL6", "GATA3", "FOXP3", "TP53", "MDM2"]


def binding(a, b, c):
    sketch = Sketch(f"{a} binds to {b} but we also used {c}.")
    sketch.event("Binding", "binds", Theme=a, Theme2=b)
    sketch.entity(c)
    return sketch


def two_bindings(a, b, c):
    sketch = Sketch(f"{a} interacts with {b} and {c}.")
    sketch.event("Binding", "interacts", Theme=a, Theme2=b)
    sketch.event("Binding", "interacts", Theme=a, Theme2=c)
    return sketch


def no_binding(a, b, c):
    sketch = Sketch(f"{a} does not bind to {b}.")
    sketch.event("Binding", "bind", "Negation", Theme=a, Theme2=b)
    return sketch


def inhibition(a, b, c):
    sketch = Sketch(f"{a} inhibits the expression of {b}.")
    inner = sketch.event("Gene_expression", "expression", Theme=b)
    sketch.event("Negative_regulation", "inhibits", Theme=inner, Cause=a)
    return sketch


def deep(a, b, c):
    sketch = Sketch(f"{a} blocks the induction of {b} expression by {c}.")
    inner = sketch.event("Gene_expression", "expression", Theme=b)
    middle = sketch.event("Positive_regulation", "induction", Theme=inner, Cause=c)
    sketch.event("Negative_regulation", "blocks", Theme=middle, Cause=a)
    return sketch


def loss(a, b, c):
    sketch = Sketch(f"The loss of {a} was seen in all cells.")
    sketch.event("Negative_regulation", "loss", Theme=a)
    return sketch


def site(a, b, c):
    sketch = Sketch(f"We saw phosphorylation of {a} on serine.")
    sketch.event("Phosphorylation", "phosphorylation", Theme=a, Site=sketch.site("serine"))
    return sketch


def eventless(a, b, c):
    sketch = Sketch(f"An expression vector and {a} were bought.")
    sketch.entity(a)
    return sketch


PATTERNS = [binding, two_bindings, no_binding, inhibition, deep, loss, site, eventless]


def generated(count, seed):
    chance = random.Random(seed)
    return [
        replace(
            PATTERNS[number % len(PATTERNS)](*chance.sample(PROTEINS, 3)).document(),
            id=f"{seed}-{number}",
        )
        for number in range(count)
    ]


def write_corpus(folder):
    devel = generated(24, seed=2)
    held = {document.text for document in devel}
    write_documents([d for d in generated(160, seed=1) if d.text not in held], folder / "train")
    write_documents(devel, folder / "devel")
    return folder


def conllu(*sentences):
    """From words written as `form|tag|head|label`."""
    lines = []
    for sentence in sentences:
        for number, word in enumerate(sentence.split(), 1):
            form, tag, head, label = word.split("|")
            lines.append(f"{number}\t{form}\t_\t_\t{tag}\t_\t{head}\t{label}\t_\t_\n")
        lines.append("\n")
    return "".join(lines)
