"""Annotated sentences with their parses, so that no test here depends on the built-in parser."""

from dataclasses import replace

from neuevent.annotation.document import Parse
from tests.corpus import PROTEINS
from tests.notation import Sketch

METHODS = ["baseline", "rules", "grouping", "combinations"]


class Parsed(Sketch):
    """From words written as `word/head/label`, where the head counts from 1 and the root's is 0."""

    def __init__(self, words):
        rows = [word.split("/") for word in words.split()]
        super().__init__(" ".join(row[0] for row in rows))
        self.conllu = "\n".join(
            f"{number}\t{word}\t_\t_\tNN\t_\t{head}\t{label}\t_\t_"
            for number, (word, head, label) in enumerate(rows, 1)
        )

    def document(self):
        return super().document(parse=Parse("test.conllu", self.conllu))


def figure_1(a, b, c, d):
    """One word for two phosphorylations, which the projected graph cannot tell apart."""
    s = Parsed(
        f"{a}/2/nsubj induces/0/root phosphorylation/2/dobj of/5/case {b}/3/nmod and/5/cc "
        f"{c}/5/conj"
    )
    for protein in b, c:
        inner = s.event("Phosphorylation", "phosphorylation", Theme=protein)
        s.event("Regulation", "induces", Theme=inner, Cause=a)
    return s.document()


def figure_4(a, b, c, d):
    """Both readings of "proteins" share one coexpression, but each has its own binding."""
    s = Parsed(
        "Coexpression/0/root and/1/cc subsequent/5/amod DNA/5/compound binding/1/conj of/10/case "
        f"{a}/10/compound and/7/cc {b}/7/conj proteins/1/nmod"
    )
    one, other = (s.event("Product", "proteins", Theme=gene) for gene in (a, b))
    s.event("Coexpression", "Coexpression", Theme=one, Theme2=other)
    for product in one, other:
        s.event("Binding", "binding", Theme=product, Theme2="DNA")
    return s.document()


def partners(a, b, c, d):
    s = Parsed(f"{a}/2/nsubj binds/0/root {b}/2/dobj and/3/cc {c}/3/conj")
    for partner in b, c:
        s.event("Binding", "binds", Theme=a, Theme2=partner)
    return s.document()


def crossed(a, b, c, d):
    s = Parsed(f"{a}/4/nsubj and/1/cc {b}/1/conj bind/0/root {c}/4/dobj and/5/cc {d}/5/conj")
    for one, other in (a, c), (a, d), (b, c), (b, d):
        s.event("Binding", "bind", Theme=one, Theme2=other)
    return s.document()


def apart(a, b, c, d):
    s = Parsed(f"binding/0/root of/3/case {a}/1/nmod and/3/cc {b}/3/conj")
    for protein in a, b:
        s.event("Binding", "binding", Theme=protein)
    return s.document()


def together(a, b, c, d):
    s = Parsed(f"complex/0/root between/3/case {a}/1/nmod and/3/cc {b}/3/conj")
    s.event("Binding", "complex", Theme=a, Theme2=b)
    return s.document()


def causes_and_themes(a, b, c, d):
    s = Parsed(f"{a}/4/nsubj and/1/cc {b}/1/conj regulate/0/root {c}/4/dobj and/5/cc {d}/5/conj")
    for cause, theme in (a, c), (a, d), (b, c), (b, d):
        s.event("Regulation", "regulate", Theme=theme, Cause=cause)
    return s.document()


def no_cause(a, b, c, d):
    s = Parsed(f"control/0/root of/3/case {a}/1/nmod and/3/cc {b}/3/conj")
    for theme in a, b:
        s.event("Regulation", "control", Theme=theme)
    return s.document()


def nested_twice(a, b, c, d):
    s = Parsed(f"{a}/2/nsubj blocks/0/root control/2/dobj of/5/case {b}/3/nmod")
    s.event("Regulation", "blocks", Theme=s.event("Regulation", "control", Theme=b), Cause=a)
    return s.document()


def event_as_cause(a, b, c, d):
    s = Parsed(f"binding/4/nsubj of/3/case {a}/1/nmod regulates/0/root {b}/4/dobj")
    s.event("Regulation", "regulates", Theme=b, Cause=s.event("Binding", "binding", Theme=a))
    return s.document()


def respectively(a, b, c, d, pairs=((0, 2), (1, 3))):
    s = Parsed(
        f"{a}/4/nsubj and/1/cc {b}/1/conj bind/0/root {c}/4/dobj and/5/cc {d}/5/conj ,/4/punct "
        "respectively/4/advmod"
    )
    for one, other in pairs:
        s.event("Binding", "bind", Theme=(a, b, c, d)[one], Theme2=(a, b, c, d)[other])
    return s.document()


def nested_respectively(a, b, c, d):
    """The example in the paper's introduction."""
    s = Parsed(
        f"binding/8/nsubj of/3/case {a}/1/nmod and/3/cc {b}/3/conj to/7/case DNA/1/nmod "
        f"regulates/0/root {c}/8/dobj and/9/cc {d}/9/conj ,/8/punct respectively/8/advmod"
    )
    for protein, theme in (a, c), (b, d):
        cause = s.event("Binding", "binding", Theme=protein, Theme2="DNA")
        s.event("Regulation", "regulates", Theme=theme, Cause=cause)
    return s.document()


PATTERNS = [
    figure_1,
    figure_4,
    partners,
    crossed,
    apart,
    together,
    causes_and_themes,
    no_cause,
    nested_twice,
    event_as_cause,
]
UNSEEN = ["SYK", "LCK", "FYN", "BTK"]


def examples(patterns, copies):
    return [
        replace(pattern(*PROTEINS[copy : copy + 4]), id=f"{pattern.__name__}-{copy}")
        for pattern in patterns
        for copy in range(copies)
    ]


def events_of(document):
    return sorted(map(str, document.events))


def rebuilt(model, document):
    return events_of(next(model.deproject([document])))
