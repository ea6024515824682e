"""Where a model is asked, with which settings and within which limits. The key is kept elsewhere."""

import re
from typing import Annotated, Any
from urllib.parse import parse_qsl, urlsplit

import orjson
from pydantic import Field, ValidationInfo, field_validator

from evidencepack.core.documents import Choice, Document, Line, Prose

_CREDENTIAL_NAME = re.compile(r".*(key|token|secret|password|signature)|code|sig|auth\w*", re.IGNORECASE)
_HEADER_NAME = re.compile(r"[A-Za-z][\w-]*", re.ASCII)
_FIELDS_THAT_SHAPE_ANSWERS = {"protocol", "url", "model", "token_cap", "temperature", "request_template", "reply_path"}


class Protocol(Choice):
    OPENAI = "openai", "OpenAI-compatible (OpenAI, vLLM, Ollama, llama.cpp)"
    AZURE = "azure", "Azure OpenAI"
    ANTHROPIC = "anthropic", "Anthropic Messages"
    JSON = "json", "Plain JSON (a vendor's whole system)"


class Endpoint(Document):
    protocol: Protocol = Field(Protocol.OPENAI, title="Protocol")
    url: Annotated[Line, Field(min_length=1)] = Field(
        title="Address", description="The base address, such as https://models.example/v1. For plain JSON, all of it."
    )
    model: Line = Field("", title="Model", description="The name that the endpoint knows it by.", validate_default=True)
    token_cap: int = Field(
        4096,
        ge=1,
        le=1_000_000,
        title="Token cap",
        description="The longest reply, reasoning included. An answer that is cut off scores 0.",
    )
    temperature: float | None = Field(
        0.0, ge=0, le=2, title="Temperature", description="Leave it empty to use the endpoint's own."
    )
    timeout: float = Field(300, ge=0.1, le=3600, title="Timeout", description="Seconds to wait for one reply.")
    concurrency: int = Field(8, ge=1, le=512, title="Requests at once")
    requests_per_minute: int | None = Field(
        None, ge=1, le=10_000_000, title="Requests a minute", description="Leave it empty for no limit."
    )
    input_price: float | None = Field(None, ge=0, le=1e9, title="Price of a million input tokens")
    output_price: float | None = Field(
        None, ge=0, le=1e9, title="Price of a million output tokens", validate_default=True
    )
    spending_limit: float | None = Field(
        None,
        ge=0,
        le=1e12,
        title="Spending limit",
        description="In the currency of the prices. The run pauses before it would spend more.",
    )
    request_template: Prose = Field(
        '{"input": "{prompt}"}',
        title="Request template",
        description="Plain JSON only. The body to send, with {prompt} in a string. {system} and {model} work too.",
    )
    reply_path: Line = Field(
        "output", title="Reply path", description="Plain JSON only. Where the answer is, such as results.0.text."
    )
    key_header: Line = Field(
        "Authorization",
        title="Header for the key",
        description="Plain JSON only. Under Authorization the key is sent as a bearer token.",
    )

    @field_validator("url")
    @classmethod
    def _is_a_web_address_without_credentials(cls, url: str) -> str:
        try:
            parts = urlsplit(url)
            usable = parts.scheme in {"http", "https"} and parts.hostname and parts.port != 0 and " " not in url
        except ValueError:
            usable = False
        if not usable:
            raise ValueError("Enter an address that starts with https:// or http://, such as https://models.example/v1")
        if "@" in parts.netloc or any(_CREDENTIAL_NAME.fullmatch(name) for name, _ in parse_qsl(parts.query)):
            raise ValueError("Take the key or password out of the address, which is on record, and give it as the key.")
        return parts._replace(fragment="").geturl()

    @field_validator("model")
    @classmethod
    def _is_named_where_the_protocol_asks(cls, model: str, info: ValidationInfo) -> str:
        if not model and not _is_plain_json(info):
            raise ValueError("Name the model.")
        return model

    @field_validator("temperature")
    @classmethod
    def _is_within_the_protocols_range(cls, temperature: float | None, info: ValidationInfo) -> float | None:
        if info.data.get("protocol") is Protocol.ANTHROPIC and (temperature or 0) > 1:
            raise ValueError("Anthropic's temperatures run from 0 to 1.")
        return temperature

    @field_validator("output_price")
    @classmethod
    def _comes_with_the_input_price(cls, price: float | None, info: ValidationInfo) -> float | None:
        if "input_price" in info.data and (price is None) != (info.data["input_price"] is None):
            raise ValueError("Give both prices, for input and for output, or neither.")
        return price

    @field_validator("spending_limit")
    @classmethod
    def _can_be_kept(cls, limit: float | None, info: ValidationInfo) -> float | None:
        if limit is not None and _is_plain_json(info):
            raise ValueError("A plain JSON endpoint reports no tokens, so a spending limit cannot be kept.")
        if limit is not None and info.data.get("output_price", 0) is None:
            raise ValueError("A spending limit needs the prices of input and output tokens.")
        return limit

    @field_validator("request_template")
    @classmethod
    def _is_json_with_a_prompt(cls, template: str, info: ValidationInfo) -> str:
        if _is_plain_json(info):
            try:
                orjson.loads(template)
            except orjson.JSONDecodeError as error:
                raise ValueError(
                    f"This is not JSON (line {error.lineno}, column {error.colno}). "
                    'Placeholders go inside quotes, as in {"input": "{prompt}"}.'
                ) from None
            if "{prompt}" not in template:
                raise ValueError("Put {prompt} in the string where the question goes.")
        return template

    @field_validator("reply_path")
    @classmethod
    def _leads_somewhere(cls, path: str, info: ValidationInfo) -> str:
        if not path and _is_plain_json(info):
            raise ValueError("Say where the answer is in the reply, or enter $ for the whole reply.")
        return path

    @field_validator("key_header")
    @classmethod
    def _is_a_header_name(cls, header: str, info: ValidationInfo) -> str:
        if _is_plain_json(info) and not _HEADER_NAME.fullmatch(header):
            raise ValueError("Enter the header's name alone, such as X-API-Key.")
        return header

    @property
    def host(self) -> str:
        return urlsplit(self.url).netloc

    @property
    def answering_settings(self) -> dict[str, Any]:
        """What must stay the same for answers to belong to one run. Limits and prices may change."""
        return self.model_dump(mode="json", include=_FIELDS_THAT_SHAPE_ANSWERS) | {"url": self.url.rstrip("/")}

    def cost(self, input_tokens: float | None, output_tokens: float | None) -> float | None:
        """None when a price or a count is unknown."""
        if self.input_price is None or self.output_price is None or input_tokens is None or output_tokens is None:
            return None
        return (input_tokens * self.input_price + output_tokens * self.output_price) / 1_000_000


def _is_plain_json(info: ValidationInfo) -> bool:
    return info.data.get("protocol") is Protocol.JSON
