// A reader's answers and progress, kept in their own browser.

const Saved = {
  // A browser may refuse storage, as in a private window. The book then works, and forgets.
  read(key) {
    try {
      return JSON.parse(localStorage.getItem(`bayesbook:${key}`)) ?? {};
    } catch {
      return {};
    }
  },
  update(key, changes) {
    try {
      localStorage.setItem(`bayesbook:${key}`, JSON.stringify({ ...Saved.read(key), ...changes }));
    } catch {}
  },
};

const progressKey = (address) => `done:${new URL(address).pathname.split("/").pop()}`;

function markAsDone(id) {
  Saved.update(progressKey(location.href), { [id]: true });
  showProgress();
}

function showProgress() {
  const done = Saved.read(progressKey(location.href));
  const exercises = [...document.querySelectorAll("form.exercise")];
  exercises.forEach((form) => form.classList.toggle("done", form.dataset.id in done));
  const count = exercises.filter((form) => form.dataset.id in done).length;
  const line = document.querySelector(".progress");
  if (line) line.textContent = `You have done ${count} of its ${exercises.length} exercises here.`;
  for (const link of document.querySelectorAll(".sidebar-tree a")) {
    const doneThere = Object.keys(Saved.read(progressKey(link.href))).length;
    if (doneThere) link.dataset.done = doneThere;
  }
}

document.addEventListener("DOMContentLoaded", showProgress);
