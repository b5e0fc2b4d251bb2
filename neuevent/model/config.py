"""The config of a system. Classes hold the defaults, and YAML files the differences."""

from collections.abc import Iterable, Mapping
from copy import deepcopy
from pathlib import Path
from typing import Annotated, Any, Literal

import yaml
from pydantic import BeforeValidator, Field, ValidationError

from neuevent.annotation.conventions import Conventions, default_conventions
from neuevent.deprojection.combinations import Combinations
from neuevent.deprojection.grouping import Grouping
from neuevent.deprojection.rules import Baseline, Rules
from neuevent.encoders.settings import Compact, Custom, Transformer
from neuevent.errors import ConfigError
from neuevent.extraction.pairwise import Pairwise
from neuevent.extraction.pipeline import Pipeline
from neuevent.features.templates import Templates, TemplateSet, default_templates
from neuevent.learning.hinge import HingeSettings
from neuevent.settings import Grid, Settings

_PACKAGE = Path(__file__).parents[1]
# A wheel holds the configs inside the package, and a checkout beside it.
PACKAGED = next(
    (p / "configs" for p in (_PACKAGE, _PACKAGE.parent) if (p / "configs").is_dir()), _PACKAGE
)

_BY_NAME = (
    Field(discriminator="name"),
    BeforeValidator(lambda value: {"name": value} if isinstance(value, str) else value),
)
Extractor = Annotated[Pipeline | Pairwise, *_BY_NAME]
Deprojector = Annotated[Baseline | Rules | Grouping | Combinations, *_BY_NAME]
Encoder = Annotated[Compact | Transformer | Custom, *_BY_NAME]


class Features(Settings):
    longest_path: int = Field(
        default=8, ge=1, le=20
    )  # in dependencies; longer ones give no features
    protein_table: str | None = None
    # By stage and frame. They replace the packaged templates of that frame.
    templates: dict[str, dict[str, list[str]]] = {}

    def of(self, stage: str) -> TemplateSet:
        return {**default_templates()[stage], **self.templates.get(stage, {})}


class Corpus(Settings):
    """Changes to the annotation, so that corpora with different guidelines can be mixed."""

    drop_types: list[str] = []
    # For each event type, the type of a new event around it that takes over its cause.
    lift_causes: dict[str, str] = {}


class Handicaps(Settings):
    """What is taken from the score of "nothing", which trades precision for recall."""

    secondary: Grid = (-0.1, 0.1, 0.3, 0.5, 0.7)
    modifier: Grid = (0.0, 0.2, 0.4, 0.6)  # more would gain F, but a false negation inverts a fact


class Config(Settings):
    extractor: Extractor = Pipeline()
    deprojector: Deprojector = Rules()
    classifier: HingeSettings = HingeSettings()
    encoder: Encoder | None = None
    stages: dict[str, dict[str, Any]] = {}  # differences from `classifier`, by stage
    features: Features = Features()
    handicaps: Handicaps = Handicaps()
    # Who finds entities in raw text. With auto, a tagger is learned if not all are proteins.
    entities: Literal["auto", "analyser", "learned"] = "auto"
    analyser: str | None = None  # a directory; the default is the shipped one
    corpus: Corpus = Corpus()
    conventions: dict[str, Any] = {}  # differences from conventions.yaml
    retrain: bool = False  # after the search, train again on train and devel together
    seed: int = Field(default=0, ge=0)

    def hinge(self, stage: str) -> HingeSettings:
        return HingeSettings(**{**self.classifier.model_dump(), **self.stages.get(stage, {})})

    def resolved_conventions(self) -> Conventions:
        return Conventions(**{**vars(default_conventions()), **self.conventions})

    def plain(self) -> dict[str, Any]:
        return self.model_dump(mode="json", by_alias=True)

    def changed(self, changes: Mapping[str, Any]) -> "Config":
        """With the values of these dotted keys replaced."""
        return Config(**_overridden(self.plain(), changes))


