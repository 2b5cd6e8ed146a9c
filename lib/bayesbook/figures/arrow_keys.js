// In JupyterLab and Notebook 7 the arrow keys fold headings. On a control they must move it.
if (!window.bayesbookArrowKeys) {
  window.bayesbookArrowKeys = true;

  // A click on a slider's track would leave the focus on the cell.
  window.addEventListener("click", (event) => {
    const slider = event.target.closest?.(".bayesbook-explorer .slider-container");
    if (!slider) return;
    const distance = (handle) => Math.abs(handle.getBoundingClientRect().x - event.clientX);
    const handles = [...slider.querySelectorAll(".noUi-handle")];
    handles.sort((a, b) => distance(a) - distance(b))[0]?.focus();
  }, true);

  // Notebook 7 takes a key before the control sees it. Other shortcuts, such as saving, stay.
  window.addEventListener("keydown", ({ target, key }) => {
    if (!target.closest?.(".bayesbook-explorer")) return;
    target.toggleAttribute("data-lm-suppress-shortcuts", /^(Arrow|Page|Home|End)/.test(key));
  }, true);
}
