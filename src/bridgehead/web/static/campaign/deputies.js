/** Leaving formations, or a whole firefight, to the computer. The choice lasts until the firefight ends. */

import { closeDialogs } from "../shell/dialogs.js";
import { button, el, fill } from "../shell/dom.js";
import { recall, remember } from "../shell/prefs.js";
import { section, tick } from "./parts.js";
import { booksOf, counted } from "./shown.js";

/** @import { Host, View } from "../shell/types.js" */

const EVERYTHING = "*";
const MOST_PIECES = 200;

export class Deputies {
  ribbon = el("div", { id: "deputy", class: "over-map" });
  /** The questions at which each formation has had its turn. @type {Set<string>} */
  #played = new Set();

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
    host.session.standIn = (view) => this.#errand(view);
  }

  /** @param {View} view */
  #key(view) {
    return `deputies.${this.host.info.id}.${view.side}.${booksOf(view).date}`;
  }

  /** @param {View} view @returns {string[]} */
  #handed(view) {
    return booksOf(view).fighting ? JSON.parse(recall(this.#key(view)) ?? "[]") : [];
  }

  /** @param {View} view @param {string[]} names */
  #hand(view, names) {
    const { session, render } = this.host;
    remember(this.#key(view), JSON.stringify(names));
    render();
    if (names.length && !session.busy) void session.start();
  }

  /** @param {View} view @returns {import("../shell/session.js").Errand | undefined} */
  #errand(view) {
    const { track, prompt, decision } = view;
    const handed = this.#handed(view);
    if (handed.includes(EVERYTHING)) return { scope: "phase" };
    // A formation plays once in each of its own phases, and at each chance to fire in the enemy's.
    const moment = [
      this.#key(view),
      track.turn,
      track.side,
      track.phase,
      prompt?.kind,
      prompt?.kind === "first_fire" && decision,
    ];
    for (const name of handed) {
      const pieces = (booksOf(view).formations[name] ?? []).slice(0, MOST_PIECES);
      const key = [name, ...moment].join();
      if (this.#played.has(key) || !pieces.some((id) => prompt?.pieces?.includes(id))) continue;
      this.#played.add(key);
      return { scope: "group", pieces };
    }
    return undefined;
  }

  /** @param {View} view */
  wholeButton(view) {
    const hand = () => {
      closeDialogs();
      this.#hand(view, [EVERYTHING]);
    };
    return button("plain", hand, "Computer fights the whole firefight");
  }

  /** @param {View} view */
  panel(view) {
    const line = (/** @type {[string, string[]]} */ [name, ids]) =>
      tick(`${name} (${counted(ids.length, "unit")})`, this.#handed(view).includes(name), (wanted) =>
        this.#hand(view, [...this.#handed(view).filter((other) => other !== name), ...(wanted ? [name] : [])]),
      );
    return section(
      "Leave to the computer",
      el("p", "aside", "It plays a ticked formation at the start of each phase, and you play the rest."),
      ...Object.entries(booksOf(view).formations).map(line),
      el("div", "row", this.wholeButton(view)),
    );
  }

  /** @param {View | null} view */
  draw(view) {
    const handed = view ? this.#handed(view) : [];
    const whole = handed.includes(EVERYTHING);
    const text = !handed.length
      ? ""
      : whole
        ? "The computer is fighting for you."
        : `The computer plays ${counted(handed.length, "formation")}.`;
    const state = text && view ? this.#key(view) + text : "";
    if (state === this.ribbon.dataset.state) return;
    this.ribbon.dataset.state = state;
    const back = view && button("", () => this.#hand(view, []), whole ? "Take over after this phase" : "Take over");
    fill(this.ribbon, text && el("p", "", text, " ", back));
  }
}
