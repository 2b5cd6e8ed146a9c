"""Write an exercise's solution as code that runs in a notebook, for whichever numbers it drew."""

import ast
import copy
import functools
import linecache
import textwrap
from collections.abc import Iterable, Sequence
from string import ascii_uppercase

from ..errors import InputError
from .definition import Exercise
from .marking import Rule
from .parts import Code, Part
from .question import answer_names
from .recipes import parameter_names

Statements = list[tuple[ast.stmt, str]]


def solution_code(
    exercise: Exercise, number: int | str, question_name: str = "", rules: Sequence[Rule] = ()
) -> str:
    """Code that sets the answers of exercise `number` from the numbers in `q<number>.given`.

    It suits every variant. With one variant's `rules`, a choice's answer is simply its letter.
    """
    given = f"{question_name or f'q{number}'}.given"
    names = answer_names(number, len(exercise.parts))
    variables: dict[str, str] = {}  # where the code keeps each earlier part's answer
    statements: Statements = []
    for index, (part, name) in enumerate(zip(exercise.parts, names, strict=True)):
        solve = part.simulation or part.solve
        is_needed = any(part.name in later.needs for later in exercise.parts)
        arguments = [variables.get(x, f"{given}.{x}") for x in parameter_names(solve)]
        variables[part.name] = name
        if part.kind == "written":
            lines = [f'{name} = "See the model answer."']
        elif part.options and rules and not is_needed:
            lines = [f'{name} = "{rules[index].answer}"']
        else:
            statements += _definitions(solve)
            lines = [_assignment(name, solve.__name__, arguments)]
            if part.kind == "function":
                lines = [f"{name} = {part.name}"]
            elif part.options:
                variables[part.name] = written = f"written{name.removeprefix('answer')}"
                relettering = [
                    written,
                    f"part={index + 1}",
                    f'alphabetical="{_alphabetical(part)}"',
                ]
                lines = [
                    _assignment(written, solve.__name__, arguments),
                    "# Each variant may show the options in another order.",
                    _assignment(name, f"{given}.shown_letters", relettering),
                ]
        statements.append((ast.Pass(), "\n".join(lines)))
    return _script(statements)


def function_code(function: Code) -> str:
    """A function as a student would type it, with what it needs from its file."""
    return _script(_definitions(function))


def _alphabetical(part: Part) -> str:
    """The options' written letters, in the order of `Form.letters`."""
    return "".join(letter for _, letter in sorted(zip(part.options, ascii_uppercase, strict=False)))


def _assignment(name: str, function: str, arguments: list[str]) -> str:
    line = f"{name} = {function}({', '.join(arguments)})"
    return line if len(line) <= 88 else f"{name} = {function}(\n    {', '.join(arguments)}\n)"


def _script(statements: Statements) -> str:
    """The imports first, and nothing twice."""
    imports: dict[str, None] = {}
    blocks: dict[str, None] = {}
    for node, text in statements:
        (imports if isinstance(node, ast.Import | ast.ImportFrom) else blocks)[text] = None
    return "\n\n".join(filter(None, ["\n".join(imports), *blocks]))


@functools.lru_cache(maxsize=256)
def _definitions(function: Code) -> Statements:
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
            if _alias_name(alias) in wanted:
                texts.append(ast.unparse(single))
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
