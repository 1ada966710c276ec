// @ts-check
// The dialog in which a deck is chosen, pasted or put together.
import { capital, html, show } from "../../viewer/assets/dom.js";
import { CardPicker, faceOf } from "./cards.js";
import { session } from "./channel.js";
import { itemOf, offer } from "./protocol.js";
import { attempt, labelled, openDialog, selectOf, textButton } from "./widgets.js";

/** @import { Card, Deck } from "./protocol.js" */

export class DeckEditor {
  #slots = html("div", { class: "slots" });
  #message = html("p", { class: "warning", role: "alert", hidden: "" });
  #picker = new CardPicker((card) => this.#toggle(card));
  #troop = selectOf(offer.tower_troops, "", () => (this.#isChanged = true));
  #paste = html("textarea", { rows: 1, placeholder: "Card names, a share link or the game's JSON" });
  /** The deck that it began as or was last given, and its cards since. */
  #deck;
  /** @type {Card[]} */
  #cards = [];
  #isChanged = false;

  /**
   * @param {string} title
   * @param {Deck} deck
   * @param {(deck: Deck) => void} onDone
   */
  constructor(title, deck, onDone) {
    /** @type {[number, string][]} */
    const names = offer.presets.map(({ name }, place) => [place, name ?? ""]);
    const presets = selectOf([["", "Choose…"], ...names], "", (place) => place && this.#load(offer.presets[+place]));
    const finish = async () => {
      await this.#readPasted();
      onDone(this.#isChanged ? await session.ask({ ask: "deck", text: this.#text() }) : this.#deck);
      dialog.close();
    };
    this.#paste.addEventListener("paste", () => setTimeout(() => this.#trying(() => this.#readPasted())));
    this.#paste.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      this.#trying(() => this.#readPasted());
    });
    const dialog = openDialog(
      title,
      html(
        "div",
        { class: "fields" },
        labelled("Preset", presets),
        labelled("Tower troop", this.#troop),
        labelled("Paste a deck", this.#paste),
      ),
      this.#slots,
      this.#message,
      this.#picker.element,
      textButton("Use this deck", () => this.#trying(finish), "main"),
    );
    this.#load((this.#deck = deck));
  }

  /** @param {() => Promise<void>} work */
  #trying(work) {
    return attempt(work, (cause) => this.#say([cause]));
  }

  /** @param {string[]} sentences */
  #say(sentences) {
    show(this.#message, sentences.map((sentence) => `${capital(sentence)}.`).join(" ")).hidden = sentences.length === 0;
  }

  async #readPasted() {
    if (this.#paste.value.trim() === "") return;
    this.#load(await session.ask({ ask: "deck", text: this.#paste.value }));
    this.#paste.value = "";
  }

  /** @param {Deck} deck */
  #load(deck) {
    [this.#deck, this.#troop.value] = [deck, deck.tower_troop];
    this.#hold(deck.cards);
    this.#isChanged = false;
    this.#say(deck.remarks);
  }

  /** Takes a card out, changes its form, or puts it in. */
  #toggle(/** @type {Card} */ { name, form }) {
    const held = this.#cards.find((card) => card.name === name);
    if (held && held.form === form) this.#hold(this.#cards.filter((card) => card !== held));
    else if (held) this.#hold(this.#cards.map((card) => (card === held ? { ...card, form } : card)));
    else if (this.#cards.length === this.#deck.cards.length) this.#say(["the deck is full; take a card out first"]);
    else {
      // It has the level of a card that it replaces.
      const gone = this.#deck.cards.find((old) => !this.#cards.some((card) => card.name === old.name));
      this.#hold([...this.#cards, { name, form, level: gone?.level }]);
    }
  }

  /** @param {Card[]} cards */
  #hold(cards) {
    const slot = (/** @type {Card | undefined} */ card) =>
      card ? faceOf(card, "button", { onclick: () => this.#toggle(card) }) : html("span", { class: "face empty" });
    [this.#cards, this.#isChanged] = [cards, true];
    show(
      this.#slots,
      this.#deck.cards.map((_, place) => slot(cards[place])),
    );
    this.#picker.mark(cards);
    this.#say([]);
  }

  #text() {
    const { tower_level: level, king_level: king } = this.#deck;
    const towers = [{ name: this.#troop.value, level }, ...(king ? [{ name: "King Tower", level: king }] : [])];
    return [...this.#cards, ...towers].map(itemOf).join(", ");
  }
}
