// The page of `simulate`.
import { Address, page } from "./data.js";
import { capital, counted, figure, html } from "./dom.js";
import {
  cardTable,
  conditionsOf,
  intervalBar,
  intervalOf,
  percent,
  ruleTable,
  rulesSection,
  sectionOf,
  showReport,
} from "./figures.js";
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
  const facts = [
    counted(report[`${deck}_wins`], "win"),
    `${figure(mean(report.crowns[index]), 2)} crowns a match`,
    `agent ${report[`${deck}_agent`]}`,
    report[`${deck}_tower_troop`] && `tower troop ${report[`${deck}_tower_troop`]}`,
  ];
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
    html("p", { class: "quiet" }, facts.filter(Boolean).join(" · ")),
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
  return html(
    "div",
    { class: `panel rules ${deck}` },
    deckTitle(deck),
    ruleTable(report[`${deck}_rules`], report.matches),
  );
}

function matchOf(label) {
  const { number } = report[label];
  const [blue, red] = (page.seats[number] === "blue" ? DECKS : DECKS.toReversed()).map((deck) => ({
    name: names[deck],
  }));
  return {
    ...report[label],
    label,
    film: number,
    title: `Match ${number}, from the ${capital(page.seats[number])} seat`,
    players: { blue, red },
  };
}

const scripted = DECKS.filter((deck) => report[`${deck}_rules`].length > 0);
const { facts, notes } = conditionsOf(report, page);
const address = new Address();
const screen = new Screen((view) => address.write(view));
showReport(
  {
    kind: "simulate",
    title: `${names.blue} against ${names.red}`,
    facts: [
      counted(report.matches, "match", "matches"),
      `${figure(report.draws)} drawn`,
      `mean length ${figure(mean(report.ticks) * page.tick_seconds)} s`,
      ...facts,
    ],
    notes,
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
  rulesSection(scripted.map(rulesOf)),
  sectionOf("Matches to watch", `By the margin of ${names.blue}.`, screen.element),
);
screen.offer(LANDMARKS.filter((label) => report[label]).map(matchOf));
address.follow((view) => screen.open(view));
