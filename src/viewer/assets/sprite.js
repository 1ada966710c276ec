// @ts-check
// One unit on the arena: its portrait on a token of its side's shape, with its statuses and its hit points.
import { spriteOf } from "./art.js";
import { outlines } from "./data.js";
import { onChange, show, svg } from "./dom.js";
import { bodyOf, outline } from "./shapes.js";

/**
 * @typedef {{ name: string, card: string, form: string | null, body: string, size: number, figures: { shield?: number } }} Look
 * @typedef {object} Shown
 * @property {number} id
 * @property {string} side
 * @property {Look} look
 * @property {number} hp
 * @property {number} maxHp
 * @property {number} shield
 * @property {boolean} isHurt
 * @property {string[]} states
 * @property {{ colour: string }[]} statuses
 */

const BAR_HEIGHT = 190;
const WINGS = "M0-3L-19-10Q-18 4 0 5Q18 4 19-10z";
const SPARK = "M0-10L2.4-3.6 9-5.5 4.4 0 9 6 2.2 3.8 0 10-2.4 3.6-9 5.5-4.4 0-9-6-2.2-3.8z";

/** A troop's token is wider than its body, so that its side shows round its portrait. */
const tokenSize = (/** @type {Look} */ { body, size }) => (body === "troop" ? size + 170 : size);

export class Sprite {
  #rings = svg("g");
  #token = svg("g", { class: "token" });
  #gauges = svg("g");
  // Each part is drawn only when it changes, since a new image takes a moment to show.
  #drawRings = onChange(() => show(this.#rings, statusRingsOf(this.unit)));
  #drawToken = onChange(() => show(this.#token, tokenOf(this.unit)));
  #drawGauges = onChange(() => show(this.#gauges, gaugesOf(this.unit)));

  /** @param {Shown} unit */
  constructor(unit) {
    this.unit = unit;
    this.element = svg("g", { "data-id": unit.id }, this.#rings, this.#token, this.#gauges);
  }

  /** @param {Shown} unit */
  draw(unit) {
    const { side, look, states, statuses, hp, maxHp, shield, isHurt } = (this.unit = unit);
    this.element.setAttribute("class", ["unit", side, look.body, ...states, ...(isHurt ? ["hurt"] : [])].join(" "));
    this.#drawRings([side, look.name, statuses]);
    this.#drawToken([side, look.name, look.form]);
    this.#drawGauges([side, look.name, hp, maxHp, shield]);
  }
}

/** @param {Shown} unit */
function statusRingsOf({ side, look, statuses }) {
  return statuses.map(({ colour }, index) =>
    outline(bodyOf(side, look), tokenSize(look) + 130 * (index + 1), { class: "status", stroke: colour }),
  );
}

/** @param {Shown} unit */
function tokenOf({ side, look }) {
  const [corners, size, isTower] = [bodyOf(side, look), tokenSize(look), look.body === "tower"];
  const width = isTower ? 1.55 * size : 1.6 * size + 200;
  const [x, y] = [-width / 2, isTower ? -1.12 * size : -0.62 * width];
  return [
    outline(corners, size, { class: "shadow" }),
    svg("path", { class: "wings", d: WINGS, transform: `scale(${size / 10})` }),
    outline(corners, size, { class: "body" }),
    svg("image", { href: spriteOf(look.name, look.card), x, y, width, height: width }),
    svg("path", { class: "spark", d: SPARK, transform: `translate(${-0.6 * size} ${0.1 * size}) scale(42)` }),
    look.form &&
      outline(outlines[look.form], 220, {
        class: `badge ${look.form}`,
        transform: `translate(${0.6 * size + 190} ${-0.6 * size - 140})`,
      }),
  ];
}

/** @param {Shown} unit */
function gaugesOf({ look, hp, maxHp, shield }) {
  const [size, isTower] = [tokenSize(look), look.body === "tower"];
  const [width, top] = [Math.max(1.8 * size, 900), -1.15 * size - BAR_HEIGHT - (isTower ? 40 : 170)];
  /** @type {(name: string, share: number, y: number) => Element} */
  const bar = (name, share, y) =>
    svg("rect", { class: name, x: -width / 2, y, width: width * share, height: BAR_HEIGHT, rx: 70 });
  const shieldTop = top - (hp < maxHp ? BAR_HEIGHT + 30 : 0);
  return [
    isTower && svg("text", { y: 0.68 * size, "font-size": 440 + size / 7 }, hp),
    (isTower || hp < maxHp) && [bar("well", 1, top), bar("hp", hp / maxHp, top)],
    shield > 0 && bar("shield", Math.min(shield / (look.figures.shield ?? shield), 1), shieldTop),
  ];
}
