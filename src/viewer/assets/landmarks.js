// The best, median and worst match, and the viewer in which the chosen one plays.
import { page, unpack } from "./data.js";
import { capital, html, show, signed } from "./dom.js";
import { Film } from "./film.js";
import { Viewer } from "./viewer.js";

export const LANDMARKS = ["best", "median", "worst"];

export class Screen {
  #choices = html("div", { class: "landmarks" });
  #stage = html("div", { class: "stage", tabindex: -1 });
  element = html("div", { class: "screen" }, this.#choices, this.#stage);
  #matches = [];
  #chosen = null;
  #viewer = null;
  #onView;

  /** `onView` hears of each match, moment and selection that the reader moves to. */
  constructor(onView) {
    this.#onView = onView;
    // Keys scroll the report as usual until the viewer has the focus or fills the middle of the window.
    document.addEventListener("keydown", (event) => {
      const { top, bottom } = this.#stage.getBoundingClientRect();
      const isCentral = top < innerHeight / 2 && bottom > innerHeight / 2;
      if (isCentral || this.#stage.contains(event.target)) this.#viewer?.onKey(event);
    });
  }

  /** Each match has a `label`, a `film` of the page's, a `title`, its `players` by seat and its margin. */
  offer(matches) {
    const button = (match) => {
      const margin = `crowns ${signed(match.crown_lead)}, tower hp ${signed(match.tower_hp_lead)}`;
      return html(
        "button",
        { class: "panel", onclick: () => this.#choose(match) },
        html("b", {}, capital(match.label)),
        html("span", {}, margin),
        html("span", { class: "quiet" }, match.title),
      );
    };
    this.#matches = matches;
    show(this.#choices, matches.map(button));
  }

  /** Shows a view from an address. Without a match that is on offer, it is the median one, out of sight. */
  async open(view) {
    const find = (label) => this.#matches.find((match) => match.label === label);
    const asked = find(view.match);
    await this.#play(asked ?? find("median"), view);
    if (asked) this.element.scrollIntoView();
  }

  async #choose(match) {
    // The next key is meant for the match, not for this button.
    this.#stage.focus({ preventScroll: true });
    if (match !== this.#chosen) {
      this.#onView({ match: match.label });
      await this.#play(match, {});
    }
    this.element.scrollIntoView({ behavior: "smooth" });
  }

  async #play(match, view) {
    this.#viewer?.transport.pause();
    [this.#viewer, this.#chosen] = [null, match];
    [...this.#choices.children].forEach((button, index) =>
      button.setAttribute("aria-pressed", this.#matches[index] === match),
    );
    if (!page.films[match?.film]) return show(this.#stage, html("p", { class: "quiet" }, match?.absence));
    const film = new Film(await unpack(page.films[match.film]));
    if (this.#chosen !== match) return;
    this.#viewer = new Viewer(film, match, (moment) => this.#onView({ match: match.label, ...moment }));
    show(this.#stage, this.#viewer.element);
    this.#viewer.open(view);
  }
}
