/** Chalk on the table: reach, ranges, targets, and what an order would do. */

import { svg } from "../shell/dom.js";
import { ahead, basePath, bounds, discPath, distance, heading, linePath, middle } from "./geometry.js";
import { outlinePath, pointOf, posed, radius, shifted } from "./geometry.js";
import { work } from "./marks.js";
import { arrived, miniature, pinned, plate } from "./models.js";
import { FACE } from "./orders.js";
import { placed, standing } from "./shown.js";

/** @import { Offer } from "../shell/types.js" */
/** @import { Point } from "./geometry.js" */
/** @import { Plan } from "./orders.js" */
/** @import { Layout, Marker, Planned, Shown, Standing, TableMode } from "./shown.js" */

/** Past this many, the rings of a group are not labelled. */
const LABELLED = 6;

/** A line with a pale edge, which shows on any ground. @param {string} d @param {string} kind */
export const chalk = (d, kind) =>
  svg("g", `chalk ${kind}`, svg("path", { class: "casing", d }), svg("path", { class: "core", d }));

/** @param {Point[]} path @param {string} kind @param {number} short how far before its end the head is */
export function arrow(path, kind, short = 0) {
  const [before, end] = path.slice(-2);
  const facing = heading(before, end);
  const tip = ahead(end, facing, -Math.min(short, distance(before, end)));
  const line = chalk(linePath([...path.slice(0, -1), tip]), kind);
  line.append(pinned(tip, "head", svg("path", { d: "M0-3L6 9H-6Z", transform: `rotate(${facing})` })));
  return line;
}

/** @param {TableMode | undefined} mode @param {Shown} board @param {Layout} layout */
export function drawReach(mode, board, { width, depth }) {
  const { reach = [], rings = [] } = mode ?? {};
  const centred = rings.flatMap((ring) => placed(board, [ring.piece]).map(({ at }) => ({ ...ring, at })));
  const named = centred.length > LABELLED ? [...new Map(centred.map((ring) => [ring.label, ring])).values()] : centred;
  const label = (/** @type {typeof centred[0]} */ { at, radius, label }) => {
    const inward = heading(at, [width / 2, depth / 2]);
    const spots = [45, -45, 25, -25, 0, 70, -70].map((turn) => ahead(at, inward + turn, radius));
    const clear = (/** @type {Point} */ spot) =>
      spot[0] > 0 &&
      spot[0] < width &&
      spot[1] > 0 &&
      spot[1] < depth &&
      standing(board.pieces).every((model) => distance(model.at, spot) > 2 * model.width);
    return plate(spots.find(clear) ?? spots[0], label, "ring-name");
  };
  const outlines = reach.map(outlinePath).join("");
  const sheet = svg(
    "svg",
    { width, height: depth },
    outlines && chalk(outlines, "reach"),
    ...centred.map(({ at, radius }) =>
      chalk(discPath(at, radius), centred.length > LABELLED ? "range faint" : "range"),
    ),
    ...named.map(label),
  );
  return [sheet];
}

/** @param {Shown} board @param {Point} point */
const modelAt = (board, point) => standing(board.pieces).find(({ at }) => distance(at, point) < 0.1);

/** @param {Offer[]} offers @param {Shown} board @param {number} cm to a unit */
export function drawTargets(offers, board, cm) {
  return [...new Map(offers.toReversed().map((offer) => [offer.at, offer])).values()].map((offer) => {
    const at = pointOf(offer.at ?? "");
    const model = modelAt(board, at);
    const size = (model ? radius(model) : 1 / cm) + 0.5 / cm;
    const badge = offer.badge && plate([at[0], at[1] - size], offer.badge, "odds-badge", -7);
    return svg("g", { class: "target", "data-target": model?.id }, chalk(discPath(at, size), "aimed"), badge);
  });
}

/**
 * A hint, with the moves that its preview holds, or else the set-up or the points that it names.
 * @param {Offer} offer
 * @param {Planned[]} moves
 * @param {Shown} board
 * @param {string} seat
 * @param {number} cm
 */
export function traceHint(offer, moves, board, seat, cm) {
  if (moves.length)
    return moves.flatMap((move) => drawMove(move, board, cm, moves.length === 1, facingIn(offer, move.piece)));
  const { places = [] } = /** @type {{places?: {piece: string, at: string, facing?: number}[]}} */ (offer.action);
  const ghosts = places
    .filter(({ at }) => at.includes(","))
    .flatMap(({ piece, at, facing }) =>
      placed(board, [piece]).map((one) => ghost({ ...one, at: pointOf(at), facing: facing ?? one.facing ?? 0 }, cm)),
    );
  if (ghosts.length) return [svg("g", "whole-set-up", ...ghosts)];
  const points = [offer.at ?? [], offer.path ?? []].flat().map(pointOf);
  const bare = points.filter((at) => !modelAt(board, at));
  return [...traceOffer(offer, board, seat), ...bare.map((at) => chalk(discPath(at, 2 / cm), "pointed"))];
}

/** The way that an action leaves a team facing, if it says. @param {Offer} offer @param {string} piece */
function facingIn({ action }, piece) {
  const parts = /** @type {{team?: string, facing?: number}[]} */ (action.legs ?? action.placements ?? []);
  return parts.find(({ team }) => team === piece)?.facing;
}

