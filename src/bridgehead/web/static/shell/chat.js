/** The players' chat, with the umpire's announcements among it. */

import { explain } from "./api.js";
import { openDrawer } from "./dialogs.js";
import { byId, capital, el, fill, sideName } from "./dom.js";
import { ONLOOKER } from "./session.js";

/** @import { Session } from "./session.js" */
/** @import { Message } from "./types.js" */

const MAX_TEXT = 500;
const BUBBLE_MS = 10_000;

/** An announcement that is more than a seat being taken. @param {Message} message */
const isWarning = ({ side, name }) => !side && !name;

/** @param {Message} message */
function entry({ side, name, text, sent }) {
  const when = new Date(sent).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const speaker = side ? [sideName(side), " ", el("bdi", "", name)] : ["The umpire"];
  return el(
    "li",
    { class: side ? "message" : "message announcement", "data-side": side },
    el("p", "aside", ...speaker, el("time", "", when)),
    el("p", { dir: "auto" }, text),
  );
}

/** How far the board's own notices reach down from the top of the map. */
const noticesHeight = () =>
  Math.max(0, ...[...document.querySelectorAll(".over-map:not(:empty)")].map((notices) => notices.clientHeight + 4));

export class Chat {
  /** The number of the last message that the player has looked at. */
  read = 0;
  /** @type {Message[]} */
  #messages = [];
  #list = el("ol", { id: "messages", "aria-live": "polite" });
  #input = el("input", { maxlength: MAX_TEXT, "aria-label": "Message", autocomplete: "off", required: true });
  #problem = el("p", { class: "problem", role: "alert" });
  #form = el("form", "say", this.#input, el("button", "primary", "Send"));
  /** @type {Message | undefined} */
  #shown;
  #fading = 0;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    byId("bubble").addEventListener("click", () => this.open());
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      void this.#send();
    });
  }

  get heard() {
    return this.#messages.at(-1)?.number ?? 0;
  }

  get unread() {
    return this.#messages.filter(({ number, side, name }) => number > this.read && (side ?? name) !== this.session.seat);
  }

  /** @param {Message[]} messages @param {number} read what the player has read, perhaps on another device */
  hear(messages, read) {
    this.#messages.push(...messages);
    this.#list.append(...messages.map(entry));
    this.read = Math.max(this.read, Math.min(read, this.heard));
    if (messages.length) this.#list.scrollTop = this.#list.scrollHeight;
  }

  open() {
    const watching = this.session.seat === ONLOOKER;
    const note = el("p", "aside", "Onlookers see the announcements, but not the players’ chat.");
    openDrawer("Chat", el("div", "chat", this.#list, this.#problem, watching ? note : this.#form));
    this.#list.scrollTop = this.#list.scrollHeight;
    this.#input.focus();
    this.session.onChange();
  }

  draw() {
    if (this.#list.closest("dialog[open]") && !document.hidden) this.read = this.heard;
    const { unread } = this;
    byId("chat-button").dataset.count = String(unread.length || "");
    // Chatter must not bury the news that a link has been replaced.
    const latest = unread.findLast(isWarning) ?? unread.at(-1);
    if (latest === this.#shown) return;
    this.#shown = latest;
    byId("bubble").hidden = !latest;
    byId("bubble").style.marginTop = `${noticesHeight()}px`;
    fill(byId("bubble"), latest?.side && el("b", "", `${latest.name || capital(latest.side)}: `), latest?.text);
    // The umpire's warnings stay until they are read. The rest makes way for the map, and leaves its count.
    clearTimeout(this.#fading);
    if (latest && !isWarning(latest)) this.#fading = setTimeout(() => (byId("bubble").hidden = true), BUBBLE_MS);
  }

  async #send() {
    const text = this.#input.value;
    this.#input.value = "";
    try {
      await this.session.call("/chat", { text });
      fill(this.#problem);
    } catch (error) {
      this.#input.value ||= text;
      fill(this.#problem, explain(error).error);
    }
  }
}
