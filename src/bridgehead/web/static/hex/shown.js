/** The records in a squad view's `board`, and the names of places. */

/** @import { Action, Offer, View } from "../shell/types.js" */
/** @import { MapArt } from "./grid.js" */

/**
 * @typedef {{id: string, side: string, kind: string, at: string, label: string, name: string, corner: string,
 *   morale: number, states: string[], holder: string | null, detail: string, facing: number | null,
 *   turret: number | null, art: string, figures: Record<string, string>, rule?: string}} Piece
 * @typedef {{kind: string, at: string, label: string, name: string, rule: string, side: string | null,
 *   path: string[], area: string[], facing: number | null, piece: string}} Mark
 * @typedef {{pieces: string[], at: string, came_from: string | null, spent: number, pace: string,
 *   bypass: boolean}} Moving
 * @typedef {{do: string, odds: number}} FireOrder
 * @typedef {{side: FireOrder, units: Record<string, FireOrder>, every_step: boolean, every_phase: boolean,
 *   final_fire: boolean, rally: boolean}} Orders
 * @typedef {object} Shown
 * @property {Record<string, Piece>} pieces
 * @property {Record<string, Mark>} marks
 * @property {Record<string, string>} control
 * @property {{side: string, points: number, needed: number, lines: string[]}} score
 * @property {Record<string, {elr: number, sniper: number, lost: string[], left: string[]}>} forces
 * @property {Moving | null} moving
 * @property {import("./grid.js").AlteredArt} terrain
 * @property {string[]} zone
 * @property {string[]} exits
 * @property {Orders | null} orders
 * @property {Record<string, Record<string, string>>} corrections
 */

const WEAPONS = ["mg", "flamethrower", "charge", "gun", "mortar", "rifle", "launcher", "radio"];

/** Floors from the top down, with their short names. @type {[string, string][]} */
const FLOORS = [
  ["roof", "Roof"],
  ["deck", "Deck"],
  ["3", "3rd"],
  ["2", "2nd"],
  ["1", "1st"],
  ["", "Gnd"],
  ["bypass", "Skirt"],
  ["cellar", "Cellar"],
  ["bunker", "Bunker"],
  ["sewer", "Sewer"],
  ["subway", "U-Bahn"],
];

/** @param {View} view */
export const shown = (view) => /** @type {Shown} */ (view.board);

/** @param {Piece} piece */
export const isWeapon = (piece) => WEAPONS.includes(piece.kind);

/** A weapon on a carriage, which points one way. @param {Piece} piece */
export const isGun = (piece) => isWeapon(piece) && piece.facing !== null;

/** @param {Mark} mark */
export const isWeather = (mark) => mark.kind === "weather" || mark.kind === "night";

/** A weapon's holder, or else the piece itself. @param {Piece} piece @param {Record<string, Piece>} pieces */
const bearer = (piece, pieces) => pieces[piece.holder ?? ""] ?? piece;

/** @param {Piece} piece @param {Record<string, Piece>} pieces */
export const isBuiltIn = (piece, pieces) => pieces[piece.holder ?? ""]?.kind === "vehicle";

/** Whether it has yet to enter the map. @param {Piece} piece @param {Record<string, Piece>} pieces */
export const waiting = (piece, pieces) => bearer(piece, pieces).states.includes("arriving");

/** Whether it really is in the hex that it names. @param {Piece} piece @param {Record<string, Piece>} pieces */
export const onMap = (piece, pieces) => !["battery", "aircraft"].includes(piece.kind) && !waiting(piece, pieces);

/**
 * Names what one click selects: a side's infantry in a Location, a vehicle with all aboard, or any other one thing.
 * @param {Piece} piece
 * @param {Record<string, Piece>} pieces
 */
export function stackKey(piece, pieces) {
  const unit = bearer(piece, pieces);
  if (["vehicle", "wreck", "work", "battery", "aircraft"].includes(unit.kind)) return unit.id;
  return unit.figures.aboard ?? `${unit.at} ${unit.side}${waiting(unit, pieces) ? " waiting" : ""}`;
}

/** @param {Record<string, Piece>} pieces */
export const stacksOf = (pieces) => [
  ...groupBy(
    Object.values(pieces).filter((piece) => piece.kind !== "wreck"),
    (piece) => stackKey(piece, pieces),
  ).values(),
];

/** The pieces that stand in a hex. @param {string} hex @param {Record<string, Piece>} pieces */
export const piecesIn = (hex, pieces) =>
  Object.values(pieces).filter((piece) => hexOf(piece.at) === hex && onMap(piece, pieces));

/** @param {string} place */
export const hexOf = (place) => place.split(".")[0];

/** @param {string} place */
export const floorOf = (place) => place.split(".")[1] ?? "";

/** @param {string} place */
export const floorName = (place) => FLOORS.find(([floor]) => floor === floorOf(place))?.[1] ?? floorOf(place);

/** Sorts places from the top floor down. @param {string} a @param {string} b */
export function downwards(a, b) {
  const depth = (/** @type {string} */ place) => FLOORS.findIndex(([floor]) => floor === floorOf(place));
  return depth(a) - depth(b);
}

/**
 * The centres of those places that are on the map.
 * @param {MapArt} art
 * @param {string[]} places
 */
export const centres = (art, places) => places.flatMap((place) => art.hexes[hexOf(place)] ?? []);

/**
 * @template T
 * @param {Iterable<T>} items
 * @param {(item: T) => string} key
 */
export function groupBy(items, key) {
  /** @type {Map<string, T[]>} */
  const groups = new Map();
  for (const item of items) groups.set(key(item), [...(groups.get(key(item)) ?? []), item]);
  return groups;
}

/**
 * The pieces that an action names, wherever in it they are named.
 * @param {Action} action
 * @param {Record<string, Piece>} pieces
 */
export function namedIn(action, pieces) {
  /** @returns {unknown[]} */
  const leaves = (/** @type {unknown} */ value) =>
    value && typeof value === "object" ? Object.values(value).flatMap(leaves) : [value];
  return leaves(action).flatMap((id) => (typeof id === "string" && Object.hasOwn(pieces, id) ? [pieces[id]] : []));
}

/** "4-5-8 ×2, 9-1, LMG". @param {string[]} names */
export const tally = (names) =>
  [...groupBy(names, String)].map(([name, all]) => (all.length > 1 ? `${name} ×${all.length}` : name)).join(", ");

/** @typedef {{unit: string, at: string, hidden?: boolean}} Placement */

/** @param {Offer | undefined} offer */
export const hintedSetUp = (offer) =>
  offer?.reason ? /** @type {Placement[] | undefined} */ (offer.action.placements) : undefined;

/**
 * The pieces as they would stand after a hint for the set-up.
 * @param {Record<string, Piece>} pieces
 * @param {Offer | undefined} offer
 */
export function asHinted(pieces, offer) {
  const placements = new Map(hintedSetUp(offer)?.map((placement) => [placement.unit, placement]));
  const placed = (/** @type {Piece} */ piece) => {
    const to = placements.get(piece.holder ?? piece.id);
    if (!to) return piece;
    const states = piece.states.filter((state) => state !== "hidden");
    return { ...piece, at: to.at, states: to.hidden && !piece.holder ? [...states, "hidden"] : states };
  };
  return placements.size ? Object.fromEntries(Object.values(pieces).map((piece) => [piece.id, placed(piece)])) : pieces;
}
