// @ts-check
// The screen of questions about decks.
import { figure, html } from "../../viewer/assets/dom.js";
import { choices, deckPanel } from "./choices.js";
import { Job } from "./job.js";
import { offer } from "./protocol.js";
import { labelled, selectOf, warn } from "./widgets.js";

/** @import { Question } from "./job.js" */

/** @type {(counts: number[], chosen: number) => HTMLSelectElement} */
const matchesField = (counts, chosen) =>
  selectOf(
    counts.map((count) => [count, figure(count)]),
    chosen,
  );

export class AskScreen {
  place = { ask: "" };
  #job = new Job("question");

  constructor() {
    const last = this.#job.question;
    /** @type {(ask: string, key: string, usual: any) => any} */
    const recalled = (ask, key, usual) => (last?.ask === ask ? last[key] : usual);
    /** @type {(ask: string, key: string, placeholder: string, more?: object) => HTMLInputElement} */
    const cardsField = (ask, key, placeholder, more) =>
      html("input", { placeholder, value: recalled(ask, key, ""), list: "card-names", ...more });
    const deck = (/** @type {"blue" | "red"} */ side) => {
      const { name, text } = choices.decks[side];
      // A preset goes by its name in the answer.
      return offer.presets.some((preset) => preset.name === name && preset.text === text) ? name : text;
    };

    const matches = matchesField([200, 1000, 10_000], recalled("matchup", "matches", 1000));
    const matchup = this.#form(
      ["Matchup", "Which of the two decks wins, and how often?", "Play them"],
      [labelled("Matches", matches)],
      () => ({ ask: "matchup", blue: deck("blue"), red: deck("red"), matches: Number(matches.value) }),
    );

    const effort = matchesField([1000, 8000, 44_000], recalled("improve", "matches", 8000));
    const field = selectOf(["The ladder", "The other deck"], recalled("improve", "against", null) && "The other deck");
    const keep = cardsField("improve", "keep", "Any may go");
    const improve = this.#form(
      ["Improve", "Which swap of one card helps your deck most?", "Find swaps"],
      [labelled("Against", field), labelled("Matches", effort), labelled("Cards to keep", keep)],
      () => {
        const against = field.selectedIndex > 0 ? deck("red") : null;
        return { ask: "improve", deck: deck("blue"), against, keep: keep.value, matches: Number(effort.value) };
      },
    );

    const push = cardsField("counters", "push", "Giant, Witch", { required: "" });
    const answers = selectOf(["Your deck", "Any card"], recalled("counters", "deck", true) ? "Your deck" : "Any card");
    const counters = this.#form(
      ["Counters", "What stops this card or push?", "Find answers"],
      [labelled("The push", push), labelled("Answer with", answers)],
      () => ({ ask: "counters", push: push.value, deck: answers.selectedIndex === 0 ? deck("blue") : null }),
    );

    const names = offer.cards.map(({ name }) => html("option", { value: name }));
    this.element = html(
      "div",
      { class: "sheet" },
      html("div", { class: "deck-pair" }, deckPanel("blue"), deckPanel("red")),
      html("div", { class: "questions" }, matchup, improve, counters),
      html("datalist", { id: "card-names" }, names),
      this.#job.element,
    );
    this.#job.resume();
  }

  /** @type {(words: string[], fields: HTMLElement[], question: () => Question) => HTMLElement} */
  #form([title, about, verb], fields, question) {
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      warn();
      this.#job.start(question());
    };
    return html(
      "form",
      { class: "panel", "aria-label": title, onsubmit },
      html("h2", {}, title),
      html("p", { class: "quiet" }, about),
      html("div", { class: "fields" }, fields),
      html("button", { class: "button main" }, verb),
    );
  }
}
