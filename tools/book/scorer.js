// Sphinx's search ranks all pages that have a word alike, and a function of that name above them.
// A reader wants the lesson that has the phrase in its title, defines it in bold, or says it most.
// The build defines LESSON_TEXTS above this.
var Scorer = {
  score([page, , , , score]) {
    if (!(page in LESSON_TEXTS)) return score;
    const phrase = new URLSearchParams(location.search).get("q").trim().toLowerCase();
    const [title, text] = LESSON_TEXTS[page];
    const emphasis = 1000 * title.includes(phrase) + 50 * text.includes(`**${phrase}`);
    return score + 100 + emphasis + 5 * text.split(phrase).length;
  },
  objNameMatch: 11,
  objPartialMatch: 6,
  objPrio: {},
  objPrioDefault: 0,
  title: 15,
  partialTitle: 7,
  term: 5,
  partialTerm: 2,
};
