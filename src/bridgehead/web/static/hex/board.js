/** The hex board of the squad system. */

import { capital, el, fill, stillness, svg } from "../shell/dom.js";
import { whenChanged } from "../shell/redraw.js";
import { commands } from "./commands.js";
import { conditions } from "./elements.js";
import { arcFades, handles } from "./facing.js";
import { followHint, followOffers, followPrompt, frameBattle } from "./framing.js";
import { Hand } from "./hand.js";
import { inspect, inspectOffMap, showSelected } from "./inspector.js";
import { drawMarks } from "./marks.js";
import { nearby } from "./nearby.js";
import { quickOrders } from "./orders.js";
import { drawOffers, isStep, traceEvent } from "./overlay.js";
import { Pointer } from "./pointer.js";
import { progress, report } from "./score.js";
import { hexagon } from "./shapes.js";
import { asHinted, centres, hexOf, hintedSetUp, isBuiltIn, isWeather, onMap, shown, tally } from "./shown.js";
import { Stacks } from "./stacks.js";
import { drawTerrain } from "./terrain.js";
import { LAYERS, drawLayer } from "./terrain-layers.js";
import { drawTray, rollCall } from "./tray.js";

/** @import { Board, GameEvent, Host, Offer, Prompt, View } from "../shell/types.js" */
/** @import { MapArt } from "./grid.js" */
/** @import { Piece } from "./shown.js" */

export const STYLES = ["terrain", "counters", "marks", "board"].map((name) => `/static/hex/${name}.css`);

/** @param {Host} host @returns {Board} */
export const createBoard = (host) => new HexBoard(host);

/** A vehicle takes many more steps than men on foot, so each is shown for less time. */
const DRIVE_MS = 190;
/** With more places on offer than this, they are drawn faintly. */
const MANY = 40;
/** Kinds of piece that go by their names, since their labels say too little. */
const NAMED = ["work", "battery", "aircraft"];

