// @ts-check
// What a sandbox puts down: a side, a level, and one of the cards that were picked last.
import { capital, html, keepingFocus, show } from "../../viewer/assets/dom.js";
import { CardPicker, faceOf } from "./cards.js";
import { choices } from "./choices.js";
import { choosable } from "./hand.js";
import { browserMemory } from "./memory.js";
import { enemyOf, itemOf, offer } from "./protocol.js";
import { openDialog, selectOf, textButton } from "./widgets.js";

/** @import { Card, Side } from "./protocol.js" */

export class Tray {
  /** @type {Side} */
  side = "blue";
  /** @type {Card | null} */
  #chosen = null;
  /** @type {Card[]} */
  #cards = browserMemory.recall(
    "tray",
    choices.decks.blue.cards.map(({ name, form }) => ({ name, form })),
  );
  #slots = html("div", { class: "slots", role: "group", "aria-label": "Cards to put down" });
  #sides = html("div", { class: "sides", role: "group", "aria-label": "Side" });
  #level;
  #onChange;
  #drag;

  /**
   * @param {() => void} onChange
   * @param {(press: PointerEvent | null, onClick: () => void) => void} drag
   */
  constructor(onChange, drag) {
    this.#onChange = onChange;
    this.#drag = drag;
    /** @type {[number, string][]} */
    const levels = Array.from({ length: offer.levels.top }, (_, place) => [place + 1, `Level ${place + 1}`]);
    this.#level = selectOf(levels, offer.levels.usual, onChange);
    this.#level.ariaLabel = "Level";
    for (const side of /** @type {Side[]} */ (["blue", "red"])) {
      this.#sides.append(textButton(capital(side), () => this.#take(side), side));
    }
    const settings = [this.#sides, this.#level, textButton("All cards", () => this.#browse())];
    this.element = html("div", { class: "tray" }, this.#slots, html("div", { class: "row" }, settings));
    this.#lay();
  }

  /** The chosen card, at the chosen level. */
  get card() {
    return this.#chosen && { ...this.#chosen, level: Number(this.#level.value) };
  }

  /** @param {Card | null} card */
  choose(card) {
    this.#chosen = card;
    this.#mark();
    this.#onChange();
  }

  action(/** @type {KeyboardEvent} */ { key }) {
    const card = this.#cards[Number(key) - 1];
    return card
      ? () => this.#grab(card, null)
      : key.toLowerCase() === "x"
        ? () => this.#take(enemyOf(this.side))
        : undefined;
  }

  #take(/** @type {Side} */ side) {
    this.side = side;
    this.choose(this.#chosen);
  }

  /** @type {(card: Card, press: PointerEvent | null) => void} */
  #grab(card, press) {
    const wasChosen = card === this.#chosen;
    this.choose(card);
    this.#drag(press, () => wasChosen && this.choose(null));
  }

  #browse() {
    const picker = new CardPicker((card) => {
      const others = this.#cards.filter((other) => itemOf(other) !== itemOf(card));
      browserMemory.keep("tray", (this.#cards = [card, ...others].slice(0, this.#cards.length)));
      dialog.close();
      this.#lay();
      this.#grab(card, null);
    });
    const dialog = openDialog("All cards", picker.element);
    picker.search.focus();
  }

  #lay() {
    const faces = this.#cards.map((card, slot) =>
      faceOf(card, "button", { "data-key": slot + 1, ...choosable((press) => this.#grab(card, press)) }),
    );
    keepingFocus(
      this.#slots,
      () => show(this.#slots, faces),
      () => faces[0],
    );
    this.#mark();
  }

  #mark() {
    this.#cards.forEach((card, slot) => (this.#slots.children[slot].ariaPressed = String(card === this.#chosen)));
    for (const button of this.#sides.children) button.ariaPressed = String(button.classList.contains(this.side));
  }
}
