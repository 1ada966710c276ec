// @ts-check
// The decks and the opponent that the user has chosen, which every screen shares.
import { html, show } from "../../viewer/assets/dom.js";
import { faceOf } from "./cards.js";
import { session } from "./channel.js";
import { DeckEditor } from "./deck-editor.js";
import { browserMemory, tabMemory } from "./memory.js";
import { offer } from "./protocol.js";
import { chooseFile, labelled, selectOf, textButton, warn } from "./widgets.js";

/** @import { Deck, Side } from "./protocol.js" */

const DECK_TITLES = { blue: "Your deck", red: "The other deck" };
const OWN_FILE = "";

class Choices extends EventTarget {
  /** @type {Record<Side, Deck>} */
  decks = {
    blue: browserMemory.recall("blue", offer.presets[1]),
    red: browserMemory.recall("red", offer.presets[0]),
  };
  opponent = browserMemory.recall("opponent", offer.opponents[0]);
  /** The last script or weights that the user gave. */
  #own = browserMemory.recall("file", /** @type {{ name: string, file: string } | null} */ (null));

  /** Takes what the server was started with, but not again after a reload. */
  async takeGiven() {
    const { opponent, blue, red } = offer.given;
    if (JSON.stringify(tabMemory.recall("given", null)) === JSON.stringify(offer.given)) return;
    tabMemory.keep("given", offer.given);
    if (blue) this.setDeck("blue", blue);
    if (opponent) await this.setOpponent(opponent);
    if (red) this.setDeck("red", red);
  }

  get opponents() {
    const names = [offer.given.opponent, ...offer.opponents, this.#own?.name];
    return [...new Set(names.filter((name) => typeof name === "string"))];
  }

  /** An opponent as a request names it. The server's own comes before a file of the same name. */
  request(/** @type {string} */ name) {
    return name === this.#own?.name && name !== offer.given.opponent ? this.#own : { name };
  }

  /** @type {(side: Side, deck: Deck) => void} */
  setDeck(side, deck) {
    browserMemory.keep(side, (this.decks[side] = deck));
    this.dispatchEvent(new Event("change"));
  }

  /** A script brings its deck. */
  async setOpponent(/** @type {string} */ name) {
    const deck = await session.ask({ ask: "opponent", opponent: this.request(name) });
    browserMemory.keep("opponent", (this.opponent = name));
    this.setDeck("red", deck ?? this.decks.red);
  }

  /** @type {(name: string, file: string) => Promise<void>} */
  async setFile(name, file) {
    await session.ask({ ask: "opponent", opponent: { name, file } });
    const isKept = browserMemory.keep("file", (this.#own = { name, file }));
    if (!isKept) warn([`the browser will not store ${name}, so give it again after a reload`]);
    await this.setOpponent(name);
  }

  /** Calls `draw` now, and after each change. */
  follow(/** @type {() => void} */ draw) {
    this.addEventListener("change", draw);
    draw();
  }
}

export const choices = new Choices();
if (!choices.opponents.includes(choices.opponent)) choices.opponent = offer.opponents[0];

/** A chosen deck, with a button to change it. */
export function deckPanel(/** @type {Side} */ side) {
  const [name, cards, title] = [html("p"), html("div", { class: "slots" }), DECK_TITLES[side]];
  const edit = () => new DeckEditor(title, choices.decks[side], (deck) => choices.setDeck(side, deck));
  choices.follow(() => {
    const deck = choices.decks[side];
    show(
      name,
      deck.name && html("b", {}, deck.name, " "),
      html("span", { class: "quiet" }, `with ${deck.tower_troop}`),
    );
    show(
      cards,
      deck.cards.map((card) => faceOf(card)),
    );
  });
  const header = html("header", {}, html("div", {}, html("h2", {}, title), name), textButton("Change", edit));
  cards.addEventListener("click", edit);
  return html("section", { class: `deck-panel panel ${side}`, "aria-label": title }, header, cards);
}

export function opponentField() {
  const select = selectOf([], "", (name) => {
    select.value = choices.opponent;
    if (name !== OWN_FILE) return choices.setOpponent(name);
    chooseFile(".crown,.weights", (...file) => choices.setFile(...file));
  });
  choices.follow(() => {
    const options = choices.opponents.map((name) => html("option", { value: name }, name));
    show(select, options, html("option", { value: OWN_FILE }, "A script or weights of yours…")).value =
      choices.opponent;
  });
  return labelled("Opponent", select);
}
