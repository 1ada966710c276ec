// @ts-check
// The viewer's arena, with what it takes to put a card on it: by pointer, by dragging, or by the arrow keys.
import { Arena } from "../../viewer/assets/arena.js";
import { spriteOf } from "../../viewer/assets/art.js";
import { clamp, html, show, svg } from "../../viewer/assets/dom.js";

/** @import { Aim, Point, Reel, Side, Tap } from "./protocol.js" */
/** @typedef {{ name: string, side: Side, aim: Aim | null }} InHand A card that is about to be put down. */

const A_TILE = 1000;
const PIN_RADIUS = 720;
/** How many pixels a pointer must move before a press on a card is a drag. */
const DRAG_SLACK = 8;
/** @type {Record<string, Tap>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** @type {(point: Point) => Tap} */
const tapOf = ({ x, y }) => [x / A_TILE, y / A_TILE];
/** @type {(at: Tap) => Point} */
const pointOf = ([x, y]) => ({ x: x * A_TILE, y: y * A_TILE });
/** @type {(at: Tap) => Tap} */
const centreOf = ([x, y]) => [Math.floor(x) + 0.5, Math.floor(y) + 0.5];

export class Stage {
  /** Over the arena, for a message. */
  curtain = html("div", { class: "curtain" });
  /** For the marks of plays. */
  pins = svg("g");
  #closed = svg("path", { class: "closed-tiles" });
  #ghost = svg("g", { class: "ghost" });
  /** @type {InHand | null} */
  #inHand = null;
  /** Where the pointer or the keys last pointed, in tiles. */
  #pointed;
  #isPointing = false;
  #onTap;

