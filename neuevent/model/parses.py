"""Which dependency labels a model knows. With any others it would quietly predict worse."""

from collections.abc import Iterable
from dataclasses import dataclass

from neuevent.annotation.document import Document
from neuevent.errors import InputError
from neuevent.syntax.external import Placed, placed_sentences

# A training set need not show every label of its parser, so a few new ones are to be expected.
_RARE_SHARE = 0.05


@dataclass(frozen=True)
class ParseScheme:
    labels: list[str]
    built_in: bool  # whether the analyser's own parses were among those trained on

    @classmethod
    def learn(
        cls, analyser_labels: list[str], parses: Iterable[list[Placed]], built_in: bool
    ) -> "ParseScheme":
        seen = {p.label for parse in parses for sentence in parse for p in sentence.pieces}
        built_in = built_in or seen <= set(analyser_labels)
        return cls(sorted(seen.union(analyser_labels if built_in else ())), built_in)

    def of(self, documents: Iterable[Document]) -> dict[int, list[Placed]]:
        """The documents' own parses, by position."""
        return {n: parse for n, one in enumerate(documents) if (parse := self.checked(one))}

    def checked(self, document: Document) -> list[Placed] | None:
        """The document's own parse, if it has one."""
        if document.parse is None:
            if not self.built_in:
                cause = "the model was trained on CoNLL-U parses with other labels than its own "
                raise InputError(document.id, cause + "parser's; put NAME.conllu beside the text")
            return None
        parse, known = placed_sentences(document), set(self.labels)
        labels = [(p.label, n) for s in parse for p, n in zip(s.pieces, s.lines, strict=True)]
        unknown = [(label, line) for label, line in labels if label not in known]
        if len(unknown) > (0 if self.built_in else _RARE_SHARE * len(labels)):
            names = ", ".join(sorted({label for label, _ in unknown}))
            cause = (
                f"the model was not trained on these dependency labels: {names}. Remove the file "
                "to use the built-in parser, or train a model on parses of this kind"
            )
            raise InputError(document.parse.source, cause, unknown[0][1])
        return parse
