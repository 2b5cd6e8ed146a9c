// A click on a slider's track leaves the focus on the cell, where the arrow keys fold headings.
if (!window.bayesbookArrowKeys) {
  window.bayesbookArrowKeys = true;
  document.addEventListener("click", (event) => {
    const slider = event.target.closest?.(".bayesbook-explorer .slider-container");
    if (!slider) return;
    const distance = (handle) => Math.abs(handle.getBoundingClientRect().x - event.clientX);
    const handles = [...slider.querySelectorAll(".noUi-handle")];
    handles.sort((a, b) => distance(a) - distance(b))[0]?.focus();
  }, true);
}
