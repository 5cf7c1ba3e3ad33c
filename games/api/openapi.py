"""Adds the size limits that the parser enforces to each request body of the OpenAPI document."""

from typing import Any

from ninja import NinjaAPI
from ninja.openapi.schema import OpenAPISchema

from games.lib.limits.sizes import MAX_ITEM_COUNT, MAX_STRING_LENGTH

LIMITS_BY_TYPE = {
    "string": ("maxLength", MAX_STRING_LENGTH),
    "array": ("maxItems", MAX_ITEM_COUNT),
    "object": ("maxProperties", MAX_ITEM_COUNT),
}


class BoundedAPI(NinjaAPI):
    def get_openapi_schema(self, **options: Any) -> OpenAPISchema:
        document = super().get_openapi_schema(**options)
        for operations in document["paths"].values():
            for operation in operations.values():
                for content in operation.get("requestBody", {}).get("content", {}).values():
                    _add_limits(content["schema"], document["components"]["schemas"])
        return document


def _add_limits(schema: dict[str, Any], components: dict[str, Any]) -> None:
    if "$ref" in schema:
        schema = components[schema["$ref"].rpartition("/")[2]]
    if limit := LIMITS_BY_TYPE.get(schema.get("type", "")):
        schema.setdefault(*limit)
    children = [*schema.get("properties", {}).values(), *schema.get("anyOf", []), *schema.get("allOf", [])]
    for child in [*children, schema.get("items"), schema.get("additionalProperties")]:
        if isinstance(child, dict):
            _add_limits(child, components)
