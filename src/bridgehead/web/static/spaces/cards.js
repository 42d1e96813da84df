/** The strategy cards, as we draw them. */

import { openDrawer } from "../shell/dialogs.js";
import { button, capital, el, prose, ruleLink } from "../shell/dom.js";

/** @import { Card, Played } from "./shown.js" */

/** @type {Record<string, [name: string, meaning: string]>} */
const TRAITS = {
  combat: ["Combat", "Its event is played during a combat."],
  reinforcement: ["Reinforcement", "Its event brings in new units."],
  invasion: ["Invasion", "Its event lands units on a beach."],
  dual: ["Event + OPS", "Its event brings its operations with it."],
  "sometimes-dual": ["Event + OPS?", "Its event may bring its operations with it."],
  once: ["Once", "It leaves the game once played for its event."],
};

/** @param {Record<string, number>} points */
export const pools = (points) =>
  Object.entries(points).flatMap(([pool, n]) => (n ? [`${pool} ${String(n).replace(/^0?(\d*)\.5$/, "$1½")}`] : []));

/** @type {Record<string, string>} */
const POOLS = { British: "BR", Soviet: "SU", German: "GE", "minor Axis": "Minor" };

/** The foot of a card in a full hand has no room for whole names. @param {string} pool */
const shorten = (pool) => POOLS[pool] ?? pool;

/** What goes inside an element that has a card's `attributes`. @param {Card} card */
export function cardParts(card) {
  const points = pools(card.replacements).join(" · ");
  const traits = (card.traits ?? []).map((trait) => {
    const [name, title] = TRAITS[trait] ?? [capital(trait), ""];
    return el("span", { "data-trait": trait, title }, name);
  });
  return [
    el(
      "span",
      "head",
      el("b", { class: "ops", title: "Operations or redeployment points" }, String(card.ops)),
      el("b", "name", card.name.replace("Reinforcements", "Reinforce\u00adments")),
    ),
    el("span", "traits", ...traits),
    el("span", "text", card.needs && el("i", "", `Needs: ${card.needs}`), ...prose(card.text)),
    el(
      "span",
      "foot",
      el("span", { title: `Replacement points: ${points}` }, points.replace(/[a-zA-Z][a-zA-Z ]+(?= \d)/g, shorten)),
      el("span", { title: `${capital(card.deck.replace("-", " "))} deck` }, card.id),
    ),
  ];
}

/** @param {Card} card @param {string} size */
export const cardAttributes = (card, size) => ({
  class: `playing-card ${size}`,
  "data-card": card.id,
  "data-side": card.side,
  "data-traits": card.traits?.join(" "),
});

/** @param {Card} card */
export const fullCard = (card) =>
  el("div", cardAttributes(card, "full"), ...cardParts(card), ruleLink(card.rule, "Read the rule"));

/** @param {Card} card */
export const openCard = (card) => openDrawer(card.name, fullCard(card));

/** A card's name, which opens it. @param {Card} card */
export const cardLink = (card) =>
  button({ class: "card-link", "data-side": card.side, title: card.text }, () => openCard(card), card.name);

/** An event, with its turn, since other cards wait on that. @param {Played} played */
export function eventLink({ card, turn, in_force }) {
  const link = cardLink(card);
  link.classList.toggle("spent", !in_force);
  link.append(el("small", "", ` turn ${turn}`));
  return link;
}
