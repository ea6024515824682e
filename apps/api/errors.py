"""One shape for every error."""

from typing import Any

from django.core.exceptions import ObjectDoesNotExist
from django.http import Http404
from pydantic import Field
from rest_framework.response import Response
from rest_framework.views import exception_handler

from evidencepack.core.documents import Document
from evidencepack.core.errors import InputError, NotAllowedError, Problem
from evidencepack.core.placement import Finding, PlacementError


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
        return Response(_only("There is no such thing, or you have no part in it."), status=404)
    response = exception_handler(error, context)
    if response is not None:
        response.data = _only(str(error))
    return response


def _only(message: str) -> dict[str, Any]:
    return Errors(errors=[Problem(message)]).as_json()
