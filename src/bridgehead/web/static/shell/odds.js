/** Exact odds, with their working. */

import { el, ruleLink, signed } from "./dom.js";

/** @import { Chance, Modifier, Preview } from "./types.js" */

/** @param {Chance} chance */
const share = (chance) => chance.numerator / chance.denominator;

/** A fraction too long to read is left out. @param {Chance} chance */
const fraction = (chance) => (chance.denominator < 1e9 ? `${chance.numerator}/${chance.denominator}` : "");

/** Rounding never turns a chance into a certainty. @param {Chance} chance */
function percent(chance) {
  const value = share(chance) * 100;
  if (value > 0 && value < 1) return "<1%";
  return value > 99 && value < 100 ? ">99%" : `${Math.round(value)}%`;
}

/** @param {Modifier[]} modifiers */
export function modifierList(modifiers) {
  if (!modifiers.length) return null;
  const item = (/** @type {Modifier} */ { value, reason, rule }) =>
    el("li", "", el("b", "", signed(value)), " ", ruleLink(rule, reason) ?? reason);
  return el("ul", "modifiers", ...modifiers.map(item));
}

/** @param {Chance} chance */
function chanceRow(chance) {
  const bar = el("i", "bar");
  bar.style.width = `${share(chance) * 100}%`;
  return el(
    "tr",
    "",
    el("th", { scope: "row" }, bar, el("span", "", chance.meaning || chance.outcome)),
    el("td", "fraction", fraction(chance)),
    el("td", "percent", percent(chance)),
  );
}

/** Every outcome in one line. @param {Preview} preview */
export function oddsLine(preview) {
  const item = (/** @type {Chance} */ chance) =>
    el(
      "li",
      { title: `${chance.meaning}: ${fraction(chance) || percent(chance)}` },
      chance.outcome,
      " ",
      el("b", "", percent(chance)),
    );
  return el("ul", "odds-line", ...preview.chances.filter(share).map(item));
}

/** @param {Preview} preview */
export function oddsTable(preview) {
  const effects = preview.effects.filter(share);
  const plainMove = "moves" in preview && preview.chances.length === 1;
  return el(
    "div",
    "odds",
    !plainMove && el("table", "chances", ...preview.chances.filter(share).map(chanceRow)),
    effects.length > 0 && el("table", "chances effects", ...effects.map(chanceRow)),
    el("ul", "working", ...preview.working.map((line) => el("li", "", line.text, " ", ruleLink(line.rule)))),
    modifierList(preview.modifiers),
  );
}
