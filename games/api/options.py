"""The part of a request's body that chooses the rules. Its keys follow from the options that the rule sets offer."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from ninja import Field, Schema
from pydantic import create_model, model_validator

from games.engine.options import Option
from games.engine.rule_sets import NAMES, OPTIONS, check_option_names, looks_like_an_option, offered_by
from games.lib.errors import refusals_worded


class _Rules(Schema):
    rules: str = Field(json_schema_extra={"enum": list(NAMES)})

    @model_validator(mode="wrap")
    @classmethod
    def _refuse_mistyped_options(cls, body: Any, validate: Callable[[Any], Any]) -> Any:
        """Other unknown keys are passed over, as in every body."""
        if isinstance(body, dict):
            with refusals_worded():
                check_option_names(key for key in body if key not in cls.model_fields and looks_like_an_option(key))
        return validate(body)

    def options(self) -> dict[str, Any]:
        return self.model_dump(include=set(OPTIONS))


def _field(option: Option) -> Any:
    """The rule set checks the value, so that a refusal has the same code and words wherever it comes from."""
    meanings = " ".join(f"`{choice.value}`: {choice.term}." for choice in option.choices)
    description = f"{meanings} For the rules: {', '.join(offered_by(option))}."
    return str, Field(option.default, description=description, json_schema_extra={"enum": list(option.values)})


if TYPE_CHECKING:
    RulesBody = _Rules
else:
    RulesBody = create_model("RulesBody", __base__=_Rules, **{name: _field(each) for name, each in OPTIONS.items()})
