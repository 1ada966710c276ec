// The page of `simulate`.
import { page } from "./data.js";
import { capital, figure, html, minutes } from "./dom.js";
import { cardTable, intervalBar, intervalOf, percent, sectionOf, showReport, tableOf } from "./figures.js";
import { LANDMARKS, Screen } from "./landmarks.js";
import { sideIcon } from "./shapes.js";

const { report } = page;
const [first, second] = page.names;
const names = first === second ? { blue: `${first} (1)`, red: `${second} (2)` } : { blue: first, red: second };
const DECKS = ["blue", "red"];
const mean = (total) => total / Math.max(report.matches, 1);
const deckTitle = (deck) => html("h3", {}, sideIcon(deck), names[deck]);

function resultOf(deck, index) {
  const [rate, interval] = [report[`${deck}_win_rate`], report[`${deck}_win_rate_interval`]];
  const facts = `${figure(report[`${deck}_wins`])} wins · ${figure(mean(report.crowns[index]), 2)} crowns a match · agent ${report[`${deck}_agent`]}`;
  return html(
    "div",
    { class: `panel result ${deck}` },
    deckTitle(deck),
    html(
      "p",
      { class: "rate" },
      html("b", {}, percent(rate)),
      html("span", { class: "quiet" }, `95% interval ${intervalOf(interval)}`),
    ),
    intervalBar(rate, interval),
    html("p", { class: "quiet" }, facts),
    html(
      "ul",
      { class: "deck-list" },
      report[`${deck}_deck`].map((card) => html("li", {}, card)),
    ),
  );
}

function cardsOf(deck) {
  const cards = report.cards.filter((card) => card.deck === deck);
  return html("div", { class: `panel ${deck}` }, deckTitle(deck), cardTable(cards, report.matches, report.cards));
}

function rulesOf(deck) {
  const row = ({ line, rule, times, matches }) => [line, rule, figure(mean(times), 1), percent(mean(matches), 0)];
  const columns = { Line: "number quiet", Rule: "", Times: "number", Matches: "number" };
  return html(
    "div",
    { class: `panel rules ${deck}` },
    deckTitle(deck),
    tableOf(columns, report[`${deck}_rules`].map(row)),
  );
}

function matchOf(label) {
  const { number } = report[label];
  const seated = page.seats[number] === "blue" ? names : { blue: names.red, red: names.blue };
  return {
    ...report[label],
    label,
    film: number,
    title: `Match ${number}, from the ${capital(page.seats[number])} seat`,
    names: seated,
  };
}

const scripted = DECKS.filter((deck) => report[`${deck}_rules`].length > 0);
const screen = new Screen();
showReport(
  {
    kind: "simulate",
    title: `${names.blue} against ${names.red}`,
    facts: [
      `${figure(report.matches)} matches`,
      `${figure(report.draws)} drawn`,
      `mean length ${minutes(mean(report.ticks) * page.tick_seconds)}`,
      `${report.mode} mode`,
      `level ${report.level}`,
      `seed ${page.seed}`,
    ],
    notes: page.notes,
  },
  sectionOf(
    "Win rates",
    "They hold for the agents that played; people may do otherwise. The decks swapped seats after each match.",
    html("div", { class: "pair" }, DECKS.map(resultOf)),
  ),
  sectionOf(
    "Cards",
    "In a mean match. Damage counts hit points and shields taken from the enemy, towers included.",
    html("div", { class: "pair" }, DECKS.map(cardsOf)),
  ),
  scripted.length > 0 &&
    sectionOf(
      "Rules",
      "How often each rule of a script acted in a mean match, and in what share of the matches.",
      scripted.map(rulesOf),
    ),
  sectionOf("Matches to watch", `By the margin of ${names.blue}.`, screen.element),
);
screen.offer(LANDMARKS.filter((label) => report[label]).map(matchOf));
