/** What lies on the table besides models: fortifications, objectives, wrecks, aiming points and shaded areas. */

import { capital, svg } from "../shell/dom.js";
import { figure } from "./figures.js";
import { basePath, bounds, discPath, outlinePath, posed } from "./geometry.js";
import { pinned, plate } from "./models.js";

/** @import { Area, Layout, Marker } from "./shown.js" */

/** @param {string} paint @param {string} d */
const part = (paint, d) => svg("path", { class: paint, d });

/** Even places across a length. @param {number} length @param {number} step */
function spaced(length, step) {
  const count = Math.max(1, Math.round(length / step));
  return Array.from({ length: count }, (_, n) => ((n + 0.5) / count - 0.5) * length);
}

/** @param {number} width @param {number} depth @param {number} step @param {(x: number, y: number) => string} shape */
const rows = (width, depth, step, shape) =>
  spaced(depth, step)
    .flatMap((y, row) => spaced(width - step, step).map((x) => shape(x + ((row % 2) - 0.5) * (step / 2), y)))
    .join("");

/** Each is drawn in centimetres, facing north. @type {Record<string, (width: number, depth: number) => SVGElement[]>} */
const WORKS = {
  "dragons-teeth": (width, depth) => [
    part("footing", basePath({ width, depth })),
    part(
      "shade",
      rows(width, depth, 1.1, (x, y) => `M${x + 0.35} ${y - 0.35}l.4 1-1.1-.3Z`),
    ),
    part(
      "concrete",
      rows(width, depth, 1.1, (x, y) => `M${x - 0.35} ${y - 0.35}h.7v.7h-.7Z`),
    ),
    part(
      "shade",
      rows(width, depth, 1.1, (x, y) => `M${x} ${y}l.35-.35v.7h-.7Z`),
    ),
  ],
  wire: (width, depth) => [
    part("footing", basePath({ width, depth })),
    part(
      "coil",
      spaced(width - depth / 2, 0.4)
        .map((x) => discPath([x, 0], depth * 0.36))
        .join(""),
    ),
    part(
      "stakes",
      spaced(width, 2.4)
        .map((x) => `M${x - 0.4} ${-depth / 2}l.8 ${depth}m-.8 0l.8 ${-depth}`)
        .join(""),
    ),
  ],
  mines: (width, depth) => [
    part("taped", basePath({ width, depth })),
    part(
      "mine",
      rows(width * (depth ? 1 : 0.7), depth || width * 0.7, 1.4, (x, y) => discPath([x, y], 0.3)),
    ),
  ],
  ditch: (width, depth) => [
    part("spoil", basePath({ width, depth })),
    part("dug", basePath({ width: width - 0.3, depth: depth * 0.5 })),
  ],
  trench: (width, depth) => {
    const [x, y] = [Math.max(width, 4.6) / 2, Math.max(depth, 3.6) / 2];
    const line = `M${-x - 0.5} ${y * 0.5}L${-x} ${-y * 0.4} ${-x / 2} ${-y}H${x / 2}L${x} ${-y * 0.4} ${x + 0.5} ${y * 0.5}`;
    return [part("dug", `${line}Z`), part("parapet", line), part("sandbags", line)];
  },
  bunker: (width, depth) => {
    const [x, y] = [Math.max(width, 4.4) / 2, Math.max(depth, 4.4) / 2];
    const walls = `M${-x} ${y}V${-y / 2}L${-x / 2} ${-y}H${x / 2}L${x} ${-y / 2}V${y}Z`;
    return [part("spoil", discPath([0, 0], x * 1.35)), part("concrete", walls), part("dug", `M-.8 ${-y}h1.6v.4h-1.6Z`)];
  },
  smoke: (width, depth) => [
    part(
      "cloud",
      rows(width * 0.8, (depth || width) * 0.8, 1.2, (x, y) => discPath([x, y], 1.3)),
    ),
  ],
  "wrecked-gun": (width) => [
    part("scorch", discPath([0, 0], width * 0.55)),
    svg("g", { transform: "rotate(25)" }, figure({ figure: "howitzer", width: width * 0.9 })),
  ],
  wreck: (width) => [
    part("scorch", discPath([0, 0], width * 0.55)),
    figure({ figure: "tank", width: width * 0.9 }),
    part("ember", discPath([0, 0.2], width * 0.1)),
    part("fumes", [1, 2, 3].map((n) => discPath([n * 0.45, 0.2 - n * 0.3], width * (0.08 + n * 0.045))).join("")),
  ],
};

const HAIRS = "M-11 0H-3M3 0H11M0-11V-3M0 3V11M-7 0a7 7 0 1 0 14 0a7 7 0 1 0-14 0";
const AIMING = ["registered", "mission", "ranged-in"];

/** A marker's shape on the ground, about its own centre. @param {Marker} mark @param {number} cm to a unit */
export function work(mark, cm) {
  const draw = WORKS[mark.kind];
  if (!draw) return svg("path", { class: "extent", d: basePath(mark) });
  return svg("g", { transform: `scale(${1 / cm})` }, ...draw(mark.width * cm, (mark.depth ?? 0) * cm));
}

/** @param {Marker} mark @param {number} cm @param {{selected: string[], able: string[]}} emphasis */
export function drawMark(mark, cm, { selected, able }) {
  const state = selected.includes(mark.id) ? "selected" : able.includes(mark.id) ? "able" : "";
  return svg(
    "g",
    {
      class: `marker ${state}`,
      "data-mark": mark.id,
      "data-kind": mark.kind,
      "data-side": mark.side,
      transform: posed(mark),
    },
    state && part("halo", basePath(mark)),
    work(mark, cm),
  );
}

/** What stands up from a marker, and so stays legible from afar. @param {Marker} mark */
export function drawSign({ kind, at, side, name }) {
  if (kind in WORKS) return null;
  if (AIMING.includes(kind)) return pinned(at, `hairs ${kind} ${side ?? ""}`, part("casing", HAIRS), part("core", HAIRS));
  if (kind === "last-seen") return pinned(at, "last-seen", svg("text", { y: 5 }, "?"));
  if (kind !== "objective") return plate(at, capital(name));
  const emblem = svg("text", { x: 10, y: -16.5 }, side ? (side === "german" ? "✚" : "★") : "");
  const flag = pinned(at, "objective", part("cloth", "M0-28H20V-13H0Z"), part("pole", "M0 0V-29"), emblem);
  if (side) flag.dataset.side = side;
  // Any other objective is named after a landmark, which has its own label.
  const letter = /^Objective (\w)$/.exec(name)?.[1];
  return letter ? svg("g", "lettered", flag, plate(at, letter, "", 9)) : flag;
}

/** @param {Area} area */
export function drawArea({ kind, name, side, outline }) {
  const [[west, north], [east]] = bounds(outline);
  const label = plate([(west + east) / 2, north], kind === "exit" ? `Exit: ${name}` : capital(name), "area-name", 12);
  return svg("g", { class: "area", "data-kind": kind, "data-side": side }, part("", outlinePath(outline)), label);
}

/** @param {Layout} layout */
export const drawLandmarks = ({ landmarks }) =>
  landmarks.map(({ name, kind, at }) => pinned(at, `landmark ${kind}`, svg("text", { y: -36 }, name)));
