/** What can be done now: a pending offer with its odds, a selection's modes and buttons, and ready-made attacks. */

import { button, el, fill, onAttention, prose, ruleLink } from "./dom.js";
import { oddsLine, oddsTable } from "./odds.js";
import { usable } from "./picker.js";
import { offerButton } from "./prompt.js";

/** @import { Picker } from "./picker.js" */
/** @import { Board, Mode, Offer } from "./types.js" */

/** Ready-made attacks past this many show their odds when picked. */
const ODDS_AT_ONCE = 8;

/**
 * @param {{offer: Offer, among: Offer[]}} pending
 * @param {Picker} picker
 * @param {Board} board
 */
function confirmation({ offer, among }, picker, board) {
  const preview = picker.preview(offer);
  const scattered = among.some((other) => other.at !== offer.at);
  const alternative = (/** @type {Offer} */ other, /** @type {number} */ n) => {
    const place = scattered && other.at ? board.placeName(other.at) : "";
    const label =
      other.label.includes(place) && !other.odds ? other.label : [place, other.label].filter(Boolean).join(": ");
    return button(
      { "aria-pressed": other === offer, "data-key": `alternative ${n}` },
      () => picker.propose(other, among),
      el("span", "", ...prose(label)),
      el("b", "", other.badge),
    );
  };
  const confirm = { class: "primary", disabled: preview === undefined, "data-key": "confirm" };
  return el(
    "div",
    "card pending",
    el("h3", "", el("span", "", ...prose((!offer.reason && preview?.title) || offer.label)), ruleLink(offer.rule)),
    offer.reason && el("p", "reason", el("b", "", "The veteran’s hint. "), ...prose(offer.reason)),
    el(
      "div",
      "row",
      button(confirm, () => picker.confirm(), "Confirm"),
      button("", () => picker.cancel(), "Cancel"),
    ),
    among.length > 1 &&
      el("div", { class: "switch stacked", role: "group", "aria-label": "Alternatives" }, ...among.map(alternative)),
    offer.note && el("p", offer.risks?.length ? "warning" : "aside", offer.note),
    preview && oddsTable(preview),
  );
}

/**
 * An attack whose odds are on show is made with one click.
 * @param {Offer} offer
 * @param {boolean} withOdds
 * @param {Picker} picker
 * @param {Board} board
 */
function readyMade(offer, withOdds, picker, board) {
  const preview = withOdds ? picker.preview(offer) : undefined;
  const press = (/** @type {MouseEvent} */ event) =>
    event.detail < 2 && (preview ? picker.take(offer) : picker.propose(offer));
  const card = el(
    "li",
    "ready",
    button(
      "go",
      press,
      el("b", "", ...prose(offer.label)),
      offer.note && el("span", "aside", offer.note),
      preview && oddsLine(preview),
    ),
    button({ class: "plain", "data-key": `details ${offer.label}` }, () => board.examine(offer), "Details"),
  );
  return onAttention(card, (over) => board.point(over ? offer : null));
}

/**
 * @param {Offer[]} offers
 * @param {Picker} picker
 * @param {Board} board
 */
function offerList(offers, picker, board) {
  const attacks = offers.filter((offer) => offer.odds);
  const plain = offers.filter((offer) => !offer.odds && !offer.at);
  return [
    plain.length > 0 && el("div", "row", ...plain.map((offer) => offerButton(offer, picker, board))),
    attacks.length > 0 && el("p", "aside", "Click one of these to go ahead with it:"),
    attacks.length > 0 &&
      el("ul", "ready-list", ...attacks.map((offer, n) => readyMade(offer, n < ODDS_AT_ONCE, picker, board))),
  ];
}

/** @param {Mode} mode @param {boolean} alone no switch shows its name */
function instruction(mode, alone) {
  const { label, note, rule } = mode;
  const text = usable(mode) ? note : "Nothing is within reach.";
  return el("p", "aside", alone && el("b", "", ...prose(label), ". "), ...prose(text), " ", ruleLink(rule));
}

/**
 * @param {Picker} picker
 * @param {Board} board
 * @param {boolean} explained the list of refusals was left open
 */
function selection(picker, board, explained) {
  const { mode, options, pieces } = picker;
  const modes = options.modes.map((each) =>
    button({ "aria-pressed": each === mode, title: each.note }, () => picker.setMode(each.id), each.label),
  );
  const idle = !picker.loading && !options.buttons.length && !options.modes.some(usable);
  const refusals = options.refusals.map(({ label, reason, rule }) =>
    el("li", "", el("b", "", label), ": ", reason, " ", ruleLink(rule)),
  );
  return el(
    "div",
    "card selection",
    el(
      "h3",
      "",
      el("span", "", ...prose(board.describe(pieces))),
      button({ class: "plain close", "aria-label": "Clear the selection" }, () => picker.select([]), "×"),
    ),
    modes.length > 1 && el("div", { class: "switch", role: "group", "aria-label": "Mode" }, ...modes),
    mode && instruction(mode, modes.length === 1),
    ...board.nearby(),
    idle && el("p", "aside", "These pieces have nothing to do now."),
    ...offerList(options.buttons, picker, board),
    refusals.length > 0 &&
      el(
        "details",
        { class: "refusals", open: idle || explained, "data-idle": idle },
        el("summary", "", "Why not…"),
        el("ul", "", ...refusals),
      ),
    !idle &&
      !picker.loading &&
      board.isGroup?.(pieces) !== false &&
      button("plain", () => picker.delegate(), "Computer plays this group"),
  );
}

/**
 * @param {HTMLElement} node
 * @param {Picker} picker
 * @param {Board} board
 */
export function drawChoices(node, picker, board) {
  const { prompt } = picker.session;
  if (!prompt || prompt.kind === "consent") return fill(node);
  if (picker.pending) return fill(node, confirmation(picker.pending, picker, board));
  const explained = node.querySelector(".refusals[open]:not([data-idle])") !== null;
  const onCard = picker.options.buttons.map((offer) => JSON.stringify(offer.action));
  const offers = (prompt.offers ?? []).filter((each) => !each.primary && !onCard.includes(JSON.stringify(each.action)));
  fill(node, picker.pieces.length > 0 && selection(picker, board, explained), ...offerList(offers, picker, board));
}
