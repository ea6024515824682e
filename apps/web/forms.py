"""Forms drawn from typed documents, so that a field's words and rules are written once for pages and API."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from types import NoneType, UnionType
from typing import Annotated, Any, Generic, Union, get_args, get_origin

from annotated_types import MaxLen
from django.http import QueryDict
from pydantic import NaiveDatetime, SecretStr
from pydantic.fields import FieldInfo

from evidencepack.core.claims import Statement
from evidencepack.core.documents import LINE_LIMIT, AnyDocument, Choice, Document, parse
from evidencepack.core.errors import InputError

Options = Sequence[tuple[str, str]]

_YES_OR_NO = [("true", "Yes"), ("false", "No")]


@dataclass
class Input:
    name: str
    label: str
    kind: str
    """Names its template in templates/forms/."""
    hint: str = ""
    is_optional: bool = False
    is_nullable: bool = False
    options: Options = ()
    value: Any = ""
    errors: list[str] = field(default_factory=list)
    members: list["Input"] = field(default_factory=list)
    """The inputs of a nested document."""

    @property
    def key(self) -> str:
        return self.name.rpartition(".")[2]

    @property
    def template(self) -> str:
        return f"forms/{self.kind}.html"

    @property
    def has_errors(self) -> bool:
        return any(each.errors for each in self.walk())

    def walk(self) -> Iterator["Input"]:
        yield self
        for member in self.members:
            yield from member.walk()


@dataclass(frozen=True)
class SummaryLine:
    anchor: str
    label: str
    message: str


class Form(Generic[AnyDocument]):
    """It never saves and has no rules of its own: the document validates, and an action does the rest."""

    def __init__(
        self,
        kind: type[AnyDocument],
        initial: Mapping[str, Any] | None = None,
        *,
        options: Mapping[str, Options] | None = None,
        without: Collection[str] = (),
    ) -> None:
        self.kind, self._options, self._without = kind, options or {}, without
        self._initial = dict(initial or {})
        self.inputs = self._inputs_for(kind, "", self._initial)
        self.error: InputError | None = None
        self.summary: list[SummaryLine] = []

    def __getitem__(self, name: str) -> Input:
        return {each.name: each for each in self._all()}[name]

    def __contains__(self, name: str) -> bool:
        return any(each.name == name for each in self._all())

    def add_file(self, label: str, hint: str = "", *, is_optional: bool = False, first: bool = False) -> None:
        self.inputs.insert(0 if first else len(self.inputs), Input("file", label, "file", hint, is_optional))

    def fold(self, first: Sequence[str], label: str) -> None:
        """Show these inputs, and tuck the rest away until asked for."""
        rest = [each for each in self.inputs if each.name not in first]
        self.inputs = [*(self[name] for name in first), Input("", label, "folded", members=rest)]

    def fill(self, posted: QueryDict) -> None:
        for each in self._all():
            each.value = posted.getlist(each.name) if each.kind == "checkboxes" else posted.get(each.name, "")

    def values(self) -> dict[str, Any]:
        """As typed. Fields that the form leaves out keep their initial values."""
        return _values(self.inputs, self._initial)

    def read(self) -> AnyDocument:
        return parse(self.kind, self.values())

    def show(self, error: InputError) -> None:
        self.error = error
        by_name = {each.name: each for each in self._all() if each.name}
        for problem in error.problems:
            culprit = by_name.get(problem.field)
            if culprit:
                culprit.errors.append(problem.message)
            anchor, label = (culprit.name, self._full_label(culprit)) if culprit else ("", "")
            self.summary.append(SummaryLine(anchor, label, problem.message))

    def _full_label(self, culprit: Input) -> str:
        """Where five inputs are all called "Reason", the group says which is meant."""
        group = culprit.name.partition(".")[0]
        if group != culprit.name and sum(each.label == culprit.label for each in self._all()) > 1:
            return f"{self[group].label}, {culprit.label.lower()}"
        return culprit.label

    def _all(self) -> Iterator[Input]:
        for each in self.inputs:
            yield from each.walk()

    def _inputs_for(self, kind: type[Document], prefix: str, initial: Mapping[str, Any]) -> list[Input]:
        return [
            self._input_for(prefix + key, info, initial.get(key, _default(info)))
            for key, info in kind.model_fields.items()
            if prefix + key not in self._without
        ]

    def _input_for(self, name: str, info: FieldInfo, initial: Any) -> Input:
        python_type, is_nullable = _unwrapped(info.annotation)
        made = Input(name, info.title or "", "text", info.description or "", is_nullable=is_nullable)
        if isinstance(python_type, type) and issubclass(python_type, Document):
            made.kind = "statement" if python_type is Statement else "group"
            made.members = self._inputs_for(python_type, f"{name}.", initial or {})
            return made
        made.is_optional = not info.is_required() and info.get_default(call_default_factory=True) in ("", None, [])
        made.value = _as_text(initial)
        made.kind, made.options = _control(python_type, info, self._options.get(name))
        return made


def _default(info: FieldInfo) -> Any:
    default = None if info.is_required() else info.get_default(call_default_factory=True)
    return default.as_json() if isinstance(default, Document) else default


def _unwrapped(annotation: Any) -> tuple[Any, bool]:
    """The type without its annotations, and whether None is allowed."""
    if get_origin(annotation) in (Union, UnionType):
        return _unwrapped(next(each for each in get_args(annotation) if each is not NoneType))[0], True
    return (get_args(annotation)[0] if get_origin(annotation) is Annotated else annotation), False


def _control(python_type: Any, info: FieldInfo, options: Options | None) -> tuple[str, Options]:
    if options is not None:
        return ("checkboxes" if get_origin(python_type) is list else "radios"), options
    if issubclass(python_type, Choice):
        return "radios", python_type.choices()
    if python_type is bool:
        return ("radios", _YES_OR_NO) if info.is_required() or info.default is None else ("checkbox", ())
    if python_type is NaiveDatetime:
        return "datetime", ()
    if python_type is SecretStr:
        return "password", ()
    if python_type is not str:
        return "number", ()
    limit = min((rule.max_length for rule in info.metadata if isinstance(rule, MaxLen)), default=0)
    return ("textarea" if limit > LINE_LIMIT else "text"), ()


def _as_text(value: Any) -> Any:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return value if isinstance(value, list) else "" if value is None else str(value)


def _values(inputs: Sequence[Input], initial: Mapping[str, Any]) -> dict[str, Any]:
    values = dict(initial)
    for each in inputs:
        values.pop(each.key, None)
        if each.kind == "folded":
            values = _values(each.members, values)
        elif each.members or each.kind == "group":
            values[each.key] = _values(each.members, initial.get(each.key) or {})
        elif each.kind == "checkbox":
            values[each.key] = bool(each.value)
        elif each.name != "file" and (each.value or each.is_nullable):
            values[each.key] = each.value or None
    return values
