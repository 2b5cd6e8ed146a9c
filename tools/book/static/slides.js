// The lecture room: one explorer at a time. A presenter's remote sends Page Up and Page Down.

const slides = [...document.querySelectorAll("section")];
const currentSlide = () => Math.min(Math.max(parseInt(location.hash.slice(1)) || 1, 1), slides.length);
const currentControls = () => [...slides[currentSlide() - 1].querySelectorAll("input, select")];

function showSlide() {
  slides.forEach((slide, k) => (slide.hidden = k + 1 !== currentSlide()));
  document.querySelector("nav output").textContent = `${currentSlide()} / ${slides.length}`;
  currentControls()[0]?.focus();
}

function step(by) {
  history.replaceState(null, "", `#${Math.min(Math.max(currentSlide() + by, 1), slides.length)}`);
  showSlide();
}

function chooseControl(by) {
  const controls = currentControls();
  controls.at((controls.indexOf(document.activeElement) + by) % controls.length)?.focus();
}

function moveControl(by) {
  const controls = currentControls();
  const control = controls.find((x) => x === document.activeElement) ?? controls[0];
  if (!control) return;
  const [place, count] = positionOf(control);
  setPosition(control, Math.min(Math.max(place + by, 0), count - 1));
}

const KEYS = {
  PageDown: () => step(1),
  " ": () => step(1),
  PageUp: () => step(-1),
  ArrowDown: () => chooseControl(1),
  ArrowUp: () => chooseControl(-1),
  ArrowRight: () => moveControl(1),
  ArrowLeft: () => moveControl(-1),
  f: () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()),
};

document.addEventListener("keydown", (event) => {
  if (!KEYS[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === " " && event.target.matches("button")) return;
  event.preventDefault();
  KEYS[event.key]();
});
document.querySelector("[name=back]").onclick = () => step(-1);
document.querySelector("[name=next]").onclick = () => step(1);
addEventListener("hashchange", showSlide);
showSlide();
