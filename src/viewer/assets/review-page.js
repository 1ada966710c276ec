// @ts-check
// The page of `review`.
import { Address, page, unpack } from "./data.js";
import { capital, counted, figure, html, show } from "./dom.js";
import { delayOf, percent, sectionOf, showReport } from "./figures.js";
import { Film } from "./film.js";
import { sideIcon } from "./shapes.js";
import { Viewer } from "./viewer.js";

/**
 * @typedef {{ tick: number, side: string, cost: number, chance: number, better_chance: number }} Mistake
 * @typedef {{ played: string, better: string, film: string }} Ways
 * @typedef {{ tick?: string | number, unit?: string, better?: string }} View
 */
/** @type {{ mistakes: Mistake[], chances: object[], plays: number, game: string, mode: string, command_delay: number }} */
const review = page.review;
/** @type {Ways[]} */
const ways = page.ways;
const match = Object.assign(new Film(await unpack(page.film)), { review });
const address = new Address();
const stage = html("div", { class: "stage", tabindex: -1 });
/** @type {Viewer | undefined} */
let viewer;

/**
 * Shows the match or, if the view has the number of a mistake under `better`, how it goes with the better play.
 * @param {View} view
 */
async function open(view) {
  const other = ways[Number(view.better) - 1];
  const film = other ? new Film(await unpack(other.film)) : match;
  const title = other ? `With ${other.better}, and learned playing on` : "As it was played";
  viewer?.transport.pause();
  viewer = new Viewer(film, { title }, (/** @type {View} */ moment) =>
    address.write({ better: other ? view.better : null, ...moment }),
  );
  show(stage, viewer.element);
  viewer.open({ tick: view.tick, unit: view.unit });
}

/** @param {View} view */
async function watch(view) {
  await open(view);
  stage.focus({ preventScroll: true });
  stage.scrollIntoView({ behavior: "smooth" });
  viewer?.transport.toggle();
}

/** @type {(mistake: Mistake, place: number) => Element} */
function panelOf({ tick, side, cost, chance, better_chance: betterChance }, place) {
  const from = tick - page.run_up;
  /** @type {(label: string, play: string, wins: number, view: View) => Element} */
  const way = (label, play, wins, view) =>
    html(
      "button",
      { class: "panel", onclick: () => watch(view) },
      html("span", { class: "quiet" }, `${label}: ${percent(wins)} to win`),
      html("b", {}, capital(play)),
    );
  return html(
    "div",
    { class: `mistake ${side}` },
    html("h3", {}, sideIcon(side), `${capital(side)} at ${match.time(tick)}: ${figure(100 * cost, 1)} points`),
    way("Played", ways[place].played, chance, { tick: from }),
    way("Better", ways[place].better, betterChance, { tick: from, better: String(place + 1) }),
  );
}

showReport(
  {
    kind: "review",
    title: page.heading.title,
    facts: [`game ${review.game}`, `${review.mode} mode`, delayOf(review), `${counted(review.plays, "play")} judged`],
    notes: page.heading.notes,
  },
  sectionOf(
    "The plays that cost most",
    ways.length > 0
      ? "Each is judged by what its player had seen. Choose a play to watch it."
      : "No play is clearly worse than another that was found.",
    html("div", { class: "mistakes" }, review.mistakes.map(panelOf)),
  ),
  html("div", { class: "screen" }, stage),
);
stage.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => viewer?.onKey(event));
address.follow(open);
