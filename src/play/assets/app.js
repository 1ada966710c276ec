// @ts-check
// The page: its screens, and the address of each.
import { Address } from "../../viewer/assets/data.js";
import { html, show, svg } from "../../viewer/assets/dom.js";
import { CROWN } from "../../viewer/assets/shapes.js";
import { AskScreen } from "./ask.js";
import { session } from "./channel.js";
import { choices } from "./choices.js";
import { Live } from "./live.js";
import { LobbyScreen } from "./lobby.js";
import { MatchScreen } from "./match.js";
import { tabMemory } from "./memory.js";
import { SandboxScreen } from "./sandbox.js";
import { attempt, warn } from "./widgets.js";

/** @import { Seating } from "./live.js" */
/**
 * @typedef {"lobby" | "match" | "sandbox" | "ask"} ScreenName
 * @typedef {{ match?: string, sandbox?: string, ask?: string, tick?: number | string, side?: string, opponent?: string }} Place
 * @typedef {object} Screen
 * @property {HTMLElement} element
 * @property {Place} place What its address says.
 * @property {() => void} [enter]
 * @property {() => void} [leave]
 * @property {() => void} [close] Ends its work, when another of its kind takes its place.
 * @property {(event: KeyboardEvent) => (() => unknown) | undefined} [action] What a key does.
 */

/** @type {(place: Place) => ScreenName} */
const screenOf = (place) => /** @type {const} */ (["match", "sandbox", "ask"]).find((name) => name in place) ?? "lobby";

export class Router {
  #address = new Address();
  #main = html("main");
  /** @type {Partial<Record<ScreenName, Screen>>} */
  #screens = {};
  /** @type {Screen | null} */
  #shown = null;
  /** A button that the keys have reached. One that was clicked keeps the focus too, but not the space bar. @type {Element | null} */
  #tabbedTo = null;
  /** Where each screen was last. */
  #places = tabMemory.recall("places", /** @type {Partial<Record<ScreenName, Place>>} */ ({}));
  #tabs = {
    match: this.#tab("Play", () => (this.#isInMatch() ? this.returnTo("match") : this.go({}))),
    sandbox: this.#tab("Sandbox", () => this.returnTo("sandbox")),
    ask: this.#tab("Ask", () => this.returnTo("ask")),
  };

  constructor() {
    const crown = svg("svg", { viewBox: "-14 -12 28 22", "aria-hidden": "true" }, svg("path", { d: CROWN }));
    const nav = html("nav", {}, html("h1", {}, crown, "threecrown"), Object.values(this.#tabs));
    document.body.prepend(nav, this.#main);
    document.addEventListener("keydown", (event) => this.#onKey(event));
    document.addEventListener("focusin", ({ target }) => {
      this.#tabbedTo = target instanceof Element && target.matches("button:focus-visible") ? target : null;
    });
    const suspend = () => {
      this.#shown?.leave?.();
      this.#remember();
    };
    document.addEventListener("visibilitychange", () => document.hidden && suspend());
    addEventListener("pagehide", suspend);
  }

  async start() {
    // The address lags behind a match or a film that is running, so a reload goes by what the tab remembers.
    const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    let resumed = visit.type === "reload" ? tabMemory.recall("place", /** @type {Place | null} */ (null)) : null;
    await attempt(() => choices.takeGiven());
    this.#address.follow(async (/** @type {Place} */ asked) => {
      const place = resumed ?? asked;
      resumed = null;
      await attempt(() => this.go(place));
      if (!this.#shown) this.#show((this.#screens.lobby ??= new LobbyScreen(this)), false);
    });
  }

  /** Opens a place. If that fails, the screen stays as it was. */
  async go(/** @type {Place} */ place) {
    const { match: record = "", sandbox = "", tick, side = "blue", opponent = choices.opponent } = place;
    const frame = tick === undefined ? undefined : Number(tick);
    if (frame !== undefined && frame !== frame >>> 0) throw new Error("the address has a bad tick");
    if (side !== "blue" && side !== "red") throw new Error("the address has a bad side");
    const name = screenOf(place);
    warn();
    if (name === "match") await this.#sit({ record, tick: frame, side, opponent });
    else if (name === "sandbox") {
      const replaced = this.#places.sandbox?.sandbox;
      this.#show((this.#screens.sandbox = await SandboxScreen.open(sandbox, frame ?? 0, replaced, this)));
    } else this.#show((this.#screens[name] ??= name === "ask" ? new AskScreen() : new LobbyScreen(this)));
  }

  /** Goes back to a screen as it was left. If that no longer opens, as under other cards, it starts afresh. */
  async returnTo(/** @type {ScreenName} */ name) {
    const screen = this.#screens[name];
    if (screen) return this.#show(screen);
    const afresh = name === "match" ? {} : { [name]: "" };
    await this.go(this.#places[name] ?? afresh).catch(async (error) => {
      await this.go(afresh);
      throw error;
    });
  }

  hasBeenTo(/** @type {ScreenName} */ name) {
    return name in this.#places;
  }

  async startMatch(/** @type {Seating} */ seating) {
    (await this.#sit(seating)).run();
  }

  newSeed() {
    return crypto.getRandomValues(new Uint32Array(1))[0];
  }

  /** Puts a screen's place in the address. A browser keeps each address in its history, so this is not for every frame. */
  publish(/** @type {Screen} */ screen) {
    if (screen !== this.#shown) return;
    this.#address.write(screen.place);
    this.#remember();
  }

  async #sit(/** @type {Seating} */ seating) {
    const isKnown = choices.opponents.includes(seating.opponent);
    const absence = isKnown ? [] : [`the opponent ${seating.opponent} is not here, so learned plays`];
    this.#shown?.leave?.();
    const live = await Live.sit({ ...seating, opponent: isKnown ? seating.opponent : "learned" });
    warn([...absence, ...(live.scene.remarks ?? [])]);
    this.#screens.match?.close?.();
    this.#show((this.#screens.match = new MatchScreen(live, this)));
    return live;
  }

  #isInMatch() {
    return tabMemory.recall("playing", false) && this.hasBeenTo("match");
  }

  #show(/** @type {Screen} */ screen, isPublished = true) {
    const name = screenOf(screen.place);
    this.#shown?.leave?.();
    this.#remember();
    this.#shown = screen;
    screen.enter?.();
    show(this.#main, screen.element);
    if (name === "match" || name === "lobby") tabMemory.keep("playing", name === "match");
    for (const [own, tab] of Object.entries(this.#tabs))
      tab.ariaCurrent = String(own === name.replace("lobby", "match"));
    if (isPublished) this.publish(screen);
  }

  #remember() {
    if (!this.#shown) return;
    const { place } = this.#shown;
    tabMemory.keep("places", Object.assign(this.#places, { [screenOf(place)]: place }));
    tabMemory.keep("place", place);
  }

  /** @type {(label: string, go: () => unknown) => HTMLElement} */
  #tab(label, go) {
    return html("button", { onclick: () => attempt(go) }, label);
  }

  #onKey(/** @type {KeyboardEvent} */ event) {
    const target = /** @type {Element} */ (event.target);
    const isTaken = target.closest("dialog, select, textarea, input:not([type=range])");
    const isPressing = event.key === " " && target === this.#tabbedTo;
    const action = this.#shown?.action?.(event);
    if (!action || isTaken || isPressing || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    // A key that is held a little too long must not take back several plays.
    if (!event.repeat || !/^([a-z\d ]|Enter)$/i.test(event.key)) action();
  }
}

session.open();
await new Router().start();
