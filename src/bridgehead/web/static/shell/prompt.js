/** The card that says whose turn it is and what to do, with the buttons that need no selection. */

import { button, capital, dropdown, el, fill, onAttention, prose, ruleLink, sideName } from "./dom.js";
import { PACES } from "./playback.js";
import { showResult, verdict } from "./result.js";
import { ONLOOKER } from "./session.js";

/** @import { Picker } from "./picker.js" */
/** @import { Session } from "./session.js" */
/** @import { Board, Offer, Prompt, View } from "./types.js" */

/**
 * @param {Offer} offer
 * @param {Picker} picker
 * @param {Board} board
 */
export function offerButton(offer, picker, board) {
  const press = (/** @type {MouseEvent} */ event) => {
    // The second half of a double click would land on the next question's button.
    if (event.detail > 1) return;
    // A button gives no sight of the path or the risks that it stands for.
    if (offer.odds || offer.path?.length || offer.risks?.length) picker.propose(offer);
    else void picker.take(offer);
  };
  const attributes = {
    class: offer.primary ? "primary" : null,
    title: offer.note,
    "data-key": offer.primary ? "primary" : null,
  };
  return onAttention(button(attributes, press, offer.label), (over) => board.point(over ? offer : null));
}

/** @param {Session} session */
export function paceControl({ playback }) {
  const paces = Object.keys(PACES).map((pace) => /** @type {[string, string]} */ ([pace, capital(pace)]));
  return el(
    "label",
    "pace",
    "Pace ",
    dropdown({}, paces, playback.pace, (pace) => (playback.pace = pace)),
  );
}

/**
 * @param {Prompt} prompt
 * @param {Session} session
 */
function diceForm({ dice = 0, faces = 6 }, session) {
  const input = (/** @type {unknown} */ _, /** @type {number} */ n) => {
    const name = dice === 2 ? ["Coloured die", "White die"][n] : `Die ${n + 1}`;
    const node = el("input", { type: "number", min: 1, max: faces, required: true, "aria-label": name, title: name });
    node.classList.toggle("coloured", dice === 2 && n === 0);
    node.addEventListener("input", () => faces < 10 && node.validity.valid && inputs.at(n + 1)?.focus());
    return node;
  };
  /** @type {HTMLInputElement[]} */
  const inputs = Array.from({ length: dice }, input);
  const form = el("form", "dice-form", ...inputs, el("button", "primary", "Enter the roll"));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    void session.act({ type: "umpire.dice", dice: inputs.map((node) => node.valueAsNumber) });
  });
  return form;
}

/**
 * @param {View} view
 * @param {Prompt} prompt
 * @param {Picker} picker
 * @param {Board} board
 */
function question(view, prompt, picker, board) {
  const { session } = picker;
  const offers = (prompt.offers ?? []).filter((offer) => offer.primary || prompt.kind === "consent");
  const handed = board.handOver?.(view) ?? (view.track.turn ? "Computer plays this phase" : "Computer sets up");
  const helped = !["consent", "dice"].includes(prompt.kind);
  return [
    el(
      "h2",
      "",
      sideName(session.seat),
      board.heading?.(view) ??
        (view.track.side === session.seat || !view.track.side
          ? view.track.phase
          : capital(prompt.kind.replaceAll("-", " "))),
    ),
    el("p", "question", ...prose(prompt.text), "\u00a0", ruleLink(prompt.rule)),
    prompt.dice ? diceForm(prompt, session) : null,
    el(
      "div",
      "row",
      ...offers.map((offer) => offerButton(offer, picker, board)),
      session.latest?.can_undo && button("", () => session.undo(), "Undo"),
      helped && button("plain", () => session.delegate("phase"), handed),
      helped && button({ class: "plain", "data-key": "hint" }, () => picker.hint(), picker.pondering ? "Thinking…" : "Hint"),
    ),
    board.shortcuts(prompt),
  ];
}

/**
 * @param {View} view
 * @param {Session} session
 * @param {Board} board
 */
function waiting(view, session, board) {
  if (session.apart && !session.busy && !session.fault) return awaiting(view, session, board);
  const side = (session.onlyAnswer(view) ? view.track.side : view.waiting.at(0)) ?? session.seat;
  const computer = session.info.seats[side] !== "human" || session.delegating;
  const doing = !session.busy ? "Play has stopped." : computer ? "The computer is playing…" : "Playing…";
  // Not where the main button will be, lest a click meant for it end a phase.
  const skip = session.busy && button("skip", () => session.playback.skip(), "Skip ahead");
  return [
    el("h2", "", sideName(side), view.track.phase),
    el("p", "question", skip, session.returning ? "Since you last looked…" : doing),
    el("div", "row", paceControl(session), !session.busy && button("primary", () => session.start(), "Try again")),
  ];
}

/**
 * Between friends, while it is another's move.
 * @param {View} view
 * @param {Session} session
 * @param {Board} board
 */
function awaiting(view, session, board) {
  const { players, info, seat } = session;
  const absent = view.waiting.filter((side) => info.seats[side] === "human" && !(side in players));
  const names = view.waiting.map((side) => players[side] || `the ${capital(side)} side`);
  const text = absent.length
    ? `Nobody has taken the ${absent.map(capital).join(" or ")} seat yet.`
    : `Waiting for ${names.join(" and ")}.`;
  const advice = session.live ? "You may leave: you will be shown what you missed." : "You are watching.";
  const last = session.log.at(-1);
  const invite = absent.length > 0 && seat !== ONLOOKER;
  const orders = board.commands.find(({ label, enabled }) => label === "Standing orders" && enabled?.() !== false);
  return [
    el("h2", "", sideName(view.waiting[0]), view.track.phase),
    el("p", "question", last?.kind === "ruling" && `${last.text} `, text, " ", el("span", "aside", advice)),
    el(
      "div",
      "row",
      paceControl(session),
      invite && el("a", { class: "as-button", href: `/games/${info.id}/players` }, "Invitations"),
      orders && !invite && button("plain", () => orders.run(), "Let standing orders answer for me"),
    ),
  ];
}

export class PromptCard {
  #drawn = "";

  /**
   * @param {HTMLElement} node
   * @param {Picker} picker
   * @param {Board} board
   */
  constructor(node, picker, board) {
    this.node = node;
    this.picker = picker;
    this.board = board;
  }

  /** Drawn only when it changes, so that a button stays under a finger and typed dice stay typed. */
  draw() {
    const { session } = this.picker;
    const { view, latest, busy, seat, playback } = session;
    // A view from the past, or one that is being answered for the player, asks nothing.
    const answered = busy && (session.delegating || session.foregone);
    const asking = view?.prompt && view === latest?.view && !answered ? view.prompt : null;
    const state = JSON.stringify([
      view?.track,
      view?.waiting,
      asking,
      seat,
      asking ? [view?.decision, latest?.can_undo, this.picker.pondering] : [busy, playback.pace, session.players, !session.fault],
    ]);
    if (state === this.#drawn) return;
    this.#drawn = state;
    this.node.classList.toggle("asking", asking !== null);
    if (!view) return fill(this.node);
    if (view.over) {
      const again = button("primary", () => showResult(session, this.board), "See the result");
      return fill(
        this.node,
        el("h2", "", "The game is over"),
        el("p", "question", verdict(view)),
        el("div", "row", again),
      );
    }
    fill(this.node, ...(asking ? question(view, asking, this.picker, this.board) : waiting(view, session, this.board)));
    this.node.querySelector("input")?.focus();
  }
}
