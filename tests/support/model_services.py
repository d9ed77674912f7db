"""What five services refuse, by their docs and their users' reports, in their own words."""

import json

GEMINI_FIELDS = {"model", "messages", "stream", "temperature", "response_format"}
GEMINI_FIELDS |= {"max_tokens", "max_completion_tokens", "reasoning_effort"}


def refusal(message):
    return 400, json.dumps({"error": {"message": message, "type": "invalid_request_error"}})


def schemas_in(schema):
    """Every schema within a schema."""
    yield schema
    for inner in (*schema.get("properties", {}).values(), *filter(None, [schema.get("items")])):
        yield from schemas_in(inner)


def schema_of(request):
    return request.get("response_format", {}).get("json_schema", {})


def openai(request):
    if "reasoning_effort" in request:
        return refusal("Unrecognized request argument supplied: reasoning_effort")
    for schema in schemas_in(schema_of(request).get("schema", {})):
        closed = schema.get("additionalProperties") is False
        if "properties" in schema and not (
            closed and [*schema["properties"]] == schema["required"]
        ):
            return refusal("Invalid schema for response_format 'answer'")
    return None


def openai_reasoning(request):
    if "max_tokens" in request:
        return refusal(
            "Unsupported parameter: 'max_tokens' is not supported with this model. "
            "Use 'max_completion_tokens' instead."
        )
    if request.get("temperature", 1) != 1:
        return refusal("Unsupported value: 'temperature' does not support 0 with this model.")
    if request.get("reasoning_effort") == "none":
        return refusal("Unsupported value: 'reasoning_effort' does not support 'none'.")
    if request.get("max_completion_tokens", 1e9) < 4000:
        return thought_too_long()
    return openai({key: value for key, value in request.items() if key != "reasoning_effort"})


def anthropic(request):
    if "response_format" in request and schema_of(request).get("strict") is not True:
        return refusal("response_format.json_schema.strict: Input should be True")
    for schema in schemas_in(schema_of(request).get("schema", {})):
        if {"minimum", "maximum", "maxItems"} & set(schema):
            return refusal("response_format.json_schema.schema: this property is not supported")
    return None


def gemini(request):
    for name in sorted(set(request) - GEMINI_FIELDS):
        message = f'Invalid JSON payload received. Unknown name "{name}": Cannot find field.'
        return 400, json.dumps([{"error": {"code": 400, "message": message}}])
    return None


def thought_too_long():
    message = {"role": "assistant", "content": "", "reasoning": "Let me think."}
    return 200, json.dumps({"choices": [{"message": message, "finish_reason": "length"}]})


def ollama(request):
    """It thinks by default, and knows no limit but max_tokens."""
    thinks = request.get("reasoning_effort") != "none"
    return thought_too_long() if thinks and "max_tokens" in request else None


def llama_cpp(request, context=4096):
    if len(json.dumps(request["messages"])) > 3 * context:
        message = "the request exceeds the available context size, try increasing it"
        return 400, json.dumps({"error": {"message": message, "type": "exceed_context_size_error"}})
    return None


# The path that its manual gives, the path that it serves, whether it needs a key, and its refusals.
SERVICES = {
    "openai": ("/v1", "/v1", True, openai),
    "openai, reasoning": ("/v1", "/v1", True, openai_reasoning),
    "anthropic": ("/v1/", "/v1", True, anthropic),
    "gemini": ("/v1beta/openai/", "/v1beta/openai", True, gemini),
    "ollama": ("", "/v1", False, ollama),
    "llama.cpp": ("", "/v1", False, llama_cpp),
}
