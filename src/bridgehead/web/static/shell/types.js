/** The records that the server sends for every game, and what the shell asks of a board. */

/**
 * @typedef {{type: string} & Record<string, unknown>} Action
 * @typedef {{value: number, reason: string, rule: string}} Modifier
 * @typedef {{dice: number[], purpose: string, index: number, faces?: number}} Roll
 * @typedef {{kind: string, rule: string, text: string, side?: string, rolls?: Roll[], modifiers?: Modifier[],
 *   working?: {text: string, rule: string}[],
 *   pieces?: string[], places?: string[], only?: string}} GameEvent
 * @typedef {{label: string, action: Action, rule?: string, note?: string, at?: string, path?: string[],
 *   risks?: string[], badge?: string, odds?: boolean, primary?: boolean, facing?: number, reason?: string,
 *   pieces?: string[]}} Offer
 * @typedef {{action: Action, text: string, reason: string, pieces?: string[], at?: string, path?: string[]}} Hint
 * @typedef {{id: string, label: string, note: string, rule: string, offers: Offer[], points?: boolean}} Mode
 * @typedef {{modes: Mode[], buttons: Offer[], refusals: {label: string, reason: string, rule: string}[]}} Options
 * @typedef {{kind: string, text: string, rule: string, offers?: Offer[], pieces?: string[], selected?: string[],
 *   places?: string[], dice?: number, faces?: number}} Prompt
 * @typedef {{turn: number, turns: number, side: string | null, phase: string, phases: string[]}} Track
 * @typedef {{side: string | null, system: string, sides: string[], waiting: string[], decision: number,
 *   winners: string[], conceded?: string[], over: boolean, track: Track, prompt: Prompt | null, board: unknown}} View
 * @typedef {{outcome: string, meaning: string, numerator: number, denominator: number}} Chance
 * @typedef {{title: string, working: {text: string, rule: string}[], modifiers: Modifier[], chances: Chance[],
 *   effects: Chance[], area?: string[]}} Preview
 * @typedef {([string[]] | [string[], unknown])[]} Patch
 * @typedef {{events: GameEvent[], patch: Patch}} Scene
 * @typedef {{view: View, cursor: number, scenes: Scene[], can_undo: boolean, thinking: boolean,
 *   dice_hash: string | null, dice_secret: string | null, log?: GameEvent[], before?: View}} Update
 * @typedef {{error: string, rule?: string | null, overrulable?: boolean}} Refused
 * @typedef {{title: string, text: string, standing: string, rule: string}} Note
 * @typedef {{side: string, title: string, standing: string, text: string, pieces: Record<string, number>}} Muster
 * @typedef {{title: string, system: string, kind: string, sides: string[], place: string, date: string, summary: string,
 *   history: string, notes: Note[], forces: Muster[]}} Briefing
 * @typedef {{states: Record<string, Note>, phases: Record<string, Note>, hints: Record<string, string>}} Legend
 * @typedef {{id: string, name: string, mode: "computer" | "solo" | "hotseat" | "friends",
 *   seats: Record<string, string>, yours: string | null, briefing: Briefing, legend: Legend, art: unknown}} GameInfo
 * @typedef {{number: number, side: string | null, name: string, text: string, sent: number}} Message
 * @typedef {{cursor: number, waiting: string[], messages: Message[], players: Record<string, string>, seen: number,
 *   read: number, update: Update | null}} News
 * @typedef {{id: string, title: string, summary: string, standing: string, number: string}} Rule
 * @typedef {{title: string, rule: string, columns: string[], rows: Record<string, string[]>, corner: string}} Chart
 */

/**
 * Something the player can do from a key, and from a button if it has a `place`.
 * @typedef {object} Command
 * @property {string} label
 * @property {string[]} keys as `KeyboardEvent.key` names them, letters in lower case
 * @property {(event?: KeyboardEvent) => unknown} run
 * @property {"tools" | "menu"} [place]
 * @property {string} [id] of its button
 * @property {string} [face] the button's text, if shorter than the label
 * @property {() => boolean} [pressed]
 * @property {() => boolean} [enabled]
 */

/**
 * What a board is given. It draws the map into `camera.world`, and its own panel into `panel`.
 * @typedef {object} Host
 * @property {GameInfo} info
 * @property {import("./session.js").Session} session
 * @property {import("./picker.js").Picker} picker
 * @property {import("./camera.js").Camera} camera
 * @property {HTMLElement} panel
 * @property {HTMLElement} tray a strip under the map, for cards and boxes; it takes no room while it is empty
 * @property {() => void} render redraw the whole page
 */

/**
 * What the shell needs of a board. A board's module exports `createBoard(host)` and `STYLES`.
 * @typedef {object} Board
 * @property {(view: View | null) => void} draw show a view and the picker's state; with null, forget the seat
 * @property {(event: GameEvent, ms: number) => void} animate act out an event that leads on from the drawn view
 * @property {(what: GameEvent | Offer | null) => void} point highlight where an event or offer happens
 * @property {(view: View) => Node} progress how near victory is, at a glance
 * @property {(view: View) => Node} report the same in full, with losses
 * @property {(place: string) => string} placeName
 * @property {(ids: string[]) => string} describe name some pieces in a few words
 * @property {(prompt: Prompt) => Node | null} shortcuts a control of its own to go with a question
 * @property {() => import("./dom.js").Child[]} nearby controls of its own to go with the selection
 * @property {(offer: Offer) => Promise<void>} examine show a listed attack's working, and the other ways to make it
 * @property {(view: View) => Offer | undefined} onlyAnswer the answer to a question that leaves the player no choice
 * @property {() => boolean} cancel leave a tool of the board's own; false if none is in use
 * @property {(view: View) => string | undefined} [heading] its own title for a question, in place of the phase
 * @property {(view: View) => string | undefined} [handOver] its own words for "Computer plays this phase"
 * @property {(ids: string[]) => boolean} [isGroup] false for a selection that cannot be handed to the computer
 * @property {(event: GameEvent) => number | undefined} [hold] its own pause for an event, in ms
 * @property {(prompt: Prompt) => string} [hint] the name of a hint that suits the selection
 * @property {Command[]} commands
 */

export {};