  /**
   * @param {Reel} film
   * @param {Side} nearSide The one at the bottom.
   * @param {(at: Tap) => void} onTap
   */
  constructor(film, nearSide, onTap) {
    this.arena = new Arena(film, nearSide === "red");
    this.#onTap = onTap;
    this.#pointed = tapOf(this.arena.turn({ x: this.arena.width / 2 - 1, y: 0.7 * this.arena.height }));
    this.arena.overlay.append(this.#closed);
    this.arena.markers.append(this.pins, this.#ghost);
    const label = "The arena. With a card chosen, the arrow keys aim and Enter plays it.";
    const attributes = { class: "stage", tabindex: 0, role: "application", "aria-label": label };
    /** @type {HTMLElement} */
    this.element = html("div", attributes, this.arena.element, this.curtain);
    for (const type of ["pointerdown", "pointermove"]) {
      this.arena.element.addEventListener(type, (/** @type {PointerEvent} */ event) => this.#point(event));
    }
    this.arena.element.addEventListener("pointerup", (/** @type {PointerEvent} */ event) => this.#drop(event));
  }

  /** Shows where a card may go, or with null nothing. */
  hold(/** @type {InHand | null} */ inHand) {
    if (JSON.stringify(inHand) === JSON.stringify(this.#inHand)) return;
    this.#inHand = inHand;
    this.element.classList.toggle("aiming", inHand !== null);
    const square = (/** @type {Tap} */ at) => {
      const { x, y } = this.arena.turn(pointOf(at));
      return `M${x - A_TILE / 2} ${y - A_TILE / 2}h${A_TILE}v${A_TILE}h${-A_TILE}z`;
    };
    this.#closed.setAttribute("d", this.#tiles(false).map(square).join(""));
    this.#drawGhost();
  }

  /**
   * Adds an aim that has come late, if its card is still in hand.
   * @type {(name: string, side: Side, aim: Aim | null) => void}
   */
  showAim(name, side, aim) {
    if (this.#inHand?.name === name && this.#inHand.side === side) this.hold({ name, side, aim });
  }

  /** Shows the card in hand at a point. */
  aimAt(/** @type {Tap} */ at) {
    [this.#pointed, this.#isPointing] = [at, true];
    this.#drawGhost();
  }

  /**
   * Follows a press on a card or a pin. A drag that ends on the arena puts it down, and anything else is `onClick`'s.
   * @type {(press: PointerEvent, onClick?: () => void) => void}
   */
  drag(press, onClick) {
    const ended = new AbortController();
    const options = { capture: true, signal: ended.signal };
    let hasMoved = false;
    /** @type {(type: "pointermove" | "pointerup" | "pointercancel", listener: (event: PointerEvent) => void) => void} */
    const on = (type, listener) =>
      // Another finger may tap a tile meanwhile.
      addEventListener(type, (event) => event.pointerId === press.pointerId && listener(event), options);
    on("pointermove", (event) => {
      hasMoved ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > DRAG_SLACK;
      if (hasMoved) this.#point(event);
    });
    on("pointerup", (event) => {
      ended.abort();
      event.stopPropagation();
      if (hasMoved) this.#drop(event);
      else onClick?.();
    });
    on("pointercancel", () => ended.abort());
  }

  /** What a key does, if a card is in hand. */
  action(/** @type {KeyboardEvent} */ { key, shiftKey, target }) {
    if (!this.#inHand) return undefined;
    if (key === "Enter" && target === this.element) return () => this.#onTap(this.#target());
    const stride = (shiftKey ? 4 : 1) * (this.arena.isTurned ? -1 : 1);
    const size = tapOf({ x: this.arena.width, y: this.arena.height });
    /** @type {(axis: number) => number} */
    const moved = (axis) => clamp(this.#pointed[axis] + stride * STEPS[key][axis], 0.5, size[axis] - 0.5);
    return key in STEPS ? () => this.focus([moved(0), moved(1)]) : undefined;
  }

  /** Takes the keys, and shows where they aim. */
  focus(at = this.#pointed) {
    this.element.focus({ preventScroll: true });
    this.aimAt(at);
  }

  /**
   * A card's portrait in a ring, at a point.
   * @type {(name: string, at: Tap, attributes: object, ...more: Element[]) => SVGElement}
   */
  pin(name, at, attributes, ...more) {
    const [corner, side] = [-PIN_RADIUS, 2 * PIN_RADIUS];
    const image = svg("image", { href: spriteOf(name, name), x: corner, y: corner, width: side, height: side });
    const ring = svg("circle", { class: "ring", r: PIN_RADIUS });
    return svg("g", { ...attributes, transform: this.arena.at(pointOf(at)) }, ring, more, image);
  }

  /** The centres of the tiles that are open to the card in hand, or of those that are not. */
  #tiles(/** @type {boolean} */ areOpen) {
    const columns = [...Array(this.arena.width / A_TILE).keys()];
    return (this.#inHand?.aim?.tiles ?? []).flatMap((bits, row) =>
      columns
        .filter((column) => Boolean((bits >> column) & 1) === areOpen)
        .map((column) => /** @type {Tap} */ ([column + 0.5, row + 0.5])),
    );
  }

  /** The open tile nearest to where it points. */
  #target() {
    const gap = (/** @type {Tap} */ [x, y]) => Math.hypot(x - this.#pointed[0], y - this.#pointed[1]);
    return this.#tiles(true).toSorted((a, b) => gap(a) - gap(b))[0] ?? centreOf(this.#pointed);
  }

  #point(/** @type {PointerEvent} */ event) {
    const point = this.arena.pointAt(event);
    this.#isPointing = point.x >= 0 && point.x < this.arena.width && point.y >= 0 && point.y < this.arena.height;
    if (this.#isPointing) this.#pointed = tapOf(point);
    this.#drawGhost();
  }

  #drop(/** @type {PointerEvent} */ event) {
    this.#point(event);
    if (this.#inHand && this.#isPointing && event.button === 0) this.#onTap(this.#target());
    // A finger that has lifted points nowhere.
    this.#isPointing &&= event.pointerType === "mouse";
    this.#drawGhost();
  }

  #drawGhost() {
    if (!this.#inHand || !this.#isPointing) return void show(this.#ghost);
    const { name, side, aim } = this.#inHand;
    const [radius, roll, reach] = [aim?.radius, aim?.roll, aim?.reach].map((tiles) => (tiles ?? 0) * A_TILE);
    const top = (side === "red") === this.arena.isTurned ? -roll : 0;
    const blast = roll
      ? svg("rect", { class: "blast", x: -radius, y: top, width: 2 * radius, height: roll, rx: 300 })
      : svg("circle", { class: "blast", r: radius });
    const range = svg("circle", { class: "range", r: reach });
    show(this.#ghost, this.pin(name, this.#target(), { class: `pin ${side}` }, blast, range));
  }
}
