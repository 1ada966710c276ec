// @ts-check
// The screen on which any scenario is watched, changed and taken over.
import { capital, html, keepingFocus, onChange, show, warningsOf } from "../../viewer/assets/dom.js";
import { Timeline } from "../../viewer/assets/timeline.js";
import { Transport } from "../../viewer/assets/transport.js";
import { session } from "./channel.js";
import { choices, opponentField } from "./choices.js";
import { saveReplay } from "./ending.js";
import { abilityButton } from "./hand.js";
import { playList, tollTable } from "./ledger.js";
import { tabMemory } from "./memory.js";
import { itemOf, reelOf } from "./protocol.js";
import { Stage } from "./stage.js";
import { Tray } from "./tray.js";
import { attempt, chooseFile, copyAddress, flash, textButton, toolButton, warn } from "./widgets.js";

/** @import { Router } from "./app.js" */
/** @import { Ability, Outcome, Reel, Side, Tap } from "./protocol.js" */

/** A play's pin shows while the film is within so many ticks of it. */
const PIN_TICKS = 160;
const MOST_UNDOS = 30;

export class SandboxScreen {
  #router;
  #outcome;
  #film;
  #stage;
  #transport;
  /** @type {Timeline | null} */
  #timeline = null;
  #tray = new Tray(
    () => this.#lift(null),
    (press, onClick) => (press ? this.#stage.drag(press, onClick) : this.#stage.focus()),
  );
  /** The place of the play that is being moved. @type {number | null} */
  #lifted = null;
  /** The records before each change. @type {string[]} */
  #undos = tabMemory.recall("undos", []);
  /** Changes wait their turn, since each builds on the last. */
  #changes = Promise.resolve();
  #undo = toolButton("undo", "Undo", () => this.#change(async () => this.#lastUndo(), true), "Z");
  #controls = html("section", { class: "controls panel" });
  #plays = html("section", { class: "ledger panel" });
  #tolls = html("section", { class: "outcome panel" });
  #abilities = html("div", { class: "ability-row" });
  #drawPins = onChange((/** @type {[string, number[]]} */ [, near]) =>
    show(this.#stage.pins, near.map(this.#pinOf, this)),
  );
  #drawAbilities = onChange((/** @type {Ability[]} */ abilities) =>
    show(
      this.#abilities,
      abilities.map((ability) => abilityButton(ability, (card) => this.#add({ card }))),
    ),
  );

  /**
   * Undo goes back to any record that this one replaces.
   * @type {(record: string, tick: number, replaced: string | undefined, router: Router) => Promise<SandboxScreen>}
   */
  static async open(record, tick, replaced, router) {
    const outcome = await session.ask({
      ask: "sandbox",
      record: record || (await session.ask({ ask: "open" })).record,
    });
    const screen = new SandboxScreen(outcome, await reelOf(outcome.film), tick, router);
    if (replaced && replaced !== record) screen.#keepUndos([...screen.#undos, replaced]);
    return screen;
  }

  /**
   * @param {Outcome} outcome
   * @param {Reel} film
   * @param {number} tick
   * @param {Router} router
   */
  constructor(outcome, film, tick, router) {
    this.#router = router;
    this.#outcome = outcome;
    this.#film = film;
    this.#stage = new Stage(film, "blue", (at) => this.#tap(at));
    this.#transport = this.#newTransport();
    const tools = [
      toolButton("blank", "New", () => this.#openFile()),
      toolButton("open", "Open", () => chooseFile(".json", (_, file) => this.#openFile(file))),
      toolButton("save", "Save", () => saveReplay(this.#outcome.record)),
      toolButton("link", "Copy link", () => (router.publish(this), copyAddress())),
      this.#undo,
    ];
    const takeOver = (/** @type {Side} */ side) =>
      textButton(
        `Take over ${capital(side)}`,
        () => router.go({ match: this.#outcome.record, tick: this.#transport.frame, side, opponent: choices.opponent }),
        side,
      );
    this.element = html(
      "div",
      { class: "sandbox" },
      this.#stage.element,
      html("section", { class: "supply panel" }, this.#tray.element, this.#abilities),
      this.#controls,
      html("div", { class: "tools" }, tools),
      this.#plays,
      this.#tolls,
      html("section", { class: "takeover panel" }, opponentField(), takeOver("blue"), takeOver("red")),
    );
    this.#keepUndos(this.#undos);
    this.#show(outcome, film, tick);
  }

  get place() {
    return { sandbox: this.#outcome.record, tick: this.#transport.frame };
  }

  leave() {
    this.#transport.pause();
  }

  action(/** @type {KeyboardEvent} */ event) {
    if (event.key === "Escape") return () => this.#tray.choose(null);
    if (event.key.toLowerCase() === "z") return () => this.#undo.click();
    return this.#tray.action(event) ?? this.#stage.action(event) ?? this.#transport.action(event);
  }

  #tap(/** @type {Tap} */ at) {
    const [play, { card }] = [this.#lifted, this.#tray];
    if (play !== null) this.#edit({ kind: "move", play, tick: this.#outcome.plays[play].tick, at });
    else if (card) this.#add({ card: itemOf(card), at });
  }

  #add(/** @type {object} */ order) {
    // What is put down first shows in the next frame.
    this.#edit({ kind: "add", tick: this.#transport.frame, side: this.#tray.side, order }, 1);
  }

  #edit(/** @type {{ kind: string, play?: number } & Record<string, unknown>} */ edit, ticksOn = 0) {
    const meant = edit.play === undefined ? null : JSON.stringify(this.#outcome.plays[edit.play]);
    const request = async () => {
      const { record, plays } = this.#outcome;
      // A change that came before its turn may have moved the play in the list, or removed it.
      const play = meant ? plays.findIndex((other) => JSON.stringify(other) === meant) : undefined;
      return play === -1 ? null : { record, edit: { ...edit, play }, tick: this.#transport.frame + ticksOn };
    };
    attempt(
      () => this.#change(request),
      (cause) => {
        flash(cause);
        this.#drawPlays();
      },
    );
  }

  #openFile(/** @type {string | undefined} */ file = undefined) {
    return this.#change(async () => {
      const { record, remarks } = await session.ask({ ask: "open", file });
      warn(remarks);
      return { record, tick: 0 };
    });
  }

  #lastUndo() {
    const record = this.#undos.at(-1);
    return record ? { record } : null;
  }

  #keepUndos(/** @type {string[]} */ undos) {
    tabMemory.keep("undos", (this.#undos = undos.slice(-MOST_UNDOS)));
    this.#undo.disabled = undos.length === 0;
  }

  /** @param {() => Promise<{ record: string, edit?: object, tick?: number } | null>} request Null changes nothing. */
  #change(request, isUndo = false) {
    const done = this.#changes.then(async () => {
      const asked = await request();
      if (!asked) return;
      const { tick = this.#transport.frame, ...rest } = asked;
      const outcome = await session.ask({ ask: "sandbox", ...rest });
      this.#keepUndos(isUndo ? this.#undos.slice(0, -1) : [...this.#undos, this.#outcome.record]);
      this.#show(outcome, await reelOf(outcome.film), tick, "edit" in rest);
      this.#router.publish(this);
    });
    this.#changes = done.catch(() => {});
    return done;
  }

  /** @type {(outcome: Outcome, film: Reel, tick: number, isEdit?: boolean) => void} */
  #show(outcome, film, tick, isEdit = false) {
    const [earlier, old, { isPlaying }] = [isEdit ? this.#outcome.towers : [], this.#transport, this.#transport];
    old.pause();
    [this.#outcome, this.#film, this.#stage.arena.film] = [outcome, film, film];
    const transport = (this.#transport = this.#newTransport());
    transport.speed.value = old.speed.value;
    this.#timeline = new Timeline(film, (/** @type {number} */ frame) => transport.jump(frame));
    show(this.#controls, transport.element, this.#timeline.element);
    const heading = html("h2", {}, `By ${film.time(film.last)}`);
    const remarks = warningsOf([...film.sentences, ...outcome.remarks.slice(0, 5).map((text) => `${capital(text)}.`)]);
    show(this.#tolls, heading, tollTable(outcome.towers, earlier), remarks);
    this.#drawPlays();
    transport.jump(tick);
    if (isPlaying && isEdit) transport.toggle();
    this.#lift(null);
  }

  #newTransport() {
    return new Transport(
      this.#film,
      () => this.#draw(),
      (/** @type {number} */ share) => this.#stage.arena.glide(share),
    );
  }

  #drawPlays() {
    const { plays } = this.#outcome;
    const list = playList(plays, this.#film.tick_ms, {
      visit: (play) => this.#transport.jump(plays[play].tick + 1),
      retime: (play, tick) => this.#edit({ kind: "move", play, tick }),
      lift: (play) => (this.#lift(play), this.#stage.focus(), this.#stage.element.scrollIntoView({ block: "nearest" })),
      remove: (play) => this.#edit({ kind: "remove", play }),
    });
    const { scrollTop } = this.#plays;
    keepingFocus(
      this.#plays,
      () => show(this.#plays, html("h2", {}, "Plays"), list),
      () => this.#stage.element,
    );
    this.#plays.scrollTop = scrollTop;
  }

  /** Takes a play in hand to move it, or with null the tray's card. */
  async #lift(/** @type {number | null} */ place) {
    const play = place === null ? null : this.#outcome.plays[place];
    const [card, side, tick] = play
      ? [play, play.side, play.tick]
      : [this.#tray.card, this.#tray.side, this.#transport.frame];
    this.#lifted = place;
    this.#stage.hold(card && { name: card.name, side, aim: null });
    if (play?.at) this.#stage.aimAt(play.at);
    this.#draw();
    if (!card) return;
    const request = { ask: "aim", record: this.#outcome.record, tick, side, card: itemOf(card) };
    // The play itself will tell what is wrong.
    this.#stage.showAim(card.name, side, await session.ask(request).catch(() => null));
  }

  #draw() {
    const [{ frame }, { record, plays }] = [this.#transport, this.#outcome];
    this.#stage.arena.draw(frame, this.#film.unitsAt(frame), null);
    this.#timeline?.draw(frame);
    this.#drawAbilities(this.#film.player(this.#tray.side, frame).buttons);
    const near = [...plays.keys()].filter((place) => Math.abs(plays[place].tick - frame) <= PIN_TICKS);
    this.#drawPins([record, near]);
  }

  #pinOf(/** @type {number} */ place) {
    const { name, side, at } = this.#outcome.plays[place];
    const onpointerdown = (/** @type {PointerEvent} */ press) => {
      this.#lift(place);
      this.#stage.drag(press);
    };
    return at && this.#stage.pin(name, at, { class: `pin movable ${side}`, onpointerdown });
  }
}
