"""The config section `encoder`."""

from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from typing import Any, Literal

from pydantic import Field
from torch import nn

from neuevent.errors import ConfigError
from neuevent.settings import Settings
from neuevent.syntax.analyser import Analyser


class EncoderSettings(Settings):
    epochs: int = Field(default=12, ge=1)
    patience: int = Field(default=5, ge=1)  # epochs without a better devel F before training stops
    batch_tokens: int = Field(default=700, ge=1)
    learning_rate: float = Field(default=2e-3, gt=0)  # of the encoder
    head_learning_rate: float = Field(default=2e-3, gt=0)
    dropout: float = Field(default=0.3, ge=0, lt=1)
    # Models whose averaged scores on the unlabelled text are learned too.
    teachers: list[str] = []
    unlabelled: list[str] = []


class Compact(EncoderSettings):
    name: Literal["compact"] = "compact"

    def build(self, analyser: Analyser, facts: dict[str, Any] | None) -> nn.Module:
        """A new encoder, or with the `facts` of a saved one, an encoder to load its weights in."""
        from neuevent.encoders.compact import CompactEncoder

        return CompactEncoder(analyser, self.dropout)


class Transformer(EncoderSettings):
    name: Literal["transformer"] = "transformer"
    model: str  # a name on the Hugging Face hub, or a folder
    frozen: bool = False
    frozen_layers: int = Field(default=0, ge=0)  # the lowest, which makes fine-tuning cheaper
    epochs: int = Field(default=6, ge=1)
    learning_rate: float = Field(default=5e-5, gt=0)
    head_learning_rate: float = Field(default=1e-3, gt=0)
    dropout: float = Field(default=0.2, ge=0, lt=1)

    def build(self, analyser: Analyser, facts: dict[str, Any] | None) -> nn.Module:
        from neuevent.encoders.transformer import TransformerEncoder

        if facts is None:
            return TransformerEncoder.pretrained(self.model, self.frozen, self.frozen_layers)
        return TransformerEncoder.restored(facts, self.frozen)


class Custom(EncoderSettings):
    name: Literal["custom"] = "custom"
    module: str = Field(pattern=r".+:\w+$")  # package.module:Class or file.py:Class
    options: dict[str, Any] = {}  # the arguments of the class

    def build(self, analyser: Analyser, facts: dict[str, Any] | None) -> nn.Module:
        home, _, name = self.module.rpartition(":")
        try:
            spec = (
                spec_from_file_location("neuevent_encoder", home) if home.endswith(".py") else None
            )
            module = module_from_spec(spec) if spec else import_module(home)
            if spec and spec.loader:
                spec.loader.exec_module(module)
            encoder = getattr(module, name)(**self.options)
        except (ImportError, AttributeError, OSError, TypeError) as error:
            raise ConfigError(f"encoder.module: cannot make {self.module}: {error}") from error
        if not (
            isinstance(encoder, nn.Module) and isinstance(getattr(encoder, "width", None), int)
        ):
            raise ConfigError(
                f"encoder.module: {name} must be a torch.nn.Module with an int `width`"
            )
        return encoder
