/** The stands on the table: a base, its miniature, a name tag and the tokens for its state. */

import { stillness, svg } from "../shell/dom.js";
import { figure } from "./figures.js";
import { basePath, distance, heading, radius } from "./geometry.js";
import { passengers, standing } from "./shown.js";

/** @import { Point } from "./geometry.js" */
/** @import { Model, Standing } from "./shown.js" */

const BURST = "M0-8L2-4 6-6 4.5-1.5 8 1 4 2.5 4.5 7 .5 4.5-3 8-3.5 3.5-8 3-4.5-.5-7-5-2.5-4Z";
const DISC = "M-6 0a6 6 0 1 0 12 0a6 6 0 1 0-12 0";
const SQUARE = "M-5-5H5V5H-5Z";

/** A token's outline, its sign and its tone. @type {Record<string, [string, string, string]>} */
const TOKENS = {
  suppressed: [BURST, "M0-3.5V.8M0 2.2V3.8", "alarm"],
  pinned: [BURST, "M0-3.5V.8M0 2.2V3.8", "alarm"],
  "bailed-out": [BURST, "M-2.5-2.5L2.5 2.5M2.5-2.5L-2.5 2.5", "alarm"],
  "muzzle-flash": ["M0-8L2-2 8 0 2 2 0 8-2 2-8 0-2-2Z", "", "alarm"],
  immobile: [SQUARE, "M-3-3L3 3M3-3L-3 3", "alarm"],
  leaderless: [DISC, "M-2-1.5C-2-4.5 2.5-4.5 2.2-1.5 2 0 0 0 0 1.5M0 2.6V4", "plain"],
  fanatic: [SQUARE, "M-1.5 3.5V-3H2.5M-1.5 0H1.8", "dark"],
  panzerfaust: [DISC, "M0 4.5V-1M0-4L1.3-2 0-.5-1.3-2Z", "dark"],
  "gone-to-ground": [DISC, "M-3-1.5L0 2 3-1.5", "dark"],
  "dug-in": [SQUARE, "M-3-2V2H3V-2", "dark"],
  done: [DISC, "M-3 0L-1 2.5 3-2.5", "dark"],
};

/** Something that keeps its size on the screen, at a point of the table. @param {Point} at @param {string} kind @param {import("../shell/dom.js").Child[]} parts */
export const pinned = (at, kind, ...parts) =>
  svg("g", { class: kind, transform: `translate(${at.join(" ")})` }, svg("g", "steady", ...parts));

/** Words on a plate. @param {Point} at @param {string} text @param {string} kind @param {number} drop pixels below the point */
export function plate(at, text, kind = "", drop = 0) {
  const width = text.length * 6.3 + 10;
  const back = svg("rect", { x: -width / 2, y: drop - 8, width, height: 16, rx: 3 });
  return pinned(at, `plate ${kind}`, back, svg("text", { y: drop + 4 }, text));
}

/** A base and what stands on it, facing north. @param {Model} model */
export function miniature(model) {
  const { width, depth } = model;
  const rim = Math.min(width, depth || width) / 12;
  return svg(
    "g",
    { class: "miniature", "data-side": model.side },
    svg("path", { class: "edge", d: basePath(model, rim / 4) }),
    svg("path", { class: "base", d: basePath(model, -rim / 2), "stroke-width": rim, pathLength: 48 }),
    depth > 0 && svg("path", { class: "edge", d: `M${-2 * rim} ${-depth / 2}H${2 * rim}L0 ${-depth / 2 - 2 * rim}Z` }),
    figure(model),
  );
}

/** A miniature to stand in text. @param {Model} model */
export function picture(model) {
  const size = radius(model) * 1.3;
  const frame = { class: "picture", viewBox: `${-size} ${-size} ${2 * size} ${2 * size}`, "aria-hidden": true };
  return svg("svg", frame, miniature(model));
}