def _overridden(values: dict[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    values = deepcopy(values)
    for key, value in changes.items():
        *parents, last = key.split(".")
        section = values
        for name in parents:
            inner = section.get(name)
            if isinstance(inner, str):
                inner = {"name": inner}
            if not isinstance(inner, dict | None):
                raise ConfigError(f"{key}: {name} is a value, and has no keys inside")
            section[name] = section = inner or {}
        if last == "name" and section.get("name", value) != value:
            section.clear()  # the other keys were the replaced component's
        section[last] = value
    return values


def _yaml(text: str | bytes, source: str) -> Any:
    try:
        return yaml.safe_load(text)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        place = f"{source}:{mark.line + 1}" if mark else source
        raise ConfigError(
            f"{place}: not valid YAML ({getattr(error, 'problem', error)})"
        ) from error


def parse_overrides(assignments: Iterable[str]) -> dict[str, Any]:
    """From `key=value` strings, whose values are YAML."""
    changes = {}
    for assignment in assignments:
        key, equals, value = assignment.partition("=")
        if not (key and equals):
            raise ConfigError(
                f"expected key=value, such as classifier.epochs=5, not {assignment!r}"
            )
        changes[key] = _yaml(value, key)
    return changes


def load_config(
    config: str | Path | Mapping[str, Any], overrides: Mapping[str, Any] = {}
) -> Config:
    """From a file, the name of a packaged config, or a mapping."""
    if isinstance(config, Mapping):
        source, values = "config", dict(config)
    else:
        packaged = {path.stem: path for path in sorted(PACKAGED.glob("*.yaml"))}
        name = str(config).removeprefix("configs/").removesuffix(".yaml")
        path = Path(config) if Path(config).is_file() else packaged.get(name)
        if path is None:
            raise ConfigError(f"{config} is no file and no packaged config ({', '.join(packaged)})")
        source, values = str(config), _yaml(path.read_bytes(), str(config)) or {}
        if not isinstance(values, dict):
            raise ConfigError(f"{source}: expected keys and values, such as 'extractor: pipeline'")
    values = _overridden(values, overrides)
    try:
        loaded = Config.model_validate(values)
    except ValidationError as error:
        raise _explained(error, source, values) from error
    _check_sections(loaded, source)
    return loaded


def _check_sections(config: Config, source: str) -> None:
    """Check the sections whose keys are not fields."""
    for section, given, known in (
        ("stages", config.stages, default_templates()),
        ("features.templates", config.features.templates, default_templates()),
        ("conventions", config.conventions, vars(default_conventions())),
    ):
        if unknown := set(given) - set(known):
            raise ConfigError(
                f"{source}: {section}.{min(unknown)}: unknown key; use {', '.join(known)}"
            )
    for key, value in config.conventions.items():
        wanted = type(vars(default_conventions())[key])
        if not isinstance(value, wanted):
            raise ConfigError(f"{source}: conventions.{key}: expected a {wanted.__name__}")
    if not config.encoder and "encoder_share" in config.classifier.model_fields_set:
        raise ConfigError(f"{source}: classifier.encoder_share: there is no encoder to share with")
    if config.encoder and bool(config.encoder.teachers) != bool(config.encoder.unlabelled):
        raise ConfigError(f"{source}: encoder.teachers and encoder.unlabelled need each other")
    for stage in config.features.templates:
        Templates(config.features.of(stage))
    for stage, values in config.stages.items():
        try:
            config.hinge(stage)
        except ValidationError as error:
            raise _explained(error, source, values, f"stages.{stage}.") from error


def _explained(error: ValidationError, source: str, values: Any, prefix: str = "") -> ConfigError:
    problem, key = error.errors()[0], []
    for part in problem["loc"]:
        # Pydantic's path also holds list positions and the names of components.
        if isinstance(values, dict) and part in values:
            key.append(str(part))
            values = values[part]
    cause = f"{problem['msg']}, not {problem['input']!r}"
    if problem["type"] == "extra_forbidden":
        cause = "unknown key; docs/config.md lists the keys"
    elif problem["type"] == "missing":
        key, cause = [*key, str(problem["loc"][-1])], "a value is required"
    elif problem["type"].startswith("union_tag"):
        names = problem.get("ctx", {}).get("expected_tags", "those in docs/config.md")
        cause = f"expected a name, one of {names}"
    return ConfigError(f"{source}: {prefix}{'.'.join(key)}: {cause}")
