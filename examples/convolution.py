"""An encoder of your own, in a few lines.

neuevent train linear --data CORPUS -o MODEL encoder.name=custom \
    encoder.module=examples/convolution.py:Convolution encoder.options.width=96
neuevent predict INPUT -m MODEL --trust-code
"""

from torch import Tensor, nn

from neuevent.encoders import Tokens

ROWS = 10_007


class Convolution(nn.Module):
    def __init__(self, width: int = 64, layers: int = 3) -> None:
        super().__init__()
        self.width = width  # the one attribute that an encoder must have
        self.stems = nn.Embedding(ROWS, width)
        self.layers = nn.ModuleList(nn.Conv1d(width, width, 5, padding=2) for _ in range(layers))

    def forward(self, tokens: Tokens) -> Tensor:
        """One vector per token, as (sentences, tokens, width). `tokens.words` has the strings."""
        vectors = self.stems(tokens.hashed("stem", ROWS)).transpose(1, 2)
        for layer in self.layers:
            # Padding is zeroed, so that a sentence's vectors do not depend on its batch.
            vectors = vectors * tokens.mask[:, None]
            vectors = vectors + layer(vectors).relu()
        return vectors.transpose(1, 2)
