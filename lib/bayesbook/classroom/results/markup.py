"""Markdown and LaTeX as HTML that needs no script, font or network."""

import functools
import re
from html import escape, unescape
from typing import Any
from xml.etree.ElementTree import tostring

import jinja2
from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin

_LONGEST_FORMULA = 3000
_NOT_SENTENCES = re.compile(r"^```python\n.*?\n```$|^A figure\.$", re.DOTALL | re.MULTILINE)
_MACRO = re.compile(r"\\(def|let|newcommand|renewcommand|newenvironment|Declare)(?![a-z])")


@functools.lru_cache(maxsize=4096)
def _mathml(latex: str, display: bool) -> str:
    source = f"<code>{escape(latex)}</code>"
    if len(latex) > _LONGEST_FORMULA or _MACRO.search(latex):  # A macro can expand without end.
        return source
    try:
        math = convert_to_element(latex, display="block" if display else "inline")
    except Exception:  # The converter's errors share no base class. The source is still legible.
        return source
    # The converter's own text form would let \text{<b>} through as a tag.
    for element in math.iter():
        element.text = element.text and unescape(element.text)
        for name in ("href", "style", "class"):
            element.attrib.pop(name, None)
    return tostring(math, encoding="unicode")


def _as_mathml(latex: str, options: dict[str, Any]) -> str:
    return _mathml(latex, options["display_mode"])


def _as_latex(latex: str, options: dict[str, Any]) -> str:
    fence = "$$" if options["display_mode"] else "$"
    return fence + " ".join(latex.replace("<", r"\lt ").replace(">", r"\gt ").split()) + fence


_MATH = {"double_inline": True, "allow_labels": False}
_AUTHORS = MarkdownIt("commonmark").enable("table")
_AUTHORS.use(dollarmath_plugin, renderer=_as_mathml, **_MATH)


@functools.cache
def _untrusted(for_notebook: bool) -> MarkdownIt:
    """With no HTML, link or image. Two prices in dollars are not taken for a formula."""
    parser = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("table")
    parser.disable(["link", "image", "autolink", "reference", "code"])
    renderer = _as_latex if for_notebook else _as_mathml
    return parser.use(dollarmath_plugin, renderer=renderer, allow_digits=False, **_MATH)


@functools.lru_cache(maxsize=4096)
def to_html(markdown: str) -> Markup:
    """For an author's Markdown, which may hold HTML."""
    return Markup(_AUTHORS.render(markdown))


@functools.lru_cache(maxsize=4096)
def prose(markdown: str, for_notebook: bool = False) -> Markup:
    """For a student's or a marker's Markdown. It is one line, so Markdown leaves it as it is."""
    html = _untrusted(for_notebook).render(markdown).strip().replace("\n", "&#10;")
    return Markup(f'<div class="prose">{html}</div>')


def sentences(answer: str) -> str:
    """A written answer without the code and the word of a figure that grading put in it."""
    return _NOT_SENTENCES.sub("", answer).strip()


def show_mark(mark: float) -> str:
    return f"{round(mark, 2):g}"


def page_templates(package: str) -> jinja2.Environment:
    """Those in the package's folder `templates`."""
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(package),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.filters |= {
        "markdown": to_html,
        "prose": prose,
        "sentences": sentences,
        "mark": show_mark,
    }
    return templates


_TEMPLATES = page_templates(__package__)


def render_page(template: str, **values: object) -> bytes:
    return _TEMPLATES.get_template(template).render(values).encode(errors="replace")
