"""One shape for every error."""

from typing import Any

from django.conf import settings
from django.core.exceptions import ObjectDoesNotExist, RequestDataTooBig
from django.http import Http404, HttpRequest, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from pydantic import Field
from rest_framework.response import Response
from rest_framework.views import exception_handler

from evidencepack.core.documents import Document
from evidencepack.core.errors import InputError, NotAllowedError, Problem
from evidencepack.core.placement import Finding, PlacementError

_NOT_FOUND = "There is no such thing, or you have no part in it."


class Errors(Document):
    errors: list[Problem]
    findings: list[Finding] = Field([], description="The words that the placement rules object to, if any.")


def error_response(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, InputError):
        findings = error.findings if isinstance(error, PlacementError) else []
        return Response(Errors(errors=error.problems, findings=findings).as_json(), status=400)
    if isinstance(error, NotAllowedError):
        return Response(_only(str(error)), status=403)
    if isinstance(error, ObjectDoesNotExist | Http404):
        return Response(_only(_NOT_FOUND), status=404)
    if isinstance(error, RequestDataTooBig):
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        return Response(_only(f"Apart from its file, a request can hold at most {limit:,} bytes."), status=400)
    response = exception_handler(error, context)
    if response is not None:
        response.data = _only(str(error))
    return response


@csrf_exempt
def no_such_address(request: HttpRequest) -> JsonResponse:
    return JsonResponse(_only(_NOT_FOUND), status=404)


def _only(message: str) -> dict[str, Any]:
    return Errors(errors=[Problem(message)]).as_json()
