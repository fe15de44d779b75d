"""Requests and field masks, held to the API's own published schema."""

import json
import re
from importlib.resources import files

DOCUMENT = files("googleapiclient") / "discovery_cache" / "documents" / "sheets.v4.json"
SCHEMAS = json.loads(DOCUMENT.read_bytes())["schemas"]
TYPES = {"string": (str,), "boolean": (bool,), "integer": (int,), "number": (int, float)}
STATUSES = {
    400: "INVALID_ARGUMENT",
    401: "UNAUTHENTICATED",
    403: "PERMISSION_DENIED",
    404: "NOT_FOUND",
    409: "ABORTED",
    429: "RESOURCE_EXHAUSTED",
}


class ApiError(Exception):
    def __init__(self, code, message, status=None, **more):
        self.code, self.message = code, message
        status = status or STATUSES.get(code, "INTERNAL")
        self.body = {"error": {"code": code, "message": message, "status": status, **more}}


def resolved(schema):
    schema = schema.get("items", schema)
    return SCHEMAS[schema["$ref"]] if "$ref" in schema else schema


def validate(value, schema, path=""):
    if value is None:
        return
    if schema.get("type") == "array":
        for each in value:
            validate(each, schema["items"], path)
    elif "properties" in (schema := resolved(schema)):
        for name, each in value.items():
            if name not in schema["properties"]:
                raise ApiError(
                    400, f"Invalid JSON payload received. Unknown name \"{name}\" at '{path}'"
                )
            validate(each, schema["properties"][name], f"{path}.{name}")
    elif (
        type(value) not in TYPES[schema["type"]]
        or value not in schema.get("enum", [value])
        or (schema.get("format") == "int32" and abs(value) >= 2**31)
    ):
        raise ApiError(400, f"Invalid value at '{path}'")


def parse_mask(text, name):
    """`a.b,c(d,e)` as nested dicts; an empty one takes everything below it."""
    tokens = iter([*re.findall(r"\w+|\S", text), ")"])

    def group(mask, schema):
        node, kind = mask, schema
        for token in tokens:
            if token == ")":
                break
            if token == "(":
                group(node, kind)
            elif token == ",":
                node, kind = mask, schema
            elif token not in "./":
                if token not in kind.get("properties", ()):
                    raise ApiError(400, f"Invalid field selection {token}")
                node, kind = node.setdefault(token, {}), resolved(kind["properties"][token])
        return mask

    return group({}, SCHEMAS[name])


def masked(value, mask):
    if isinstance(value, list):
        items = [masked(each, mask) for each in value]
        while items and items[-1] == {} and mask:  # Trailing cells and rows are dropped.
            items.pop()
        return items
    if not (mask and value):
        return value
    picked = {name: masked(value[name], mask[name]) for name in mask if name in value}
    if "data" in picked:
        picked["data"] += [{}] * (len(value["data"]) - len(picked["data"]))
    return {name: each for name, each in picked.items() if each not in ([], {})}


def merged(target, source, mask):
    """A new dict: masked fields come from `source`, and are cleared if it lacks them."""
    result = dict(target)
    for name, below in mask.items():
        value = (
            merged(result.get(name, {}), source.get(name, {}), below) if below else source.get(name)
        )
        result[name] = value
    return {name: value for name, value in result.items() if value not in (None, {})}
