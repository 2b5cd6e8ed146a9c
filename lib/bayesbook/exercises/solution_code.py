"""Write an exercise's solution as code that runs in a notebook, for whichever numbers it drew."""

import ast
import copy
import functools
import linecache
import textwrap
from collections.abc import Iterable

from ..errors import InputError
from .definition import Code, Exercise
from .question import answer_names
from .recipes import parameter_names


def solution_code(exercise: Exercise, number: int | str, question_name: str = "") -> str:
    """Code that sets the answers of exercise `number` from the numbers in `q<number>.given`."""
    question_name = question_name or f"q{number}"
    names = answer_names(number, len(exercise.parts))
    answer_of = {part.name: name for part, name in zip(exercise.parts, names, strict=True)}
    imports: dict[str, None] = {}
    blocks: dict[str, None] = {}
    for part, name in zip(exercise.parts, names, strict=True):
        if part.kind == "written":
            blocks[f'{name} = "See the model answer."'] = None
            continue
        for node, text in _definitions(part.solve):
            (imports if isinstance(node, ast.Import | ast.ImportFrom) else blocks)[text] = None
        if part.kind == "function":
            blocks[f"{name} = {part.name}"] = None
            continue
        arguments = [
            answer_of.get(parameter, f"{question_name}.given.{parameter}")
            for parameter in parameter_names(part.solve)
        ]
        call = f"{name} = {part.name}({', '.join(arguments)})"
        if len(call) > 88:
            call = f"{name} = {part.name}(\n    {', '.join(arguments)}\n)"
        blocks[call] = None
    return "\n\n".join(filter(None, ["\n".join(imports), *blocks]))


def _definitions(function: Code) -> list[tuple[ast.stmt, str]]:
    """The function, after every import, constant and helper of its file that it relies on."""
    code = function.__code__
    source = "".join(linecache.getlines(code.co_filename))
    statements = _parse(source)
    own = [
        node
        for node in statements
        if isinstance(node, ast.FunctionDef)
        and node.name == function.__name__
        and node.lineno >= code.co_firstlineno
    ][:1]
    if not own or function.__qualname__ != function.__name__:
        raise InputError(f"Define {function.__name__} with def, at the top level of its file.")
    needed: list[ast.stmt] = [*own]
    wanted = _free_names(own[0]) - {function.__name__}
    while more := [n for n in statements if n not in needed and _bound_names(n) & wanted]:
        needed += more
        wanted = wanted.union(*map(_free_names, more)) - {function.__name__}
    needed.sort(key=lambda node: (node in own, node.lineno))
    return [(node, text) for node in needed for text in _texts(node, source, wanted)]


@functools.lru_cache(maxsize=32)
def _parse(source: str) -> list[ast.stmt]:
    return ast.parse(source).body


def _alias_name(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


def _bound_names(node: ast.stmt) -> set[str]:
    match node:
        case ast.Import() | ast.ImportFrom():
            return set(map(_alias_name, node.names))
        case ast.FunctionDef() | ast.ClassDef():
            return {node.name}
        case ast.Assign() | ast.AnnAssign():
            return _names([node], ast.Store)
    return set()


def _free_names(node: ast.stmt) -> set[str]:
    if not isinstance(node, ast.FunctionDef):
        return _names([node], ast.Load)
    inside = [*node.body, *node.args.defaults, *filter(None, node.args.kw_defaults)]
    parameters = {arg.arg for arg in ast.walk(node) if isinstance(arg, ast.arg)}
    return _names(inside, ast.Load) - _names(inside, ast.Store) - parameters


def _names(nodes: Iterable[ast.AST], use: type) -> set[str]:
    found = (inner for node in nodes for inner in ast.walk(node))
    return {name.id for name in found if isinstance(name, ast.Name) and isinstance(name.ctx, use)}


def _texts(node: ast.stmt, source: str, wanted: set[str]) -> list[str]:
    """The statement as a student would type it: no decorators, annotations or docstring."""
    lines = source.split("\n")
    if isinstance(node, ast.Import | ast.ImportFrom):
        single = copy.copy(node)
        texts = []
        for alias in node.names:
            single.names = [alias]
            texts += [ast.unparse(single)] * (_alias_name(alias) in wanted)
        return texts
    if not isinstance(node, ast.FunctionDef):
        return ["\n".join(lines[node.lineno - 1 : node.end_lineno])]
    signature = copy.deepcopy(node.args)
    for argument in ast.walk(signature):
        if isinstance(argument, ast.arg):
            argument.annotation = None
    first = node.body[0]
    if first.lineno == node.lineno:
        body = "\n".join(map(ast.unparse, node.body))
    else:
        start = first.end_lineno if ast.get_docstring(node) else first.lineno - 1
        body = textwrap.dedent("\n".join(lines[start : node.end_lineno])).strip("\n")
    return [f"def {node.name}({ast.unparse(signature)}):\n{textwrap.indent(body, '    ')}"]