/** The stands that an offer names, or failing those the ones of a hint's unit. @param {Offer} offer @param {Shown} board */
function involvedIn(offer, board) {
  const [action, all] = [JSON.stringify(offer.action), standing(board.pieces)];
  const named = all.filter(({ id }) => action.includes(JSON.stringify(id)));
  return named.length ? named : all.filter(({ id }) => offer.pieces?.includes(id));
}

/** What a hint is about: the stands that it names, and then where it points. @param {Offer} offer @param {Planned[]} moves @param {Shown} board */
export function hintedPoints(offer, moves, board) {
  const involved = involvedIn(offer, board);
  const { places = [] } = /** @type {{places?: {at: string}[]}} */ (offer.action);
  const aims = [...places.map(({ at }) => at), ...(offer.path ?? []), offer.at].filter((at) => at?.includes(","));
  return [...involved.map(({ at }) => at), ...aims.map((at) => pointOf(at ?? "")), ...moves.flatMap(({ path }) => path)];
}

/** From each attacker that an offer names to its target. @param {Offer} offer @param {Shown} board @param {string} seat */
export function traceOffer(offer, board, seat) {
  const involved = involvedIn(offer, board);
  if (!offer.at) return involved.map((model) => chalk(discPath(model.at, radius(model) * 1.4), "pointed"));
  const at = pointOf(offer.at);
  const target = modelAt(board, at);
  const attackers = involved.filter((model) => model.side === seat && model !== target);
  const size = target ? radius(target) * 1.3 : 0;
  return [...attackers.map((model) => arrow([model.at, at], "shot", size)), chalk(discPath(at, size * 1.2), "pointed")];
}

/** @param {Standing | Marker} thing @param {number} cm @param {boolean} barred */
function ghost(thing, cm, barred = false) {
  const body = "figure" in thing ? miniature(thing) : work(thing, cm);
  const outline = svg("path", { class: "outline", d: basePath(thing) });
  return svg("g", { class: barred ? "ghost barred" : "ghost", transform: posed(thing) }, body, outline);
}

/** @param {Planned} move @param {Shown} board @param {number} cm @param {boolean} alone @param {number} [facing] */
function drawMove({ piece, path, sees, targets }, board, cm, alone, facing) {
  const ended = arrived(board.pieces[piece], path);
  const model = { ...ended, facing: facing ?? ended.facing };
  const lines = placed(board, alone ? sees : targets).map(({ id, at }) =>
    chalk(linePath([model.at, at]), targets.includes(id) ? "in-range" : "in-sight"),
  );
  return [...lines, path.length > 1 && arrow(path, "route", radius(model)), ghost(model, cm)];
}

/** @param {Plan} plan @param {TableMode | undefined} mode @param {Shown} board @param {number} cm */
export function drawPlan({ pieces, place, preview, refusal, mode: id }, mode, board, cm) {
  if (!place.includes(",")) return [];
  const moves = preview?.moves ?? [];
  if (moves.length) return moves.flatMap((move) => drawMove(move, board, cm, moves.length === 1));
  const points = place.split(";").map(pointOf);
  const goal = points[points.length - 1];
  const things = placed(board, pieces);
  const centre = things.length ? middle(things.map(({ at }) => at)) : goal;
  const barred = refusal !== null;
  if (id === FACE) {
    const facing = heading(centre, goal);
    return [
      chalk(linePath([centre, goal]), "in-sight"),
      ...things.map((thing) => ghost({ ...thing, facing }, cm, barred)),
    ];
  }
  const [width, depth] = mode?.footprint ?? [0, 0];
  const waiting = pieces.flatMap((each) =>
    board.pieces[each]?.at === null ? [{ ...board.pieces[each], at: goal }] : [],
  );
  return [
    things.length > 0 && chalk(linePath([centre, ...points]), barred ? "in-range" : "in-sight"),
    width > 0 && svg("g", { transform: posed({ at: goal }) }, chalk(basePath({ width, depth }), "reach")),
    !pieces.length && pinned(goal, "waypoint", svg("circle", { r: 5 })),
    ...things.map((thing) => ghost({ ...thing, at: shifted(thing.at, centre, goal) }, cm, barred)),
    ...waiting.slice(0, 1).map((model) => ghost(model, cm, barred)),
  ];
}

/** @param {import("./hand.js").Hand} hand */
export function drawHand({ handle, waypoints, lasso, aim, keyboard, dragging }) {
  const [[west, north], [east, south]] = bounds(lasso ?? [[0, 0]]);
  const turn = "M-4 2A4.5 4.5 0 1 1 3.5 3M3-.5L3.5 3 7 2";
  return [
    handle && !dragging && pinned(handle.at, "handle", svg("circle", { r: 8 }), svg("path", { d: turn })),
    ...waypoints.map((at, n) => plate(at, String(n + 1), "waypoint")),
    lasso && chalk(`M${west} ${north}H${east}V${south}H${west}Z`, "reach"),
    aim && keyboard && pinned(aim, "cursor", svg("path", { d: "M-14 0H-4M4 0H14M0-14V-4M0 4V14" })),
  ];
}
