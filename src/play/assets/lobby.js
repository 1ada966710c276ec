// @ts-check
// The screen before a match.
import { capital, html } from "../../viewer/assets/dom.js";
import { session } from "./channel.js";
import { choices, deckPanel, opponentField } from "./choices.js";
import { browserMemory } from "./memory.js";
import { offer } from "./protocol.js";
import { labelled, selectOf, textButton } from "./widgets.js";

/** @import { Router } from "./app.js" */

export class LobbyScreen {
  place = {};
  #back;
  #router;

  /** @param {Router} router */
  constructor(router) {
    /** @type {[string, string][]} */
    const modes = offer.modes.map((name) => [name, capital(name.replaceAll("-", " "))]);
    const mode = selectOf(modes, browserMemory.recall("mode", ""), (name) => browserMemory.keep("mode", name));
    const start = async () => {
      const [blue, red] = [choices.decks.blue.text, choices.decks.red.text];
      const record = await session.ask({ ask: "deal", blue, red, mode: mode.value, seed: router.newSeed() });
      await router.startMatch({ record, side: "blue", opponent: choices.opponent });
    };
    this.#router = router;
    this.#back = textButton("Back to the last match", () => router.returnTo("match"));
    this.element = html(
      "div",
      { class: "sheet" },
      html("div", { class: "deck-pair" }, deckPanel("blue"), deckPanel("red")),
      html("div", { class: "fields" }, opponentField(), labelled("Mode", mode)),
      html("div", { class: "launch" }, textButton("Battle", start, "main large"), this.#back),
      html(
        "footer",
        { class: "quiet" },
        `The rules and figures are those of game version ${offer.game}. As in the game, a card lands about a second `,
        "after you play it. threecrown is unofficial, and is not endorsed by Supercell.",
      ),
    );
  }

  enter() {
    this.#back.hidden = !this.#router.hasBeenTo("match");
  }
}
