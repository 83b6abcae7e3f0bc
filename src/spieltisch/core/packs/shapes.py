"""What a schema expects at each place, for code that walks unchecked data beside it."""

import functools
import inspect
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel, TypeAdapter

from spieltisch.core.errors import KeyPath


@dataclass(eq=False)
class Shape:
    """The type that a schema expects at one place in the data."""

    annotation: Any
    kind: Any = None
    """The plain type: a model, `dict`, `tuple`, `int`, `str` and so on."""
    marks: list[Any] = field(default_factory=list)
    """The metadata of `Annotated`, such as validators."""
    words: tuple[Any, ...] = ()
    """The values of a `Literal`."""
    item: "Shape | None" = None
    key: "Shape | None" = None
    model: type[BaseModel] | None = None

    @property
    def fields(self) -> Mapping[str, "Shape"]:
        return _fields(self.model) if self.model else {}

    @functools.cached_property
    def adapter(self) -> TypeAdapter[Any]:
        return TypeAdapter(self.annotation)

    def inside(self, key: object) -> "Shape":
        return self.item or self.fields.get(str(key), ANYTHING)

    def at(self, path: Iterable[object]) -> "Shape":
        return functools.reduce(Shape.inside, path, self)

    def walk(self, value: Any, path: KeyPath = ()) -> Iterator[tuple[KeyPath, "Shape", Any]]:
        """Yield `value` and everything inside it, each with its path and shape."""
        yield path, self, value
        if isinstance(value, (dict, list)):
            for key, item in value.items() if isinstance(value, dict) else enumerate(value):
                yield from self.inside(key).walk(item, (*path, key))


ANYTHING = Shape(Any)


@functools.cache
def shape_of(model: type[BaseModel]) -> Shape:
    return Shape(model, model, model=model)


@functools.cache
def _fields(model: type[BaseModel]) -> dict[str, Shape]:
    # Pydantic leaves forward references open in a model that it has not built on its own.
    annotations: dict[str, Any] = {}
    for base in reversed(model.__mro__):
        if issubclass(base, BaseModel) and base is not BaseModel:
            annotations |= inspect.get_annotations(base, eval_str=True)
    return {about.alias or name: _shape(annotations[name]) for name, about in model.model_fields.items()}


def _shape(annotation: Any) -> Shape:
    shape, bare = Shape(annotation), annotation
    while True:
        origin, parts = get_origin(bare), [part for part in get_args(bare) if part is not NoneType]
        if origin is Annotated:
            shape.marks += parts[1:]
        elif origin not in (Union, UnionType) or len(parts) > 1:
            break
        bare = parts[0]
    shape.kind = origin or bare
    if origin is Literal:
        shape.kind, shape.words = type(parts[0]), tuple(parts)
    elif origin is dict:
        shape.key, shape.item = map(_shape, parts)
    elif origin in (tuple, list):
        shape.kind, shape.item = tuple, _shape(parts[0])
    elif isinstance(bare, type) and issubclass(bare, BaseModel):
        return shape_of(bare)
    return shape
