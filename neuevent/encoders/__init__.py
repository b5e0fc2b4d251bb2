"""Learned encoders, and the heads that turn their vectors into scores for every stage.

An encoder is a `torch.nn.Module` with an integer attribute `width`. Its `forward` takes `Tokens`
and returns one vector per token, as a (sentences, tokens, width) tensor.
"""

from neuevent.encoders.tokens import Tokens

__all__ = ["Tokens"]
