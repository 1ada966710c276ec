"""The JSON Schemas of card data, judged by an independent validator."""

import json

import pytest
from jsonschema.validators import validator_for

from helpers import ROOT, python

PATCH = (ROOT / "examples/overlays/balance-patch.json").read_text(encoding="utf-8")
SWAP = '{"cards": {"Bats": {"formation": {"ring": null, "scatter": {"spacing_mt": 500}}}, "Zap": null}}'


def validator(*options):
    schema = json.loads(python("-m", "threecrown", "schema", *options).stdout)
    validator_for(schema).check_schema(schema)
    return lambda text: validator_for(schema)(schema).is_valid(json.loads(text))


@pytest.fixture(scope="module")
def schemas():
    return validator(), validator("--overlay")


def test_both_accept_the_built_in_data_and_a_whole_new_card(schemas):
    files = [
        *ROOT.glob("data/cards/*.json"),
        *ROOT.glob("data/rules/*.json"),
        ROOT / "examples/overlays/frost-knight.json",
    ]
    assert len(files) > 120
    for file in files:
        assert all(accepts(file.read_text(encoding="utf-8")) for accepts in schemas), file


def test_only_an_overlays_accepts_partial_records_and_it_catches_a_bad_key_or_figure(schemas):
    is_whole, is_overlay = schemas
    assert all(is_overlay(text) and not is_whole(text) for text in (PATCH, SWAP))
    assert not is_overlay(PATCH.replace("hitpoints", "hp")) and not is_overlay(PATCH.replace("750", "-1"))
