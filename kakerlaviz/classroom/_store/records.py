"""A record is a stored call of a method, so a replay of the calls resumes the class.

docs/files.md lists the kinds. A recorded method's parameters are its record's fields, so neither
they nor the kind may ever be renamed or taken away.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable
from functools import cache, wraps
from typing import Annotated, Any, TypeVar, cast

from pydantic import Field, validate_call

from kakerlaviz._core.checks import quoted
from kakerlaviz._core.language import _

Number = Annotated[int, Field(ge=1)]
Method = TypeVar("Method", bound=Callable[..., None])


def recorded(kind: str) -> Callable[[Method], Method]:
    """Each call that succeeds goes into its owner's `journal`, and must make no other such call."""

    def decorate(method: Method) -> Method:
        fields = list(inspect.signature(method).parameters)[1:]

        @wraps(method)
        def call(owner: Any, *values: Any, **named: Any) -> None:
            method(owner, *values, **named)
            owner.journal.append(kind=kind, **dict(zip(fields, values, strict=False)), **named)

        vars(call)["kind"] = kind
        return cast(Method, call)

    return decorate


def replay(record: dict[str, Any], owners: Iterable[Any]) -> None:
    """Check the fields, and make the call on the first owner that has this kind. Store nothing."""
    fields = dict(record)
    kind = str(fields.pop("kind"))
    for owner in owners:
        if method := _recorded_methods(owner.__class__).get(kind):
            return method(owner, **fields)
    raise ValueError(_("a record of kind {kind} does not belong here.").format(kind=quoted(kind)))


@cache
def _recorded_methods(owner: type) -> dict[str, Callable[..., None]]:
    calls = (call for _name, call in inspect.getmembers(owner) if hasattr(call, "kind"))
    return {call.kind: validate_call(call.__wrapped__) for call in calls}
