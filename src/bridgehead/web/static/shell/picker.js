/** What the player is putting together: selected pieces, a mode, and an offer that waits to be confirmed. */

import { Offline, explain } from "./api.js";

/** @import { Session } from "./session.js" */
/** @import { Action, Hint, Mode, Offer, Options, Preview, Refused } from "./types.js" */

/** @type {Options} */
const NOTHING = { modes: [], buttons: [], refusals: [] };

/** A mode that takes any point has no offers. @param {Mode} mode */
export const usable = (mode) => mode.offers.length > 0 || Boolean(mode.points);

export class Picker {
  /** @type {string[]} */
  pieces = [];
  options = NOTHING;
  /** @type {{offer: Offer, among: Offer[]} | null} */
  pending = null;
  /** Why the last click could not be done. @type {(Refused & {action?: Action}) | null} */
  refused = null;
  /** Clicks add to the selection, as with the shift key. */
  adding = false;
  loading = false;
  /** Whether a hint is on its way. */
  pondering = false;
  /** How many previews have arrived. */
  previewed = 0;
  /** Settles once `options` belongs to `pieces`. @type {Promise<void>} */
  ready = Promise.resolve();
  onChange = () => {};

  #mode = "";
  #decision = "";
  /** Previews of this decision's actions; undefined while on its way. @type {Map<string, Preview | null | undefined>} */
  #previews = new Map();

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
  }

  get mode() {
    const { modes } = this.options;
    return modes.find((mode) => mode.id === this.#mode) ?? modes.find(usable) ?? modes.at(0);
  }

  /** The offers that are taken by clicking a place. */
  get offers() {
    const { prompt } = this.session;
    if (!prompt) return [];
    return ((this.pieces.length ? this.mode?.offers : prompt.offers) ?? []).filter((offer) => offer.at);
  }

  /** Start afresh whenever the question changes. */
  follow() {
    const { prompt, seat, latest, view } = this.session;
    const decision = prompt ? `${seat}/${latest?.view.decision}` : "";
    if (decision === this.#decision || (!decision && view?.prompt)) return;
    this.#decision = decision;
    this.#previews = new Map();
    this.#mode = "";
    this.adding = false;
    this.#choose(prompt?.selected ?? [], true);
  }

  /** @param {string[]} pieces */
  select(pieces) {
    // One stack's double time or smoke is not meant for the next.
    if (!pieces.some((id) => this.pieces.includes(id))) this.#mode = "";
    this.#choose([...new Set(pieces)], false);
    this.onChange();
  }

  /**
   * @param {string[]} pieces
   * @param {boolean} wanted
   */
  include(pieces, wanted) {
    this.select(wanted ? [...this.pieces, ...pieces] : this.pieces.filter((id) => !pieces.includes(id)));
  }

  /** @param {string} id */
  setMode(id) {
    this.#mode = id;
    this.pending = this.refused = null;
    this.onChange();
  }

  nextMode() {
    const { modes } = this.options;
    if (this.mode) this.setMode(modes[(modes.indexOf(this.mode) + 1) % modes.length].id);
  }

  /**
   * Show an offer, with its odds and alternatives, and wait for confirmation.
   * @param {Offer} offer
   * @param {Offer[]} among
   */
  propose(offer, among = [offer]) {
    this.pending = { offer, among };
    this.refused = null;
    this.onChange();
  }

  /** @param {Offer} offer */
  take(offer) {
    this.pending = this.refused = null;
    return this.session.act(offer.action);
  }

  /** Hand the selection to the computer, and say so if it does nothing. */
  async delegate() {
    const decision = this.#decision;
    await this.session.delegate("group", this.pieces);
    if (decision !== this.#decision || this.session.fault) return;
    this.refused = { error: "The computer would leave this group as it is for now." };
    this.onChange();
  }

  /** Ask what the veteran would do, and lay it out to be confirmed or cancelled. */
  async hint() {
    const { session } = this;
    const decision = this.#decision;
    if (this.pondering || !session.prompt) return;
    this.pondering = true;
    this.onChange();
    try {
      /** @type {Hint} */
      const { action, text, reason, pieces, at, path } = await session.call("/hint", { decision: session.view?.decision });
      if (decision !== this.#decision) return;
      const own = (pieces ?? []).filter((id) => session.prompt?.pieces?.includes(id));
      this.#choose(own, false);
      await this.ready;
      if (decision !== this.#decision) return;
      // Show the mode that it belongs to, so that a click on the same place means the same thing.
      const same = (/** @type {Offer} */ offer) => JSON.stringify(offer.action) === JSON.stringify(action);
      this.#mode = this.options.modes.find((mode) => mode.offers?.some(same))?.id ?? this.#mode;
      this.propose({ label: text, action, at, path, odds: true, reason, pieces });
    } catch (error) {
      if (decision === this.#decision) session.report(error);
    } finally {
      this.pondering = false;
      this.onChange();
    }
  }

  /** Confirm the pending offer, but never before its odds are on show. */
  confirm() {
    const offer = this.pending?.offer;
    if (offer && this.preview(offer) !== undefined) void this.take(offer);
  }

  /** Step back once: from a message or a pending offer, and then from the selection. */
  cancel() {
    if (!this.pending && !this.refused) return this.select([]);
    this.pending = this.refused = null;
    this.onChange();
  }

  /** An offer's odds: null if it has none, undefined until they arrive. @param {Offer} offer */
  preview(offer) {
    if (!offer.odds) return null;
    const key = JSON.stringify(offer.action);
    const previews = this.#previews;
    if (!previews.has(key) && this.session.prompt) {
      previews.set(key, undefined);
      this.session.call("/preview", { action: offer.action }).then(
        (preview) => {
          previews.set(key, /** @type {Preview | null} */ (preview));
          this.previewed += 1;
          this.onChange();
        },
        (error) => {
          if (error instanceof Offline) previews.delete(key);
          if (previews === this.#previews && this.session.prompt) this.session.report(error);
        },
      );
    }
    return previews.get(key);
  }

  /** Ask the umpire about a place that has no offer. @param {string} place */
  async attempt(place) {
    const { pieces } = this;
    /** @type {{action?: Action, refusal: Refused | null}} */
    let answer;
    try {
      answer = await this.session.call("/attempt", { pieces, place, mode: this.mode?.id ?? "" });
    } catch (error) {
      if (error instanceof Offline) return this.session.report(error);
      answer = { refusal: explain(error) };
    }
    if (pieces !== this.pieces) return;
    const { action, refusal } = answer;
    if (!refusal && action) return this.propose({ label: `Go ahead at ${place}`, action, at: place, odds: true });
    this.pending = null;
    this.refused = refusal && { ...refusal, action };
    this.onChange();
  }

  /**
   * @param {string[]} pieces
   * @param {boolean} suggested by the prompt, and so to be dropped if they have nothing left to do
   */
  #choose(pieces, suggested) {
    this.pieces = pieces;
    this.options = NOTHING;
    this.pending = this.refused = null;
    this.loading = pieces.length > 0 && this.session.prompt !== null;
    this.ready = this.loading ? this.#fetchOptions(pieces, suggested) : Promise.resolve();
  }

  /**
   * @param {string[]} pieces
   * @param {boolean} suggested
   */
  async #fetchOptions(pieces, suggested) {
    let options = NOTHING;
    try {
      options = await this.session.call("/options", { pieces });
    } catch (error) {
      if (error instanceof Offline) this.#decision = "lost";
      if (pieces === this.pieces) this.session.report(error);
    }
    if (pieces !== this.pieces) return;
    this.loading = false;
    this.options = options;
    if (suggested && !options.buttons.length && !options.modes.some(usable)) this.#choose([], false);
    this.onChange();
  }
}
