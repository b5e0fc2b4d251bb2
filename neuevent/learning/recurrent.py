"""A bidirectional LSTM whose output does not depend on padding."""

import torch
from torch import Tensor, nn


class BiLSTM(nn.Module):
    """Runs each direction by itself over padded input: on a CPU, far faster than packing."""

    def __init__(self, inputs: int, hidden: int, layers: int, dropout: float) -> None:
        super().__init__()
        widths = [inputs] + [2 * hidden] * (layers - 1)
        self.rightward = nn.ModuleList(nn.LSTM(width, hidden) for width in widths)
        self.leftward = nn.ModuleList(nn.LSTM(width, hidden) for width in widths)
        self.dropout = dropout

    def forward(self, vectors: Tensor, filled: Tensor) -> Tensor:
        """(sentences, tokens, inputs) and a (sentences, tokens) mask give (.., .., 2 * hidden)."""
        sentences, tokens = filled.shape
        position = torch.arange(tokens, device=filled.device)[:, None]
        mirrored = torch.where(filled.T, filled.sum(1) - 1 - position, position)
        mirror = (mirrored * sentences + torch.arange(sentences, device=filled.device)).flatten()

        def reverse(steps: Tensor) -> Tensor:
            return steps.flatten(0, 1).index_select(0, mirror).view_as(steps)

        steps = vectors.transpose(0, 1).contiguous()
        for rightward, leftward in zip(self.rightward, self.leftward, strict=True):
            steps = torch.cat([rightward(steps)[0], reverse(leftward(reverse(steps))[0])], 2)
            if self.training:
                steps = steps * keep_mask(steps[:1], self.dropout)
        return steps.transpose(0, 1)


def keep_mask(like: Tensor, dropout: float) -> Tensor:
    """A dropout mask. Broadcast over tokens, it is cheaper than one per token and works better."""
    return (torch.rand(like.shape, device=like.device) >= dropout).to(like.dtype) / (1 - dropout)
