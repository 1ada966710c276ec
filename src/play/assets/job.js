// @ts-check
// A long question, with its progress, a way to cancel it, and the page that answers it.
import { counted, figure, html, show } from "../../viewer/assets/dom.js";
import { Cancelled, Channel } from "./channel.js";
import { tabMemory } from "./memory.js";
import { causeOf, saveFile, textButton, warn } from "./widgets.js";

/** @import { Progress } from "./protocol.js" */
/** @typedef {{ ask: string } & Record<string, unknown>} Question */

export class Job {
  element = html("div", { class: "job" });
  #channel = new Channel();
  #key;

  /** It remembers its last question and answer under this key. */
  constructor(/** @type {string} */ key) {
    this.#key = key;
  }

  /** The question that it had last, even before a reload. */
  get question() {
    return tabMemory.recall(this.#key, /** @type {Question | null} */ (null));
  }

  /** Shows the answer to that, or asks it again. */
  resume() {
    const [{ question }, answer] = [this, tabMemory.recall(`${this.#key} answer`, "")];
    if (question && answer) this.#show(question, answer);
    else if (question) this.start(question);
  }

  async start(/** @type {Question} */ question) {
    this.cancel();
    tabMemory.keep(this.#key, question);
    const [bar, count] = [html("progress", { "aria-label": "Progress" }), html("output", {}, "Starting…")];
    const onProgress = (/** @type {Progress} */ { done, planned }) => {
      if (planned) bar.value = done / planned;
      show(count, planned ? `${figure(done)} of ${counted(planned, "match", "matches")}` : `${figure(done)} tried`);
    };
    const cancel = textButton("Cancel", () => this.cancel());
    show(this.element, html("div", { class: "working panel" }, bar, count, cancel));
    this.element.scrollIntoView({ block: "nearest" });
    try {
      const answer = await this.#channel.ask(question, onProgress);
      this.stop();
      tabMemory.keep(`${this.#key} answer`, answer);
      this.#show(question, answer);
      this.element.scrollIntoView({ behavior: "smooth" });
    } catch (error) {
      if (error instanceof Cancelled) return;
      this.cancel();
      warn([causeOf(error)]);
    }
  }

  /** Ends the work, but remembers the question and any answer. */
  stop() {
    this.#channel.close();
  }

  cancel() {
    this.stop();
    tabMemory.keep(this.#key, null);
    tabMemory.keep(`${this.#key} answer`, null);
    show(this.element);
  }

  /** @type {(question: Question, answer: string) => void} */
  #show({ ask }, answer) {
    const sandbox = "allow-scripts allow-popups allow-popups-to-escape-sandbox";
    const keep = textButton("Save this page", () => saveFile(`${ask}.html`, answer));
    show(this.element, html("iframe", { title: "The answer", sandbox, srcdoc: answer }), keep);
  }
}
