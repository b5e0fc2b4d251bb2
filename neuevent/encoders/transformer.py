"""Any Hugging Face encoder, with its word pieces averaged into our tokens."""

import json
import re
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from neuevent.annotation.graph import NONE
from neuevent.arrays import Ints, ints, ranges
from neuevent.encoders.tokens import Tokens
from neuevent.errors import ConfigError, NeueventError

_PROTEIN = "X"  # stands for a protein's name, which would only be many meaningless pieces
_LONGEST_WINDOW = 512


def _library() -> Any:
    try:
        import transformers
    except ImportError as error:
        raise NeueventError(
            'this needs the transformers extra: pip install ".[transformers]"'
        ) from error
    return transformers


class TransformerEncoder(nn.Module):
    """`facts` is all but the weights, so that a saved model needs neither the hub nor its code."""

    def __init__(self, model: Any, facts: dict[str, Any], frozen: bool) -> None:
        from tokenizers import Tokenizer

        super().__init__()
        self.model, self.facts, self.frozen = model.requires_grad_(not frozen), facts, frozen
        # Most rows would get no gradient, yet all would cost the optimiser time and memory.
        model.get_input_embeddings().requires_grad_(False)
        self.width = model.config.hidden_size
        self.tokenizer = Tokenizer.from_str(facts["tokenizer"])
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(facts["window"], stride=facts["window"] // 4)

    @classmethod
    def pretrained(cls, name: str, frozen: bool, frozen_layers: int = 0) -> "TransformerEncoder":
        library = _library()
        library.logging.set_verbosity_error()  # or it lists the unused pretraining head
        try:
            tokenizer = library.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
            model = library.AutoModel.from_pretrained(name, trust_remote_code=False).float()
        except (OSError, ValueError) as error:
            raise ConfigError(f"encoder.model: cannot load {name!r}: {error}") from error
        # RoBERTa keeps two of its positions for padding.
        positions = getattr(model.config, "max_position_embeddings", _LONGEST_WINDOW + 2) - 2
        facts = {
            "config": json.loads(model.config.to_json_string(use_diff=False)),
            "tokenizer": tokenizer.backend_tokenizer.to_str(),
            "padding": tokenizer.pad_token_id or 0,
            "window": min(positions, tokenizer.model_max_length, _LONGEST_WINDOW),
        }
        encoder = cls(model, facts, frozen)
        for key, parameter in model.named_parameters() if frozen_layers else ():
            layer = re.search(r"\.(\d+)\.", key)
            if "embeddings" in key or (layer and int(layer[1]) < frozen_layers):
                parameter.requires_grad_(False)
        return encoder

    @classmethod
    def restored(cls, facts: dict[str, Any], frozen: bool) -> "TransformerEncoder":
        library = _library()
        # Keys with an underscore can name an attention kernel, which would be fetched and run.
        plain = {
            k: v for k, v in facts["config"].items() if k[0] != "_" and "implementation" not in k
        }
        config = library.AutoConfig.for_model(**plain)
        return cls(
            library.AutoModel.from_config(config, trust_remote_code=False).float(), facts, frozen
        )

    def train(self, mode: bool = True) -> "TransformerEncoder":
        return super().train(mode and not self.frozen)

    def forward(self, tokens: Tokens) -> Tensor:
        windows, token, piece = self._aligned(tokens)
        ids = nn.utils.rnn.pad_sequence([torch.tensor(w) for w in windows], True, -1).to(
            tokens.device
        )
        vectors = self.model(
            input_ids=ids.masked_fill(ids < 0, self.facts["padding"]), attention_mask=ids >= 0
        ).last_hidden_state
        rows = vectors[tokens.tensor(piece[0]), tokens.tensor(piece[1])].float()
        sums = rows.new_zeros(tokens.grid.size, self.width).index_add(0, tokens.tensor(token), rows)
        counts = np.bincount(token, minlength=tokens.grid.size).clip(1).astype(np.float32)
        return (sums / tokens.tensor(counts)[:, None]).view(*tokens.grid.shape, -1)

    def _aligned(self, tokens: Tokens) -> tuple[list[list[int]], Ints, Ints]:
        """Overlapping windows of pieces, and which (window, piece) lies on which token."""
        windows: list[list[int]] = []
        links = []
        for row, (text, starts, ends) in enumerate(_texts(tokens)):
            encoding = self.tokenizer.encode(text)
            for window in (encoding, *encoding.overflowing):
                low, high = np.array(window.offsets, np.int64).reshape(-1, 2).T
                stop = np.where(high > low, np.searchsorted(starts, high), 0)
                piece, token = ranges(np.searchsorted(ends, low, "right"), stop)
                place = np.full(len(piece), len(windows))
                links.append(np.stack([token + row * tokens.grid.shape[1], place, piece]))
                windows.append(window.ids or [self.facts["padding"]])
        linked = np.concatenate(links, 1)
        return windows, linked[0], linked[1:]


def _texts(tokens: Tokens) -> list[tuple[str, Ints, Ints]]:
    """Each sentence as text, with its tokens' spans. The tokens of a protein share one span."""
    columns = tokens.columns
    names = np.where(columns.in_protein, columns.covering, NONE)[tokens.grid].tolist()
    texts = []
    for words, name, glued in zip(
        tokens.words, names, columns.sentences.glued[tokens.grid], strict=True
    ):
        text, spans = "", list[tuple[int, int]]()
        for at, word in enumerate(words):
            if at and name[at] != NONE and name[at] == name[at - 1]:
                spans.append(spans[-1])
                continue
            text += "" if glued[at] or not at else " "
            shown = word if name[at] == NONE else _PROTEIN
            spans.append((len(text), len(text) + len(shown)))
            text += shown
        texts.append((text, ints(start for start, _ in spans), ints(end for _, end in spans)))
    return texts
