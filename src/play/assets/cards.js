// @ts-check
// Cards' faces, and a list of them all to search and pick from.
import { portraitOf, tintOf } from "../../viewer/assets/art.js";
import { html, show } from "../../viewer/assets/dom.js";
import { formTag } from "../../viewer/assets/shapes.js";
import { itemOf, offer } from "./protocol.js";

/** @import { Card } from "./protocol.js" */

const COSTS = new Map(offer.cards.map(({ name, elixir }) => [name, elixir]));

/** @type {(text: string) => string} */
const lettersOf = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** @type {(card: Card, tag?: string, attributes?: object) => HTMLElement} */
export function faceOf(card, tag = "span", attributes = {}) {
  const { name, form, level, elixir = COSTS.get(name) } = card;
  const own = { class: `face ${form ?? ""}`, style: `--tint: ${tintOf(name)}`, title: itemOf(card) };
  return html(
    tag,
    { ...own, ...(tag === "button" && { type: "button", "aria-label": itemOf(card) }), ...attributes },
    portraitOf(name),
    elixir !== undefined && html("b", { class: "drop" }, elixir),
    formTag(form),
    level && html("span", { class: "level" }, level),
    html("span", { class: "name" }, name),
  );
}

export class CardPicker {
  /** Each card in each of its forms, the cheapest first. */
  #entries;
  #nothing = html("p", { class: "quiet", hidden: "" }, "No card has that name.");

  /** @param {(card: Card) => void} pick */
  constructor(pick) {
    const cards = offer.cards.toSorted((a, b) => a.elixir - b.elixir || a.name.localeCompare(b.name));
    this.#entries = cards
      .flatMap(({ name, forms }) => [null, ...forms].map((form) => ({ name, form })))
      .map((card) => ({ card, face: faceOf(card, "button", { onclick: () => pick(card) }) }));
    /** @param {KeyboardEvent} event */
    const onkeydown = (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      if (this.search.value.trim() === "") return;
      const found = this.#entries.filter(({ face }) => !face.hidden);
      const best = found.find(({ card }) => lettersOf(itemOf(card)) === lettersOf(this.search.value)) ?? found[0];
      best?.face.click();
      this.search.select();
    };
    const attributes = { type: "search", placeholder: "Search the cards", "aria-label": "Search the cards" };
    /** @type {HTMLInputElement} */
    this.search = html("input", { ...attributes, oninput: () => this.#filter(), onkeydown });
    const faces = show(
      html("div", { class: "faces" }),
      this.#entries.map(({ face }) => face),
    );
    this.element = html("div", { class: "picker" }, this.search, faces, this.#nothing);
  }

  /** @param {Card[]} chosen */
  mark(chosen) {
    for (const { card, face } of this.#entries) {
      face.ariaPressed = String(chosen.some(({ name, form = null }) => name === card.name && form === card.form));
    }
  }

  #filter() {
    const words = this.search.value.split(" ").map(lettersOf);
    for (const { card, face } of this.#entries) {
      face.hidden = !words.every((word) => lettersOf(`${card.form ?? ""}${card.name}`).includes(word));
    }
    this.#nothing.hidden = this.#entries.some(({ face }) => !face.hidden);
  }
}
