/** Drawing offers on the map: where a click leads, what it costs, and the way there. */

import { svg } from "../shell/dom.js";
import { BURST } from "./elements.js";
import { arrow, hexagon, plate, shifted, standing } from "./shapes.js";
import { centres, downwards, floorName, floorOf, groupBy, hexOf, hintedSetUp, namedIn, onMap } from "./shown.js";

/** @import { GameEvent, Offer } from "../shell/types.js" */
/** @import { MapArt } from "./grid.js" */
/** @import { Piece } from "./shown.js" */

const RUNG = 19;

/** @param {Offer} offer */
export const placeOf = (offer) => offer.at ?? "";

/** A climb has odds too, but it is a way to go. @param {Offer} offer */
const isAimed = (offer) => Boolean(offer.odds && !offer.path?.length);

/** @param {Offer} offer */
const toneOf = (offer) => (isAimed(offer) ? "target" : offer.risks?.length ? "risky" : "open");

/**
 * The offer that a plain click on a hex means: the one on the selection's own floor, or else on the ground.
 * @param {Offer[]} offers those of one hex
 * @param {string} from where the selection stands
 */
export function usual(offers, from) {
  if (offers[0].odds) return offers[0];
  const on = (/** @type {string} */ floor) => offers.find((offer) => floorOf(placeOf(offer)) === floor);
  return on(floorOf(from)) ?? on("") ?? offers[0];
}

/**
 * @param {Offer[]} offers
 * @param {string} from
 * @param {Set<string>} occupied hexes in which a click might mean a counter
 * @param {MapArt} art
 */
export function drawOffers(offers, from, occupied, art) {
  const below = [];
  const above = [];
  for (const [hex, here] of groupBy(offers, (offer) => hexOf(placeOf(offer)))) {
    if (!(hex in art.hexes)) continue;
    const offer = usual(here, from);
    // A battery can aim at all that its observer sees, and a figure on each hex would hide the map.
    const bare = isAimed(offer) && (!offer.badge || "battery" in offer.action);
    const outline = hexagon(art.hexes[hex], `offer ${toneOf(offer)}${bare ? " bare" : ""}`, 0.89);
    outline.dataset.hex = hex;
    below.push(outline);
    const text = `${offer.badge ?? ""}${toneOf(offer) === "risky" ? "!" : ""}${hex === hexOf(from) && !offer.odds ? "↕" : ""}`;
    if (bare || (!text && !occupied.has(hex))) continue;
    const tag = plate(
      shifted(art.hexes[hex], occupied.has(hex) ? 29 : 0, occupied.has(hex) ? 41 : 36),
      text || "+",
      toneOf(offer),
    );
    tag.dataset.tag = hex;
    above.push(tag);
  }
  return { below, above };
}

/**
 * A rung to click for each floor of a hex that has an offer.
 * @param {Offer[]} offers those of one hex
 * @param {Offer | null} chosen
 * @param {boolean} hanging from the hex's lower edge, so that a click meant for a counter is not taken for a move
 * @param {MapArt} art
 */
export function ladder(offers, chosen, hanging, art) {
  const floors = [...groupBy(offers, placeOf)].sort(([a], [b]) => downwards(a, b));
  if (floors.length < 2) return [];
  return floors.map(([place, [offer]], n) =>
    standing(
      shifted(art.hexes[hexOf(place)], 8, n * RUNG + (hanging ? 49 : (-floors.length / 2) * RUNG)),
      svg(
        "g",
        { class: place === chosen?.at ? "rung chosen" : "rung", "data-rung": place },
        svg("rect", { width: offer.badge ? 58 : 40, height: RUNG, rx: 3 }),
        svg("text", { x: 4, y: 13.5 }, floorName(place)),
        svg("text", { class: "cost", x: 55, y: 13.5 }, (offer.badge ?? "").slice(0, 4)),
      ),
    ),
  );
}

/**
 * The path of a move, with its risky steps, or the lines of a shot.
 * @param {Offer} offer
 * @param {Record<string, Piece>} pieces
 * @param {MapArt} art
 */
export function traceOffer(offer, pieces, art) {
  if (hintedSetUp(offer)) return [];
  const origins = [
    ...new Set(namedIn(offer.action, pieces).flatMap((piece) => (onMap(piece, pieces) ? [piece.at] : []))),
  ];
  const { target, spray } = offer.action;
  const aims = [offer.at ?? target ?? offer.action.at, spray].filter((place) => typeof place === "string");
  const ends = centres(art, aims);
  const rings = [...centres(art, origins), ...ends].map((at) => hexagon(at, "ring", 0.97));
  const warnings = centres(art, offer.risks ?? []).map((at) =>
    standing(
      shifted(at, -33, -10),
      svg("path", { class: "warning", d: "M0 -13L13 10H-13Z" }),
      svg("text", { class: "warning-sign", y: 7.5 }, "!"),
    ),
  );
  const lines = isAimed(offer)
    ? centres(art, origins).flatMap((start) => ends.map((end) => arrow([start, end], "shot", 22)))
    : [arrow(centres(art, [...origins.slice(0, 1), ...(offer.path ?? []), ...aims]), "path")];
  return [...rings, ...lines, ...warnings];
}

/**
 * Where an event happened.
 * @param {GameEvent} event
 * @param {Record<string, Piece>} pieces
 * @param {MapArt} art
 */
export function traceEvent(event, pieces, art) {
  const places = event.places?.length ? event.places : (event.pieces ?? []).flatMap((id) => pieces[id]?.at ?? []);
  const points = centres(art, places);
  const rings = points.map((at) => hexagon(at, "ring", 0.97));
  if (event.kind === "shelling")
    return points.map((at) => standing(at, svg("path", { class: "burst", d: BURST, transform: "scale(2.4)" })));
  if (event.kind === "fire" || event.kind === "shot")
    return [...rings, ...points.slice(0, -1).map((start) => arrow([start, ...points.slice(-1)], "shot", 22))];
  return [...rings, isStep(event) ? arrow(points, "path", 20) : null];
}

/** @param {GameEvent} event */
export const isStep = (event) => ["move", "advance", "rout"].includes(event.kind) && (event.places?.length ?? 0) > 1;
