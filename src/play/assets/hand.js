// @ts-check
// The player's cards, buttons and elixir.
import { html, keepingFocus, onChange, show } from "../../viewer/assets/dom.js";
import { faceOf } from "./cards.js";

/** @import { Ability, HeldCard, Reel, Side } from "./protocol.js" */

export const ABILITY_KEYS = ["q", "w"];

/** @type {(ability: Ability, press: (card: string) => void, key?: string) => HTMLElement} */
export function abilityButton({ card, elixir, is_ready: isReady }, press, key) {
  const attributes = { "aria-label": `The button of ${card}`, "aria-disabled": String(!isReady), "data-key": key };
  return faceOf({ name: card, elixir }, "button", { ...attributes, onclick: () => press(card) });
}

/**
 * A card that can be chosen, by a press that may go on to a drag, or by the keyboard.
 * @type {(choose: (press: PointerEvent | null) => void) => object}
 */
export const choosable = (choose) => ({
  onpointerdown: (/** @type {PointerEvent} */ press) => press.button === 0 && choose(press),
  onclick: (/** @type {MouseEvent} */ click) => click.detail === 0 && choose(null),
});

export class Hand {
  /** @type {(HeldCard | null)[]} */
  cards = [];
  /** @type {Ability[]} */
  abilities = [];
  #slots = html("div", { class: "slots", role: "group", "aria-label": "Your hand" });
  #next = html("div", { class: "next" });
  #abilities = html("div", { class: "ability-row" });
  #level = html("i");
  #amount = html("output", { class: "drop", "aria-label": "Elixir", "aria-live": "off" });
  #tank = html("span", { class: "tank" }, this.#level);
  element = html(
    "div",
    { class: "dock" },
    this.#abilities,
    this.#next,
    this.#slots,
    html("div", { class: "elixir" }, this.#amount, this.#tank),
  );
  #drawCards;
  #drawNext = onChange((/** @type {HeldCard | null} */ next) => show(this.#next, "Next", next && faceOf(next)));
  #drawAbilities;

  /**
   * @param {(name: string, press: PointerEvent | null) => void} choose
   * @param {(card: string) => void} press
   */
  constructor(choose, press) {
    /** @type {(card: HeldCard | null, slot: number) => HTMLElement} */
    const slotOf = (card, slot) => {
      if (!card) return html("span", { class: "face empty" });
      const face = faceOf(card, "button", { "data-key": slot + 1, ...choosable((event) => choose(card.name, event)) });
      if (card.cycles_left) face.append(html("span", { class: "cycles" }, `Evo in ${card.cycles_left}`));
      return face;
    };
    this.#drawCards = onChange(() =>
      keepingFocus(
        this.#slots,
        () => show(this.#slots, this.cards.map(slotOf)),
        () => this.#slots.querySelector("button"),
      ),
    );
    this.#drawAbilities = onChange(() =>
      show(
        this.#abilities,
        this.abilities.map((ability, place) => abilityButton(ability, press, ABILITY_KEYS[place])),
      ),
    );
  }

  /** @type {(film: Reel, side: Side, frame: number, chosen: string | null, waiting: string[]) => void} */
  draw(film, side, frame, chosen, waiting) {
    const { elixir, hand, next, buttons } = film.player(side, frame);
    [this.cards, this.abilities] = [hand, buttons];
    // A card that only becomes affordable keeps its element, which a finger may be on.
    this.#drawCards(this.cards.map((card) => card && { ...card, is_playable: null }));
    this.#drawNext(next);
    this.#drawAbilities(buttons);
    this.cards.forEach((card, slot) => {
      if (!card) return;
      const face = this.#slots.children[slot];
      face.ariaPressed = String(card.name === chosen);
      face.classList.toggle("playable", card.is_playable);
      face.classList.toggle("waiting", waiting.includes(card.name));
      face.style.setProperty("--saved", Math.min(elixir / card.elixir, 1).toFixed(2));
    });
    this.#tank.style.setProperty("--cap", film.elixir_cap);
    this.#level.style.scale = `${elixir / film.elixir_cap} 1`;
    if (this.#amount.value !== String(Math.floor(elixir))) this.#amount.value = Math.floor(elixir);
  }
}
