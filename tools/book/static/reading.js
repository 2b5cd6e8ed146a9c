// What a reader typed into one part, as the reading that marking.js looks up.

const DECIMAL = String.raw`[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?`;
const DECIMAL_OR_FRACTION = new RegExp(`^(${DECIMAL})(?:/(${DECIMAL}))?$`, "i");

class Unreadable extends Error {}

function readNumber(typed) {
  const text = typed.trim().replaceAll("−", "-").replace(/\s*\/\s*/, "/");
  const [, top, bottom] = DECIMAL_OR_FRACTION.exec(text) ?? [];
  const number = Number(top) / Number(bottom ?? 1);
  if (Number.isFinite(number)) return number;
  if (!text) throw new Unreadable("Fill in every box.");
  const slip = text.includes(",") ? " Write decimals with a point, and no commas." : "";
  throw new Unreadable(`“${typed.trim()}” is not a plain number, such as 0.25 or 1/4.${slip}`);
}

function readDiscrete(...texts) {
  const [values, weights] = texts.map((text) => text.match(/[^\s,;[\]]+/g)?.map(readNumber) ?? []);
  if (!values.length || values.length !== weights.length) {
    throw new Unreadable("Give one probability for each value, with spaces between them.");
  }
  const order = [...values.keys()].sort((a, b) => values[a] - values[b]);
  const total = weights.reduce((sum, weight) => sum + weight);
  return [...order.map((k) => values[k]), ...order.map((k) => weights[k] / total)];
}

function readAnswer(answer, form) {
  const valuesOf = (selector) => [...answer.querySelectorAll(selector)].map((x) => x.value);
  const [label = ""] = valuesOf("select");
  const typed = valuesOf(form.kind === "distribution" ? `[data-family="${label}"] input` : "[type=text], textarea");
  const picked = valuesOf("input:checked").join("");
  if (!(picked || typed.join("").trim())) return { state: "blank" };
  if (picked || form.kind === "written" || form.kind === "function") {
    return { state: "read", label: picked, row: [] };
  }
  try {
    return { state: "read", label, row: label === "Discrete" ? readDiscrete(...typed) : typed.map(readNumber) };
  } catch (error) {
    if (error instanceof Unreadable) return { state: "unreadable", problem: error.message };
    throw error;
  }
}
