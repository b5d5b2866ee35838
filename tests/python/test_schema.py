import json

import jsonschema
import pytest

import sortie


@pytest.fixture
def validator(shell):
    schema = json.loads(shell("sortie schema"))
    jsonschema.Draft7Validator.check_schema(schema)
    return jsonschema.Draft7Validator(schema)


def test_it_takes_the_bundled_studies_as_written_and_as_resolved(root, validator):
    for file in (root / "studies").glob("*.json"):
        lines = file.read_text().splitlines()
        validator.validate(json.loads("".join(line.split("// ")[0] for line in lines)))
        validator.validate(sortie.run(file, missions=1, max_seconds=0.01).summary["study"])


def test_a_study_may_name_it(validator):
    study = {"$schema": "study.schema.json", "mission": "cell", "missions": 1}
    validator.validate(study)
    assert sortie.run(study).finished


@pytest.mark.parametrize(
    "part",
    [
        {"mision": "cell"},
        {"seed": -1},
        {"scenario": {"vehicle": {"max_sped": 1}}},
        {"scenario": {"vehicle.start": [1]}},
        {"scenario": {"world": {"prior": {"row0": "up"}}}},
        {"scenario": {"accuracy": 0.8}},
        {"variants": {"a": {"search_sensor.range": 0}}},
        {"sweep": {"search_sensor.range": 4}},
        {"stop": {"metric": "looks", "relative_half_width": 0.1}},
        {"require": [{"at_most": 1}]},
    ],
)
def test_it_refuses_what_the_program_refuses(validator, part):
    study = {"mission": "search"} | part
    assert not validator.is_valid(study)
    with pytest.raises(ValueError, match=";"):
        sortie.run(study)