export class HexBoard {
  /** @type {View | null} */
  #view = null;
  /** The view's pieces, moved on by the events being acted out. @type {Record<string, Piece>} */
  #pieces = {};
  /** @type {GameEvent | Offer | null} */
  #pointed = null;
  #framed = "";
  #fading = 0;
  #weather = el("div", "weather");
  #layers = {
    marks: svg("g", "passive"),
    handles: svg("g"),
    offers: svg("g"),
    badges: svg("g"),
    tags: svg("g"),
    effects: svg("g", "passive effects"),
  };

  /** @param {Host} host */
  constructor(host) {
    const { camera, info, picker, session } = (this.host = host);
    const art = (this.art = /** @type {MapArt} */ (info.art));
    const hand = (this.hand = new Hand(host, art));
    const stacks = (this.stacks = new Stacks(art, info.legend));
    const { marks, handles, offers, badges, tags, effects } = this.#layers;
    const { arcs, trace, ladder } = (this.pointer = new Pointer(hand, host, art));
    const size = { viewBox: `0 0 ${art.width} ${art.height}`, "aria-hidden": true };
    const [terrain, tracing] = [svg("g"), svg("g")];
    const caption = el("p", "layer-name");
    const drawAltered = drawTerrain(terrain, art);
    camera.setSize(art.width, art.height);
    camera.world.append(
      svg("svg", { ...size, class: "sheet" }, terrain, tracing),
      svg(
        "svg",
        { ...size, class: "overlay" },
        svg("defs", "", ...arcFades()),
        svg("rect", { class: "dark", width: art.width, height: art.height }),
        stacks.plates,
        offers,
        marks,
        arcs,
        trace,
        stacks.layer,
        stacks.tabs,
        badges,
        tags,
        handles,
        effects,
        ladder,
      ),
      el("p", "map-note", art.note),
    );
    camera.viewport.after(this.#weather, caption);
    hand.onAim = () => this.#drawAim();
    const { sight } = hand;
    const state = () => [this.#view, session.prompt, picker.pieces, hand.layer];
    this.parts = [
      whenChanged(
        () => [this.#view],
        () => drawAltered((this.#view && shown(this.#view).terrain) || {}),
      ),
      whenChanged(
        () => [hand.layer, hand.layer !== "street" && this.#view && JSON.stringify(shown(this.#view).terrain)],
        () => {
          drawLayer(tracing, art, hand.layer);
          fill(caption, hand.layer !== "street" && LAYERS.find(({ id }) => id === hand.layer)?.label);
        },
      ),
      whenChanged(
        () => [this.#view],
        () => this.#drawMarks(),
      ),
      whenChanged(
        () => [picker.pending],
        () => followHint(camera, picker.pending?.offer, hand.origins, art),
      ),
      whenChanged(
        () => [...state(), hintedSetUp(picker.pending?.offer)],
        () => this.#drawStacks(),
      ),
      whenChanged(state, () =>
        fill(
          host.tray,
          drawTray(this.#pieces, host, (stack) => hand.goTo(stack)),
        ),
      ),
      whenChanged(
        () => [...state(), picker.mode, sight.active, sight.answer],
        () => this.#drawOffers(),
      ),
      whenChanged(
        () => [...state(), hand.inspected, sight.active, sight.answer],
        () => this.#drawPanel(),
      ),
      whenChanged(
        () => [session.prompt],
        () => this.#lookAtPrompt(),
      ),
      whenChanged(
        () => [picker.mode],
        () => followOffers(camera, picker.offers, art),
      ),
    ];
    this.commands = commands(hand, host, (what) => this.point(what));
  }

  /** @param {View | null} view */
  draw(view) {
    if (view !== this.#view) {
      this.#pieces = view ? shown(view).pieces : {};
      this.#pointed = null;
    }
    this.#view = view;
    if (!view) this.#forget();
    else if (this.#framed !== view.side && (!this.#framed || this.host.info.mode === "hotseat")) this.#frame(view);
    for (const part of this.parts) part();
    this.#drawAim();
  }

  /** @param {GameEvent} event @param {number} ms */
  animate(event, ms) {
    const { effects } = this.#layers;
    const places = event.places ?? [];
    this.host.camera.reveal(centres(this.art, places));
    fill(effects, ...traceEvent(event, this.#pieces, this.art));
    effects.dataset.kind = event.kind;
    clearTimeout(this.#fading);
    this.#fading = setTimeout(() => fill(effects), Math.max(ms, isStep(event) ? 0 : 900));
    if (!isStep(event)) return;
    // A concealed stack's id changes as it goes, so it is known by where it was.
    const stranger = Object.values(this.#pieces)
      .filter(
        ({ kind, at, side }) => kind === "unknown" && side === event.side && at === places[0].replace(".bypass", ""),
      )
      .at(-1);
    const movers = (event.pieces ?? []).map((id) => (id in this.#pieces || !id.startsWith("?") ? id : stranger?.id));
    const moves = (/** @type {Piece} */ piece) => movers.includes(piece.id) || movers.includes(piece.holder ?? "");
    const at = places[places.length - 1].replace(".bypass", "");
    this.#pieces = Object.fromEntries(
      Object.values(this.#pieces).map((piece) => [piece.id, moves(piece) ? { ...piece, at } : piece]),
    );
    this.stacks.layer.style.setProperty("--slide", `${stillness.matches ? 0 : ms * 0.9}ms`);
    this.#drawStacks();
  }

  /** @param {GameEvent} event */
  hold({ kind, pieces = [], rolls }) {
    // All that comes to light as the battle opens is shown at once.
    if (kind === "reveal" && !this.#view?.track.turn) return 0;
    return kind === "move" && !rolls?.length && this.#pieces[pieces[0]]?.kind === "vehicle" ? DRIVE_MS : undefined;
  }

  /** @param {GameEvent | Offer | null} what */
  point(what) {
    this.#pointed = what;
    this.#drawAim();
  }

  /** @param {View} view */
  progress(view) {
    return progress(shown(view));
  }

  /** @param {View} view */
  report(view) {
    return report(shown(view), view.over);
  }

  /** @param {Prompt} prompt */
  shortcuts(prompt) {
    const { session } = this.host;
    if (!session.view) return null;
    const { orders, pieces } = shown(session.view);
    return prompt.kind === "first_fire" && orders ? quickOrders(session, orders) : rollCall(prompt, this.hand, pieces);
  }

  /** The umpire stops for a concealed stack even when it has no shot, so as not to give it away. @param {View} view */
  onlyAnswer(view) {
    const { kind, pieces = [], offers = [] } = view.prompt ?? {};
    const empty = kind === "first_fire" && !pieces.length && !offers.some((offer) => offer.odds);
    return empty && !shown(view).orders?.every_step ? offers.find((offer) => offer.primary) : undefined;
  }

  nearby() {
    const { view } = this.host.session;
    const pieces = view ? shown(view).pieces : {};
    return nearby(this.hand, pieces, this.host, (offer) => this.point(offer));
  }

  /** @param {Offer} offer */
  examine(offer) {
    return this.hand.examine(offer);
  }

  /** @param {string} place */
  placeName(place) {
    return this.art.hexes[hexOf(place)]?.locations.find(({ id }) => id === place)?.name ?? place;
  }

  /** @param {string[]} ids */
  describe(ids) {
    const all = this.#pieces;
    const pieces = ids
      .flatMap((id) => all[id] ?? [])
      .filter((p) => !(isBuiltIn(p, all) && ids.includes(p.holder ?? "")));
    const labels = pieces.map(({ label, name, kind }) => (label === "?" || NAMED.includes(kind) ? name : label));
    const places = this.hand.origins.map((place) => this.placeName(place)).join(", ");
    return capital(places ? `${tally(labels)} in ${places}` : tally(labels));
  }

  /** A hint that suits the selection. @param {Prompt} prompt */
  hint({ kind }) {
    const { selected } = this.hand;
    if (kind === "setup")
      return selected.some((piece) => piece.kind === "work" || piece.facing !== null) ? "siting" : "";
    const { mode } = this.host.picker;
    if (mode?.id === "drive") return "drive";
    return mode?.id === "fire" && selected.some((piece) => piece.kind === "gun") ? "gunnery" : "";
  }

  /** @param {string[]} ids */
  isGroup(ids) {
    return !ids.some((id) => NAMED.includes(this.#pieces[id]?.kind));
  }

  cancel() {
    const { hand, host } = this;
    const looking = hand.sight.active;
    if (!looking && (host.picker.pending || host.picker.refused)) return false;
    hand.sight.reset(false);
    if (!looking) hand.inspected = "";
    host.render();
    return looking;
  }

  /** Not even where the last player was looking is left for the next. */
  #forget() {
    this.hand.inspected = this.#framed = "";
    this.hand.aim = null;
    this.hand.layer = "street";
    this.hand.sight.reset(false);
    fill(this.#layers.effects);
    this.host.camera.frame();
  }

  /** @param {View} view */
  #frame(view) {
    this.#framed = view.side ?? "all";
    frameBattle(this.host.camera, shown(view), view.side, this.art);
  }

  #lookAtPrompt() {
    const { camera, session } = this.host;
    if (!this.hand.sight.active) this.hand.inspected = "";
    this.#drawPanel();
    if (this.#view && session.prompt) followPrompt(camera, shown(this.#view), session.prompt, session.seat, this.art);
  }

  #drawMarks() {
    const { below = [], above = [] } = this.#view ? drawMarks(shown(this.#view), this.art) : {};
    fill(this.#layers.marks, ...below);
    fill(this.#layers.badges, ...above);
    const weather = this.#view ? Object.values(shown(this.#view).marks).find(isWeather) : undefined;
    fill(this.#weather, conditions(weather));
    this.host.camera.world.classList.toggle("night", weather?.kind === "night");
  }

  #drawStacks() {
    const { picker, session } = this.host;
    const moving =
      this.#view && shown(this.#view).moving?.pieces.filter((id) => this.#pieces[id]?.side !== session.seat);
    const pieces = asHinted(this.#pieces, picker.pending?.offer);
    const emphasis = {
      selected: new Set(picker.pieces),
      able: new Set(session.prompt?.pieces),
      moving: new Set(moving),
      dim: new Set(Object.values(pieces).flatMap(({ id, at }) => (this.hand.isOnShow(at) ? [] : [id]))),
    };
    this.stacks.draw(pieces, emphasis);
  }

  #drawOffers() {
    const { picker, session } = this.host;
    const standing = Object.values(this.#pieces).filter((piece) => onMap(piece, this.#pieces));
    const occupied = new Set(standing.map((piece) => hexOf(piece.at)));
    const { sight, origins, turns } = this.hand;
    const { below, above } = sight.active
      ? sight.shapes()
      : drawOffers(picker.offers, origins[0] ?? "", occupied, this.art);
    const watched = centres(this.art, session.prompt?.places ?? []).map((at) => hexagon(at, "watched", 0.97));
    this.#layers.offers.classList.toggle("setting-up", session.prompt?.kind === "setup");
    fill(this.#layers.offers, ...below, ...watched);
    this.#layers.offers.classList.toggle("many", below.length > MANY);
    fill(this.#layers.tags, ...above);
    const [pivot] = sight.active || origins.length > 1 ? [] : centres(this.art, origins);
    fill(this.#layers.handles, ...(pivot ? handles(turns, pivot) : []));
  }

  #drawPanel() {
    const { host, hand } = this;
    if (!this.#view) return fill(host.panel);
    if (hand.sight.active) return fill(host.panel, hand.sight.panel());
    const board = shown(this.#view);
    const selected = hand.origins.map(hexOf);
    // A hex that was clicked only to be looked at comes first; a target comes after its firers.
    const looked = host.picker.pending || selected.includes(hand.inspected) ? "" : hand.inspected;
    const hexes = [...new Set([looked, ...selected, hand.inspected])].filter((hex) => hex in this.art.hexes);
    const away = hand.selected.filter((piece) => !onMap(piece, board.pieces));
    const cards = hexes.map((hex) => inspect(hex, this.art.hexes[hex], board, host));
    fill(host.panel, away.length > 0 && inspectOffMap(away, board, host), ...cards);
    showSelected(host.panel);
  }

  #drawAim() {
    this.pointer.draw(this.#view && { ...shown(this.#view), pieces: this.#pieces }, this.#pointed);
  }
}
