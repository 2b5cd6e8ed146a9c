// Whatever may scroll sideways on a narrow screen must be reachable from the keyboard.
function allowScrolling(root) {
  const boxes = "pre, .cell_output, .table-wrapper, .math-wrapper, div.math";
  root.querySelectorAll(boxes).forEach((box) => (box.tabIndex = 0));
}

document.addEventListener("DOMContentLoaded", () => {
  allowScrolling(document);
  // Sphinx makes the contents' captions headings, but gives them no level.
  document.querySelectorAll("p.caption").forEach((p) => p.setAttribute("aria-level", "2"));
});
