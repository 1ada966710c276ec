// @ts-check
// The screen of a match.
import { capital, figure, html, keepingFocus, onChange, show, svg } from "../../viewer/assets/dom.js";
import { clockOf, crownsOf } from "../../viewer/assets/scoreboard.js";
import { faceOf } from "./cards.js";
import { Channel, session } from "./channel.js";
import { endingOf, pauseButtons } from "./ending.js";
import { ABILITY_KEYS, Hand } from "./hand.js";
import { Job } from "./job.js";
import { enemyOf } from "./protocol.js";
import { Stage } from "./stage.js";
import { attempt, causeOf, flash, toolButton, warn } from "./widgets.js";

/** @import { Router } from "./app.js" */
/** @import { Live } from "./live.js" */
/** @import { Card, Hint, Order, Progress, Waiting } from "./protocol.js" */

const DECK_SIZE = 8;
const SLOW_SPEED = 0.35;

export class MatchScreen {
  #live;
  #router;
  #stage;
  #hand = new Hand(
    (name, press) => this.#choose(name, press),
    (card) => this.#give({ card }),
  );
  /** The name of the card in hand. @type {string | null} */
  #chosen = null;
  #hints = html("div", { class: "hints", role: "status" });
  #pauseMenu = html("div", { class: "pause-menu" });
  #seen = html("div", { class: "slots" });
  #drawSeen = onChange((/** @type {Card[]} */ cards) => {
    const slot = (/** @type {Card | undefined} */ card) =>
      card ? faceOf(card) : html("span", { class: "face empty" });
    show(
      this.#seen,
      Array.from({ length: DECK_SIZE }, (_, place) => slot(cards[place])),
    );
  });
  #hinter = new Channel();
  #review = new Job("review");
  #tools = {
    p: toolButton("pause", "Pause", () => this.#togglePause(), "P"),
    s: toolButton("slow", "Slow", () => this.#toggleSpeed(), "S"),
    z: toolButton("undo", "Take back", () => this.#takeBack(), "Z"),
    h: toolButton("hint", "Hint", () => this.#hint(), "H"),
  };
  #clock;
  #drawCrowns;
  #drawPins = onChange(() => show(this.#stage.pins, this.#waiting().map(this.#pinOf, this)));

  /**
   * @param {Live} live
   * @param {Router} router
   */
  constructor(live, router) {
    const { side, opponent, film } = (this.#live = live);
    this.#router = router;
    this.#stage = new Stage(film, side, (at) => this.#chosen && this.#give({ card: this.#chosen, at }));
    this.#clock = clockOf({ clock: (/** @type {number} */ frame) => live.film.clock(frame) }, {});
    const seats = [side, enemyOf(side)].map((own) => html("p", { class: `seat ${own}` }));
    this.#drawCrowns = onChange((/** @type {number[]} */ crowns) =>
      seats.forEach((seat, place) => show(seat, html("b", {}, place ? opponent : "You"), crownsOf(crowns[place]))),
    );
    const keys = "Drag a card, or tap it and then a tile. Keys: 1 to 4, the arrows and Enter; Q and W for buttons.";
    const table = html(
      "div",
      { class: "match" },
      html("header", { class: "scores" }, seats[0], this.#clock.element, seats[1]),
      this.#stage.element,
      html("div", { class: "tools" }, Object.values(this.#tools)),
      html("section", { class: "seen panel" }, html("h2", {}, "The enemy has played"), this.#seen),
      this.#pauseMenu,
      this.#hints,
      html("p", { class: "keys quiet" }, keys),
      this.#hand.element,
    );
    this.element = html("div", {}, table, this.#review.element);

    live.addEventListener("frame", () => this.#draw());
    live.addEventListener("glide", () => this.#stage.arena.glide(live.share));
    live.addEventListener("scene", () => (live.isRunning ? this.#draw() : this.#settle()));
    live.addEventListener("pace", () => this.#settle());
    live.addEventListener("error", (event) => {
      warn([causeOf(/** @type {ErrorEvent} */ (event).error)]);
      live.addEventListener("scene", () => warn(), { once: true });
    });
    this.#tools.s.ariaPressed = "false";
    this.#settle();
    if (live.isOver && this.#review.question?.record === live.scene.record) this.#review.resume();
    else this.#review.cancel();
  }

  get place() {
    const { record, ...rest } = this.#live.seating;
    return { match: record, ...rest };
  }

  leave() {
    this.#live.pause();
  }

  close() {
    this.#dropHints();
    this.#review.stop();
  }

  action(/** @type {KeyboardEvent} */ event) {
    const key = event.key === " " ? "p" : event.key.toLowerCase();
    const [card, ability] = [this.#hand.cards[Number(key) - 1], this.#hand.abilities[ABILITY_KEYS.indexOf(key)]];
    const tool = Object.entries(this.#tools).find(([own]) => own === key);
    if (card) return () => this.#choose(card.name, null);
    if (ability) return () => this.#give({ card: ability.card });
    if (tool) return () => tool[1].click();
    return key === "escape" ? () => this.#hold(null) : this.#stage.action(event);
  }

  /** @type {(name: string, press: PointerEvent | null) => void} */
  #choose(name, press) {
    const wasChosen = name === this.#chosen;
    this.#hold(name);
    if (press) this.#stage.drag(press, () => wasChosen && this.#hold(null));
    else this.#stage.focus();
  }

  #hold(/** @type {string | null} */ name) {
    this.#chosen = name;
    this.#draw();
  }

  async #give(/** @type {Order} */ order) {
    await attempt(async () => {
      await this.#live.command(order);
      this.#dropHints();
      if (order.at && this.#chosen === order.card) this.#hold(null);
    }, flash);
  }

  #togglePause() {
    if (this.#live.isRunning) this.#live.pause();
    else this.#live.run();
  }

  #toggleSpeed() {
    this.#live.speed = this.#live.speed === 1 ? SLOW_SPEED : 1;
    this.#tools.s.ariaPressed = String(this.#live.speed < 1);
  }

  #takeBack() {
    this.#dropHints();
    this.#review.cancel();
    return attempt(() => this.#live.takeBack(), flash);
  }

  async #hint() {
    this.#live.pause();
    this.#dropHints();
    const { record, tick, side } = this.#live.seating;
    const thinking = html("p", { class: "quiet" }, "Thinking…");
    show(this.#hints, thinking);
    const onProgress = (/** @type {Progress} */ { done }) => show(thinking, `Thinking: ${figure(done)} tried…`);
    /** @type {Hint[]} */
    const hints = await this.#hinter
      .ask({ ask: "hint", record, tick, side }, onProgress)
      .finally(() => thinking.remove());
    const follow = (/** @type {Hint} */ { step: { action, card, x, y } }) => {
      this.#hold(action === "play" ? card : null);
      this.#stage.focus(action === "play" ? [x, y] : undefined);
    };
    const row = (/** @type {Hint} */ hint) =>
      html(
        "button",
        { onclick: () => follow(hint) },
        html("span", {}, capital(hint.text)),
        html("b", {}, `${Math.round(100 * hint.chance)}% to win`),
      );
    show(this.#hints, hints.map(row));
    follow(hints[0]);
  }

  #dropHints() {
    this.#hinter.close();
    show(this.#hints);
  }

  /** Draws it all, when the clock has started or stopped, or the match has changed meanwhile. */
  #settle() {
    const live = this.#live;
    const { record, tick, side, opponent } = live.seating;
    const sequels = {
      rematch: async () => {
        const again = await session.ask({ ask: "rematch", record, seed: this.#router.newSeed() });
        await this.#router.startMatch({ record: again, side, opponent });
      },
      review: () => this.#review.start({ ask: "review", record, side }),
      study: () => this.#router.go({ sandbox: record, tick }),
      leave: () => this.#router.go({}),
    };
    const isPaused = !live.isRunning && !live.isOver;
    /** @type {(panel: HTMLElement, content: unknown) => void} */
    const fill = (panel, content) =>
      keepingFocus(
        panel,
        () => show(panel, content),
        () => this.#stage.element,
      );
    fill(this.#pauseMenu, isPaused && pauseButtons(live, sequels));
    fill(this.#stage.curtain, live.isOver && endingOf(live, sequels));
    if (live.isRunning) this.#dropHints();
    this.#tools.p.ariaPressed = String(isPaused);
    this.#tools.p.disabled = this.#tools.h.disabled = live.isOver;
    this.#stage.arena.namesUnits = !live.isRunning;
    this.#draw();
    this.#router.publish(this);
  }

  #draw() {
    const { film, frame, share, scene, side, isOver } = this.#live;
    const { arena } = this.#stage;
    arena.film = film;
    arena.draw(frame, film.unitsAt(frame), null);
    arena.glide(share);
    this.#clock.draw(frame);
    this.#drawCrowns([side, enemyOf(side)].map((own) => film.player(own, frame).crowns));

    const waiting = this.#waiting();
    const name = isOver ? null : this.#chosen;
    const given = waiting.map(({ card }) => card);
    this.#hand.draw(film, side, frame, name, given);
    this.#stage.hold(name && name in scene.aims ? { name, side, aim: scene.aims[name] } : null);
    this.#drawPins(waiting);
    waiting.forEach(({ lands }, place) =>
      this.#stage.pins.children[place].style.setProperty("--left", (lands - frame) / Math.max(scene.delay, 1)),
    );
    this.#drawSeen(scene.enemy_cards);
    this.#tools.z.disabled = !scene.can_take_back;
  }

  #waiting() {
    return this.#live.scene.waiting.filter(({ at, lands }) => at && lands >= this.#live.frame);
  }

  #pinOf(/** @type {Waiting} */ { card, at }) {
    const countdown = svg("circle", { class: "countdown", r: 900, pathLength: 1 });
    return at && this.#stage.pin(card, at, { class: `pin waiting ${this.#live.side}` }, countdown);
  }
}
