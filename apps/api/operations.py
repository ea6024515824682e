"""A method's type hints give its parsing, its response and its schema, from the documents that the pages use."""

from collections.abc import Callable
from functools import cache, cached_property, wraps
from typing import Any, cast, get_args, get_origin, get_type_hints

import orjson
from django.http import HttpResponseBase
from django.utils.cache import add_never_cache_headers
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from pydantic import BaseModel, Field, create_model
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from apps.accounts.models import User
from apps.api.errors import Errors
from apps.files.actions import receive
from apps.files.downloads import download
from apps.files.models import Attachment
from apps.procurements.models import Participant
from apps.procurements.queries import participant_in
from evidencepack.core.documents import Document, parse
from evidencepack.core.errors import InputError

Method = Callable[..., Any]


class Resource(APIView):
    is_for_declaring = False

    @property
    def user(self) -> User:
        return cast(User, self.request.user)

    @cached_property
    def actor(self) -> Participant:
        return participant_in(self.user, self.kwargs["procurement_id"], to_declare=self.is_for_declaring)

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if "procurement_id" in kwargs:
            # Before the body is read, so that an outsider gets the same answer whatever it sent.
            _ = self.actor


def operation(name: str, *, status: int = 200) -> Callable[[Method], Method]:
    """The method may take `body` and `query` (documents) and `file`. It returns documents, a file or None."""

    def describe(method: Method) -> Method:
        hints = get_type_hints(method)
        body, query, file, result = hints.get("body"), hints.get("query"), hints.get("file"), hints["return"]

        @wraps(method)
        def respond(view: Resource, request: Request, **arguments: Any) -> HttpResponseBase:
            arguments.pop("procurement_id", None)
            if body or file:
                sent = parse(body or Document, _sent(request))
                arguments |= {"body": sent} if body else {}
            if query:
                arguments["query"] = parse(query, request.query_params.dict())
            if file is Attachment or (file and "file" in request.FILES):
                arguments["file"] = receive(request.FILES.get("file"))
            response = _response(method(view, **arguments), status)
            add_never_cache_headers(response)
            return response

        responses = _result_schema(result, status) | dict.fromkeys([400, 401, 403, 404], Errors)
        return extend_schema(
            operation_id=name, parameters=_parameters(query), request=_request_schema(body, file), responses=responses
        )(respond)

    return describe


def _sent(request: Request) -> Any:
    """A request with a file is multipart, and its part `details` holds the JSON."""
    if request.content_type.startswith("application/json") or not request.content_type:
        return _json(request.body or b"{}", field="")
    parts = cast(dict[str, Any], request.data)
    if stray := set(parts) - {"details", "file"}:
        message = "Send only the parts “file” and “details”, with all other fields inside “details”."
        raise InputError(message, field=min(stray))
    if "file" in request.POST:
        raise InputError("This part is text. Send the file itself; with curl, that is -F file=@name.", field="file")
    details = parts.get("details", "{}")
    return _json(details if isinstance(details, str) else details.read(), field="details")


def _json(text: str | bytes, *, field: str) -> Any:
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError as error:
        raise InputError(f"This is not JSON: {error}.", field=field) from None


def _response(result: Document | list[Document] | Attachment | None, status: int) -> HttpResponseBase:
    if result is None:
        return Response(status=204)
    if isinstance(result, Attachment):
        return download(result)
    if isinstance(result, list):
        return Response({"results": [each.as_json() for each in result]}, status=status)
    return Response(result.as_json(), status=status)


def _result_schema(result: Any, status: int) -> dict[Any, Any]:
    if result is type(None):
        return {204: None}
    if result is Attachment:
        return {(200, "application/octet-stream"): OpenApiTypes.BINARY}
    return {status: _listing(get_args(result)[0]) if get_origin(result) is list else result}


def _parameters(query: Any) -> list[OpenApiParameter]:
    fields = query.model_fields if query else {}
    return [
        OpenApiParameter(
            name,
            int if field.annotation is int else str,
            description=field.description or "",
            required=field.is_required(),
        )
        for name, field in fields.items()
    ]


def _request_schema(body: Any, file: Any) -> dict[str, Any] | None:
    if not body:
        return {"multipart/form-data": FileAlone} if file else None
    schemas = {} if file is Attachment else {"application/json": body}
    return schemas | ({"multipart/form-data": _with_file(body)} if file else {})


class FileAlone(BaseModel):
    file: bytes


@cache
def _listing(kind: Any) -> type[BaseModel]:
    return create_model(f"{kind.__name__}List", results=(list[kind], ...))


@cache
def _with_file(kind: Any) -> type[BaseModel]:
    return create_model(f"{kind.__name__}WithFile", details=(kind, ...), file=(bytes, Field()))
