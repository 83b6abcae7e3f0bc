"""The Jinja environment of a `Translator`: its settings, its translation functions and the tag `cached`."""

import functools
import gettext
import itertools
import re
from collections.abc import MutableMapping, Sequence
from importlib import resources
from typing import Any

import jinja2
from jinja2 import meta, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.ext import Extension
from jinja2.parser import Parser
from markupsafe import Markup, escape

from spieltisch.core.render_cache import PARTS

JINJAS_TRANSLATING = ("gettext", "ngettext", "pgettext", "npgettext")
TRANSLATING = ("_", *JINJAS_TRANSLATING)
SHORTEST_PART = 1500
PLAIN_TYPES = frozenset({str, int})
_find_unsafe = re.compile("[&<>'\"]").search


class CachedTag(Extension):
    """`{% cached hex, index=loop.index %}...{% endcached %}` renders its body once for each set of inputs.

    The inputs are listed as in `with`, where a bare name stands for itself. A body that uses any other
    variable, or sets one inside an `if`, does not compile. Macros count as inputs, and must be imported
    without context. The filter `tuple` makes a list fit to be an input.
    """

    tags = {"cached"}  # noqa: RUF012 (Jinja declares it)
    _numbers = itertools.count()

    def __init__(self, environment: jinja2.Environment) -> None:
        super().__init__(environment)
        environment.filters.update(
            cache_get_newer=PARTS.get_newer, cache_get_older=PARTS.get_older, cache_put=PARTS.put, tuple=tuple
        )

    def parse(self, parser: Parser) -> nodes.Node:
        line = next(parser.stream).lineno
        inputs: dict[str, nodes.Expr] = {}
        while parser.stream.current.type != "block_end":
            if inputs:
                parser.stream.expect("comma")
            name = parser.stream.expect("name").value
            inputs[name] = parser.parse_expression() if parser.stream.skip_if("assign") else _load(name)
        body = parser.parse_statements(("name:endcached",), drop_needle=True)

        alone = nodes.Template(body, lineno=line)
        alone.set_environment(self.environment)
        if any(alone.find_all((nodes.Include, nodes.Import, nodes.FromImport))):
            parser.fail("A cached part cannot include or import a template.", line)
        if unlisted := meta.find_undeclared_variables(alone) - {*inputs, *TRANSLATING}:
            parser.fail(f"The cached part uses {', '.join(sorted(unlisted))}, which it does not list.", line)

        # Each language compiles its own templates, so the number also tells the languages apart.
        number = next(self._numbers)
        key, part = f"key_{number}", f"part_{number}"
        on_miss = [
            nodes.AssignBlock(_store(part), None, body),
            nodes.Assign(_store(part), _filter(_load(key), "cache_put", _load(part))),
        ]
        statements = [
            nodes.Assign(_store(key), nodes.Tuple([nodes.Const(number), *map(_load, inputs)], "load")),
            nodes.Assign(
                _store(part),
                nodes.Or(_filter(_load(key), "cache_get_newer"), _filter(_load(key), "cache_get_older")),
            ),
            nodes.If(nodes.Not(_load(part)), on_miss, [], []),
            nodes.Output([_load(part)]),
        ]
        names = [nodes.Name(name, "param") for name in inputs]
        return nodes.With(names, list(inputs.values()), statements).set_lineno(line)


def _load(name: str) -> nodes.Name:
    return nodes.Name(name, "load")


def _store(name: str) -> nodes.Name:
    return nodes.Name(name, "store")


def _filter(value: nodes.Expr, name: str, *arguments: nodes.Expr) -> nodes.Filter:
    return nodes.Filter(value, name, list(arguments), [], None, None)


def escape_output(value: object) -> str:
    """Like `escape`, but without making a `Markup` of a text or number that is safe as it is."""
    if type(value) is str and not _find_unsafe(value):
        return value
    return str(value) if type(value) in (int, float) else escape(value)


class _CodeGenerator(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:  # noqa: N802 (Jinja's)
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import escape_output as escape")
        self.writeline("from operator import call")

    def visit_Output(self, node: nodes.Output, frame: Frame) -> None:  # noqa: N802
        """An `if` without an `else` prints nothing. Jinja would make an `Undefined` for that each time."""
        for child in node.nodes:
            if isinstance(child, nodes.CondExpr) and child.expr2 is None:
                child.expr2 = nodes.Const("", environment=self.environment)
        super().visit_Output(node, frame)

    def _output_child_pre(self, node: nodes.Expr, frame: Frame, finalize: Any) -> None:
        """Print markup without a call."""
        self.write("(shown if type(shown := ")

    def _output_child_post(self, node: nodes.Expr, frame: Frame, finalize: Any) -> None:
        self.write(") is Markup else ")
        super()._output_child_pre(node, frame, finalize)
        self.write("shown")
        super()._output_child_post(node, frame, finalize)
        self.write(")")

    def visit_Getattr(self, node: nodes.Getattr, frame: Frame) -> None:  # noqa: N802
        """The same as Jinja's, without a call of Python code for an attribute or an exception for an item."""
        self.write("(found if (found := getattr(owner := ")
        self.visit(node.node, frame)
        self.write(
            f", {node.attr!r}, missing)) is not missing else environment.getitem(owner, {node.attr!r}))"
        )

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:  # noqa: N802
        """Call directly, which is several times as fast. Only Jinja's own functions get the context."""
        if isinstance(node.node, nodes.Name) and node.node.name in JINJAS_TRANSLATING:
            super().visit_Call(node, frame, forward_caller=forward_caller)
            return
        self.write("call(")
        self.visit(node.node, frame)
        self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
        self.write(")")


class _Environment(jinja2.Environment):
    code_generator_class = _CodeGenerator

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A copy, since Jinja's `ChainMap` is slow to read. Set all globals before a template is loaded."""
        return {**self.globals, **(d or {})}


def render_parts(template: jinja2.Template, values: dict[str, Any]) -> list[str]:
    parts: list[str] = []
    short: list[str] = []
    for text in template.generate(values):
        if len(text) < SHORTEST_PART:
            short.append(text)
        else:
            parts += ("".join(short), text)
            short.clear()
    return [*parts, "".join(short)]


def environment(
    packages: Sequence[str], language: str, catalogue: gettext.NullTranslations
) -> jinja2.Environment:
    """The environment for the folders `templates` of these packages. The first that has a template wins."""
    folders = [name for name in packages if (resources.files(name) / "templates").is_dir()]
    templates = _Environment(
        loader=jinja2.ChoiceLoader([jinja2.PackageLoader(name) for name in folders]),
        autoescape=True,
        auto_reload=False,
        cache_size=-1,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
        extensions=["jinja2.ext.i18n", CachedTag],
    )
    # Each import and include looks its template up again, at each rendering.
    templates.get_template = functools.cache(templates.get_template)  # type: ignore[method-assign]
    templates.policies["ext.i18n.trimmed"] = True
    templates.install_gettext_translations(catalogue, newstyle=True)  # type: ignore[attr-defined]

    def translate(message: str, /, **values: object) -> Markup:
        return Markup(catalogue.gettext(message)) % values

    remembered = functools.lru_cache(maxsize=1024, typed=True)(translate)

    def translate_once(message: str, /, **values: Any) -> Markup:
        plain = PLAIN_TYPES.issuperset(map(type, values.values()))
        return (remembered if plain else translate)(message, **values)

    templates.globals.update(language=language, _=translate_once)
    return templates
