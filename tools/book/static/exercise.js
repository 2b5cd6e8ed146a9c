// An exercise in the book: its answers, verdicts, hints, solution and other variants.

const HEADLINES = {
  right: "✓ Right.",
  carried: "✓ Right method.",
  partly: "Partly right.",
  wrong: "✗ Not yet.",
  blank: "Not answered.",
  written: "Compare yours with this model answer.",
};

function showVerdict(place, verdict, rule) {
  const working = rule.explanation && `<details><summary>Show the working</summary>${rule.explanation}</details>`;
  const below = { right: working, written: rule.explanation + rule.answer }[verdict.status] ?? "";
  place.dataset.status = verdict.status;
  setHtml(place, `<p><b>${HEADLINES[verdict.status]}</b> ${verdict.message ?? ""}<span></span></p>${below}`);
  const isUnexplained = verdict.status === "wrong" && !verdict.message;
  // The detail may quote the reader, so it goes in as text.
  place.firstChild.lastChild.textContent = verdict.detail || (isUnexplained ? "Try a hint." : "");
}

class ExerciseForm {
  constructor(form, variants) {
    Object.assign(this, { form, variants, id: form.dataset.id });
    const buttons = form.elements;
    buttons.hint.onclick = () => this.showHints(this.hintsShown + 1);
    buttons.solution.onclick = () => this.showSolution(this.find(".solution").hidden);
    buttons.variant.onclick = () => this.open((this.number + 1) % variants.length);
    form.oninput = (event) => this.edited(event.target);
    form.onsubmit = (event) => {
      event.preventDefault();
      this.check();
    };
    this.open((Saved.read(this.id).variant ?? 0) % variants.length);
    this.find(".buttons").disabled = false;
  }

  find = (selector) => this.form.querySelector(selector);
  all = (selector) => [...this.form.querySelectorAll(selector)];
  fields = () => this.all(".answer :is(input, select, textarea)");

  open(number) {
    const isInPage = number === 0 && this.number === undefined;
    Object.assign(this, { number, variant: this.variants[number] });
    if (!isInPage) setHtml(this.find(".question"), this.variant.html);
    const { typed = [], checked = false } = Saved.read(this.id)[number] ?? {};
    this.fields().forEach((field, k) => {
      if (k < typed.length) field[typeof typed[k] === "boolean" ? "checked" : "value"] = typed[k];
    });
    this.showParameters();
    this.showHints(0);
    this.showSolution(false);
    this.form.elements.which.value = number ? `Variant ${number + 1} of ${this.variants.length}` : "";
    if (checked) this.check();
    else if (!isInPage) this.save(false);
  }

  save(checked) {
    const typed = this.fields().map((x) => (["radio", "checkbox"].includes(x.type) ? x.checked : x.value));
    Saved.update(this.id, { variant: this.number, [this.number]: { typed, checked } });
  }

  /** A verdict on an answer that has since changed would mislead. */
  edited(field) {
    field.closest(".part").querySelector(".verdict").replaceChildren();
    this.showParameters();
    this.save(false);
  }

  showParameters() {
    for (const boxes of this.all("[data-family]")) {
      boxes.hidden = boxes.dataset.family !== boxes.parentNode.querySelector("select").value;
    }
  }

  check() {
    const { forms, rules } = this.variant;
    const readings = this.all(".answer").map((answer, k) => readAnswer(answer, forms[k]));
    const verdicts = mark(forms, rules, readings);
    this.all(".verdict").forEach((place, k) => showVerdict(place, verdicts[k], rules[k]));
    this.save(true);
    if (verdicts.every(({ status }) => ["right", "written"].includes(status))) markAsDone(this.id);
  }

  showHints(count) {
    const { hints } = this.variant;
    this.hintsShown = Math.min(count, hints.length);
    const lines = hints.map((hint, k) => `<p><b>Hint ${k + 1} of ${hints.length}.</b> ${hint}</p>`);
    setHtml(this.find(".hints"), lines.slice(0, count).join(""));
  }

  showSolution(isShown) {
    this.find(".solution").hidden = !isShown;
    this.form.elements.solution.setAttribute("aria-expanded", isShown);
    setHtml(this.find(".solution"), isShown ? this.variant.solution : "");
  }
}

document.addEventListener("DOMContentLoaded", () => {
  for (const form of document.querySelectorAll("form.exercise")) {
    whenNear(form, (variants) => new ExerciseForm(form, variants));
  }
});
