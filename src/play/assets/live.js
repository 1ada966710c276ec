// @ts-check
// A match in real time. The page keeps the clock, and the session keeps about a second ahead of it.
import { clamp } from "../../viewer/assets/dom.js";
import { session } from "./channel.js";
import { choices } from "./choices.js";
import { reelOf } from "./protocol.js";

/** @import { Order, Reel, Scene, Side } from "./protocol.js" */
/** @typedef {{ record: string, tick?: number, side: Side, opponent: string }} Seating */

/** More frames are asked for once the clock is so far past the last request. */
const REFILL_TICKS = 4;
/** After a longer gap between animation frames, the clock takes up where it was. */
const LONGEST_GAP_MS = 250;

/** @type {(seating: Seating, tenant: object) => Promise<Scene>} */
async function takeSeat(seating, tenant) {
  session.tenant = tenant;
  try {
    return await session.ask({ ask: "sit", ...seating, opponent: choices.request(seating.opponent) });
  } catch (error) {
    if (session.tenant === tenant) session.tenant = null;
    throw error;
  }
}

/** It sends the events `scene`, `frame`, `glide` and `pace`, and an `ErrorEvent` if it has to stop. */
export class Live extends EventTarget {
  speed = 1;
  /** The clock, in ticks and a share of the next. */
  #time;
  /** @type {number | null} */
  #animation = null;
  #requests = Promise.resolve();
  #isRefilling = false;
  /** What the session knows this match by. */
  #ticket;

  /** @param {Seating} seating */
  static async sit(seating) {
    const scene = await takeSeat(seating, seating);
    return new Live(seating, scene, await reelOf(scene.film));
  }

  /**
   * @param {Seating} seating
   * @param {Scene} scene
   * @param {Reel} film
   */
  constructor(seating, scene, film) {
    super();
    this.#ticket = seating;
    this.side = seating.side;
    this.opponent = seating.opponent;
    this.scene = scene;
    this.film = film;
    this.#time = scene.tick;
  }

  get frame() {
    return Math.floor(this.#time);
  }

  get share() {
    return this.#time % 1;
  }

  get isRunning() {
    return this.#animation !== null;
  }

  get isOver() {
    return this.film.winner !== null && this.frame === this.film.last;
  }

  /** All that it takes to come back to this moment. */
  get seating() {
    return { record: this.scene.record, tick: this.frame, side: this.side, opponent: this.opponent };
  }

  run() {
    if (this.isRunning || this.isOver) return;
    let before = performance.now();
    const step = (/** @type {number} */ now) => {
      this.#animation = requestAnimationFrame(step);
      this.#pass((Math.min(Math.max(now - before, 0), LONGEST_GAP_MS) * this.speed) / this.film.tick_ms);
      before = now;
    };
    this.#animation = requestAnimationFrame(step);
    this.#send("pace");
  }

  pause() {
    if (this.#animation === null) return;
    cancelAnimationFrame(this.#animation);
    this.#animation = null;
    this.#send("pace");
  }

  command(/** @type {Order} */ order) {
    return this.#ask({ ask: "command", tick: this.frame, order });
  }

  takeBack() {
    this.pause();
    return this.#ask({ ask: "take_back", tick: this.frame }, true);
  }

  #pass(/** @type {number} */ ticks) {
    const { frame } = this;
    this.#time = Math.min(this.#time + ticks, this.film.last);
    if (this.frame !== frame) this.#send("frame");
    this.#send("glide");
    if (this.isOver) this.pause();
    else if (this.frame >= this.scene.tick + REFILL_TICKS && !this.#isRefilling) this.#refill();
  }

  async #refill() {
    this.#isRefilling = true;
    try {
      await this.#ask({ ask: "advance", tick: this.frame });
    } catch (error) {
      // The fault may have left the session's match halfway through a tick.
      session.tenant = null;
      this.pause();
      this.dispatchEvent(new ErrorEvent("error", { error }));
    }
    this.#isRefilling = false;
  }

  /** Takes in the scene that answers a request, once those of all earlier requests are in. */
  #ask(/** @type {{ ask: string, tick: number, order?: Order }} */ request, setsClock = false) {
    const done = this.#requests.then(async () => {
      if (session.tenant !== this.#ticket) await takeSeat({ ...this.seating, tick: request.tick }, this.#ticket);
      const scene = await session.ask(request);
      [this.scene, this.film] = [scene, await reelOf(scene.film)];
      this.#time = setsClock ? scene.tick : clamp(this.#time, scene.tick, this.film.last);
      this.#send("scene");
    });
    this.#requests = done.catch(() => {});
    return done;
  }

  #send(/** @type {string} */ type) {
    this.dispatchEvent(new Event(type));
  }
}
