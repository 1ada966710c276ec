// @ts-check
// A sandbox's plays, and what its towers take.
import { portraitOf, tintOf } from "../../viewer/assets/art.js";
import { capital, figure, html, signed } from "../../viewer/assets/dom.js";
import { sideIcon } from "../../viewer/assets/shapes.js";
import { itemOf } from "./protocol.js";
import { toolButton } from "./widgets.js";

/** @import { Play, Toll } from "./protocol.js" */
/**
 * @typedef {object} PlayActions Each takes a play's place in the list.
 * @property {(play: number) => unknown} visit
 * @property {(play: number, tick: number) => unknown} retime
 * @property {(play: number) => unknown} lift
 * @property {(play: number) => unknown} remove
 */

/** A longer list would take long to draw, and nobody edits one by hand. */
const MOST_ROWS = 500;

/** @type {(plays: Play[], tickMs: number, actions: PlayActions) => HTMLElement} */
export function playList(plays, tickMs, { visit, retime, lift, remove }) {
  /** @type {(play: Play, place: number) => HTMLElement} */
  const row = (play, place) => {
    const label = play.at ? itemOf(play) : `The button of ${play.name}`;
    const onchange = () => time.reportValidity() && retime(place, Math.round((time.valueAsNumber * 1000) / tickMs));
    const limits = { type: "number", min: 0, max: 999, step: tickMs / 1000, required: "" };
    const value = (play.tick * tickMs) / 1000;
    const time = html("input", { ...limits, value, "aria-label": `When ${label} is played, in seconds`, onchange });
    const picture = html("span", { class: "thumb", style: `--tint: ${tintOf(play.name)}` }, portraitOf(play.name));
    const title = html("button", { class: "title", onclick: () => visit(place) }, picture, sideIcon(play.side), label);
    return html(
      "li",
      { class: play.side },
      title,
      html("label", {}, time, " s"),
      play.at && toolButton("move", `Move ${label}`, () => lift(place)),
      toolButton("close", `Remove ${label}`, () => remove(place)),
    );
  };
  if (plays.length === 0) return html("p", { class: "quiet" }, "Choose a card, and then a tile. Either side may play.");
  const rest =
    plays.length > MOST_ROWS && html("li", { class: "quiet" }, `and ${figure(plays.length - MOST_ROWS)} more`);
  return html("ol", { class: "plays", "aria-label": "Plays" }, plays.slice(0, MOST_ROWS).map(row), rest);
}

/**
 * With each change since an earlier outcome.
 * @type {(tolls: Toll[], earlier: Toll[]) => HTMLElement}
 */
export function tollTable(tolls, earlier) {
  /** @type {(toll: Toll, key: "damage" | "hits") => HTMLElement} */
  const cell = (toll, key) => {
    const before = earlier.find(({ side, tower }) => side === toll.side && tower === toll.tower) ?? toll;
    const change = toll[key] !== before[key] && html("small", {}, signed(toll[key] - before[key]));
    return html("td", { class: toll[key] ? "number" : "number quiet" }, figure(toll[key]), " ", change);
  };
  const row = (/** @type {Toll} */ toll) => {
    const name = html("th", { scope: "row" }, sideIcon(toll.side), ` ${capital(toll.side)} ${toll.tower}`);
    return html("tr", { class: toll.side }, name, cell(toll, "damage"), cell(toll, "hits"));
  };
  const headings = ["Tower", "Damage", "Hits taken"].map((heading) => html("th", { scope: "col" }, heading));
  return html("table", { class: "tolls" }, html("tr", {}, headings), tolls.map(row));
}
