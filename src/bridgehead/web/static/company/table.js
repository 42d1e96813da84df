/** The open table as company battles use it: the whole of it during set-up, and a list of what is held back. */

import { openDrawer } from "../shell/dialogs.js";
import { button, byId, capital, el, fill } from "../shell/dom.js";
import { TableBoard } from "../table/board.js";
import { pointOf } from "../table/geometry.js";
import { shown, standing } from "../table/shown.js";

/** @import { Child } from "../shell/dom.js" */
/** @import { Host, View } from "../shell/types.js" */

/** @typedef {{unit: string, name: string, points: number, where: string, barred: Record<string, string>}} Posting */

export class CompanyBoard extends TableBoard {
  /** @type {View | null} */
  #view = null;
  #ribbon = el("div", { id: "ribbon", class: "over-map" });

  /** @param {Host} host */
  constructor(host) {
    super(host);
    byId("stage").append(this.#ribbon);
  }

  /** @param {View | null} view */
  draw(view) {
    const before = this.#view;
    this.#view = view;
    super.draw(view);
    if (view === before) return;
    if (view?.prompt && view.track.phase === "set-up" && before?.prompt?.kind !== view.prompt.kind) this.#survey(view);
    fill(this.#ribbon, ...(view ? this.notices(view) : []));
  }

  /** What is shown over the table. @param {View} view @returns {Child[]} */
  notices(view) {
    const bare = view.track.phase === "set-up" && !standing(shown(view).pieces).length;
    const sides = bare ? Object.entries(shown(view).score) : [];
    return sides.map(([side, { title, lines }]) => el("p", "", el("b", "", `${capital(side)} ${title}. `), `${lines[0]}.`));
  }

  /** There are no points until the battle is over. @param {View} view @returns {HTMLElement} */
  progress(view) {
    const look = { class: "score", title: "Aims and losses", "data-key": "score" };
    return view.over ? super.progress(view) : button(look, () => openDrawer("Victory", super.report(view)), "Victory");
  }

  shortcuts() {
    const view = this.host.session.latest?.view;
    if (view?.prompt?.kind !== "hold") return super.shortcuts();
    const { postings } = /** @type {{postings: Posting[]}} */ (view.board);
    return el("div", "postings", ...postings.map((posting) => this.#posting(posting)));
  }

  /** Markers are placed on the whole table, and troops close up. @param {View} view */
  #survey(view) {
    if (view.prompt?.kind === "setup") return this.lens.frame((view.prompt.places ?? []).map(pointOf));
    this.host.camera.frame();
    this.lens.rescale();
  }

  /** @param {Posting} posting */
  #posting({ unit, name, points, where, barred }) {
    const place = (/** @type {string[]} */ [there, why]) => {
      const look = { "aria-pressed": there === where, disabled: Boolean(why), title: why, "data-key": `${unit} ${there}` };
      const hold = () => there === where || this.host.session.act({ type: "company.hold", unit, where: there });
      return button(look, hold, capital(there));
    };
    const label = el("span", "", `${name} (${points})`);
    return el("div", { class: "switch", role: "group", "aria-label": name }, label, ...Object.entries(barred).map(place));
  }
}