/** German tags are square with a cross, and Soviet ones round with a star. @param {Model} model @param {number} riders */
function nameTag({ label, side, ...base }, riders) {
  const text = `${side === "german" ? "✚" : "★"}${label}${riders ? ` +${riders}` : ""}`;
  const width = text.length * 5.2 + 6;
  const back = svg("rect", { x: -width / 2, y: -2, width, height: 11, rx: side === "german" ? 0 : 5.5 });
  return pinned([0, radius(base)], "name-tag", back, svg("text", { y: 6.6 }, text));
}

/** @param {Model} model */
function tokens(model) {
  const signs = (model.states ?? []).filter((state) => state in TOKENS);
  return signs.map((state, n) => {
    const [outline, sign, tone] = TOKENS[state];
    const [turn, reach] = [0.8 - n * 1.1, radius(model)];
    const parts = [svg("path", { d: outline }), svg("path", { class: "sign", d: sign })];
    return pinned([reach * Math.sin(turn), -reach * Math.cos(turn)], `token ${tone} ${state}`, ...parts);
  });
}

/** @param {Point} at */
const translation = ([x, y]) => `translate(${x}px, ${y}px)`;

export class Models {
  bases = svg("g", "bases");
  /** Over all the bases, so that a neighbour hides none. */
  tags = svg("g", "tags");
  /** @type {Map<string, {look: string, body: SVGGElement, tag: SVGGElement}>} */
  #drawn = new Map();

  /** @param {Record<string, Model>} pieces @param {{selected: string[], able: string[]}} emphasis */
  draw(pieces, { selected, able }) {
    const models = standing(pieces);
    for (const id of this.#drawn.keys()) if (!models.some((model) => model.id === id)) this.#remove(id);
    for (const model of models) {
      const aboard = passengers(pieces, model.id);
      const { body, tag } = this.#nodes(model, aboard);
      const among = (/** @type {string[]} */ ids) => [model, ...aboard].some(({ id }) => ids.includes(id));
      body.classList.toggle("able", among(able));
      for (const node of [body, tag]) {
        node.classList.toggle("selected", among(selected));
        node.style.transform = translation(model.at);
      }
    }
  }

  /** Slide a stand, which has been drawn at the end of a path, along it. @param {string} id @param {Point[]} path @param {number} ms */
  slide(id, path, ms) {
    const drawn = this.#drawn.get(id);
    if (!drawn || stillness.matches) return;
    let gone = 0;
    const marks = path.map((point, n) => (gone += distance(path[n - 1] ?? point, point)));
    const frames = path.map((point, n) => ({ transform: translation(point), offset: marks[n] / (gone || 1) }));
    for (const node of [drawn.body, drawn.tag]) node.animate(frames, { duration: ms, easing: "ease-in-out" });
  }

  /** @param {Standing} model @param {Model[]} aboard */
  #nodes(model, aboard) {
    const { id, side, states = [], facing } = model;
    const look = JSON.stringify([states, facing, model.label, model.figure, aboard.length]);
    const known = this.#drawn.get(id);
    if (known?.look === look) return known;
    this.#remove(id);
    const rider = (/** @type {Model} */ each, /** @type {number} */ n) =>
      svg("g", { transform: `translate(0 ${radius(model) * (0.55 - n * 0.5)}) scale(0.5)` }, miniature(each));
    const halo = svg("path", { class: "halo", d: basePath(model) });
    const body = svg(
      "g",
      { class: "stand", "data-piece": id, "data-side": side, "data-states": states.join(" ") },
      svg("g", { transform: `rotate(${facing})` }, halo, miniature(model), ...aboard.slice(0, 2).map(rider)),
    );
    const tag = svg("g", { "data-side": side }, nameTag(model, aboard.length), ...tokens(model));
    this.bases.append(body);
    this.tags.append(tag);
    this.#drawn.set(id, { look, body, tag });
    return { body, tag };
  }

  /** @param {string} id */
  #remove(id) {
    this.#drawn.get(id)?.body.remove();
    this.#drawn.get(id)?.tag.remove();
    this.#drawn.delete(id);
  }
}

/** A model as it is at the end of a path. @param {Model} model @param {Point[]} path @returns {Standing} */
export const arrived = (model, path) => ({
  ...model,
  at: path[path.length - 1],
  facing: path.length > 1 ? heading(path[path.length - 2], path[path.length - 1]) : model.facing,
});
