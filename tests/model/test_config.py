import re
from pathlib import Path

import pytest

from neuevent.errors import ConfigError
from neuevent.model.config import PACKAGED, Config, load_config, parse_overrides


@pytest.mark.parametrize("path", sorted(PACKAGED.glob("*.yaml")), ids=lambda path: path.stem)
def test_a_packaged_config_loads_by_name_and_survives_saving(path):
    config = load_config(path.stem)
    assert config == load_config(path) == Config(**config.plain())


def test_overrides_nest_and_swap_components():
    changes = ["deprojector.name=rules", "extractor.lambda=[0.2, 1]", "stages.edge.c=1e-2"]
    config = load_config("linear", parse_overrides(changes))
    assert (config.deprojector.name, config.extractor.lambda_) == ("rules", (0.2, 1))
    assert (config.hinge("edge").c, config.hinge("edge").loss) == ((0.01,), "soft")


@pytest.mark.parametrize(
    ("override", "message"),
    [
        ("extractor.betta=1", "extractor.betta: unknown key"),
        ("classifier.epochs=many", "classifier.epochs: .*integer"),
        ("classifier.c=-1", "classifier.c: .*greater than 0"),
        ("deprojector=magic", "deprojector: expected a name, one of .*'rules'"),
        ("stages.edges.c=1", "stages.edges: unknown key"),
        ("stages.edge.cc=1", "stages.edge.cc: unknown key"),
        ("conventions.secondary_roles=Site", "conventions.secondary_roles: expected a list"),
        ("encoder=transformer", "encoder.model: .*required"),
        ("classifier.encoder_share=1", "classifier.encoder_share: .*no encoder"),
        ("seed", "expected key=value"),
    ],
)
def test_an_error_names_the_key(override, message):
    with pytest.raises(ConfigError, match=message):
        load_config("linear", parse_overrides([override]))


def test_broken_yaml_names_the_line(tmp_path):
    (tmp_path / "c.yaml").write_text("seed: 1\nextractor: a: b\n")
    with pytest.raises(ConfigError, match=r"c.yaml:2"):
        load_config(tmp_path / "c.yaml")


def test_the_manual_has_every_key():
    manual = set(re.findall(r"\w+", Path("docs/config.md").read_text()))
    schema = Config.model_json_schema()
    sections = [schema, *schema["$defs"].values()]
    assert {key for section in sections for key in section["properties"]} <= manual
