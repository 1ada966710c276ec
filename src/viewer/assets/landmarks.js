// The best, median and worst match, and the viewer in which the chosen one plays.
import { page, unpack } from "./data.js";
import { capital, html, show, signed } from "./dom.js";
import { Film } from "./film.js";
import { Viewer } from "./viewer.js";

export const LANDMARKS = ["best", "median", "worst"];

export class Screen {
  element = html("div", { class: "screen" });

  constructor() {
    // Keys scroll the report as usual until the viewer is in sight.
    document.addEventListener("keydown", (event) => {
      const box = this.viewer?.element.getBoundingClientRect();
      if (box && box.top < innerHeight / 2 && box.bottom > innerHeight / 2) this.viewer.onKey(event);
    });
  }

  /** Each match has a `label`, a `film` of the page's, a `title`, its sides' `names` and its margin. */
  offer(matches) {
    const stage = html("div");
    const buttons = matches.map((match) => {
      const margin = `crowns ${signed(match.crown_lead)}, tower hp ${signed(match.tower_hp_lead)}`;
      const onclick = () => open(match).then(() => this.element.scrollIntoView({ behavior: "smooth" }));
      return html(
        "button",
        { class: "panel", onclick },
        html("b", {}, capital(match.label)),
        html("span", {}, margin),
        html("span", { class: "quiet" }, match.title),
      );
    });
    const open = async (match) => {
      this.viewer?.transport.pause();
      [this.viewer, this.wanted] = [null, match];
      buttons.forEach((button, index) => button.setAttribute("aria-pressed", matches[index] === match));
      if (!page.films[match.film]) return show(stage, html("p", { class: "quiet" }, match.absence));
      const film = new Film(await unpack(page.films[match.film]));
      if (this.wanted !== match) return;
      this.viewer = new Viewer(film, match.title, match.names);
      show(stage, this.viewer.element);
      this.viewer.transport.jump(film.first);
    };
    show(this.element, html("div", { class: "landmarks" }, buttons), stage);
    if (matches.length > 0) open(matches.find((match) => match.label === "median"));
  }
}
