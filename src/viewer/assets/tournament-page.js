// The page of `tournament`.
import { Address, page } from "./data.js";
import { counted, figure, html, show } from "./dom.js";
import {
  cardTable,
  conditionsOf,
  heatKey,
  intervalBar,
  intervalOf,
  onHeat,
  percent,
  ruleTable,
  rulesSection,
  sectionOf,
  showReport,
  tableOf,
} from "./figures.js";
import { LANDMARKS, Screen } from "./landmarks.js";

const { standings, ranking } = page;
const nameOfDeck = (deck) => standings.decks[deck].name;
// A matrix of more decks than this has no room for each cell's interval, which is then in its tip alone.
const ROOMY = 10;

const address = new Address();
const screen = new Screen((view) => address.write({ deck: rankChosen(), ...view }));
const agents = new Set(standings.decks.map((deck) => deck.agent));
const cards = html("div", { class: "panel", tabindex: -1 });
const chooser = html(
  "select",
  { "aria-label": "Deck", onchange: () => choose(Number(chooser.value)) },
  ranking.map((deck, rank) => html("option", { value: deck }, `${rank + 1}. ${nameOfDeck(deck)}`)),
);

const rankChosen = () => chooser.selectedIndex + 1;

function deckButton(deck) {
  const onclick = () => {
    choose(deck);
    cards.focus({ preventScroll: true });
    chooser.closest("section").scrollIntoView({ behavior: "smooth" });
  };
  return html(
    "button",
    { class: "link", onclick, "data-tip": standings.decks[deck].cards.join(", ") },
    nameOfDeck(deck),
  );
}

function rankingTable() {
  const rows = ranking.map((deck, rank) => {
    const { rating, specials, agent, win_rate: rate, win_rate_interval: interval } = standings.decks[deck];
    const extras = [specials.length > 0 && `with ${specials.join(", ")}`, agents.size > 1 && `agent ${agent}`].filter(
      Boolean,
    );
    const title = [deckButton(deck), extras.length > 0 && html("small", { class: "extras quiet" }, extras.join(" · "))];
    return [rank + 1, title, rating, percent(rate), intervalBar(rate, interval), intervalOf(interval)];
  });
  return tableOf(
    {
      "": "number quiet",
      Deck: "",
      Rating: "number",
      Wins: "number",
      "From 0 to 100%": "range",
      "95% interval": "number quiet wide",
    },
    rows,
  );
}

function cellOf(deck, other) {
  const record = standings.matrix[deck][other];
  if (!record?.matches) return html("td", { class: "none" });
  const { wins, losses, draws, win_rate: rate, win_rate_interval: interval } = record;
  const tip = `${nameOfDeck(deck)} against ${nameOfDeck(other)}\n${percent(rate)}, 95% interval ${intervalOf(interval)}\n${wins} won, ${losses} lost, ${draws} drawn`;
  const bounds = ranking.length <= ROOMY && html("small", {}, interval.map((end) => figure(100 * end)).join("–"));
  return html("td", { style: onHeat(2 * rate - 1), "data-tip": tip }, html("b", {}, figure(100 * rate)), bounds);
}

function matrixTable() {
  const head = ranking.map((deck, rank) => html("th", { scope: "col", "data-tip": nameOfDeck(deck) }, rank + 1));
  const rows = ranking.map((deck, rank) => {
    const heading = html("th", { scope: "row" }, html("span", { class: "quiet" }, rank + 1), deckButton(deck));
    return html(
      "tr",
      {},
      heading,
      ranking.map((other) => cellOf(deck, other)),
    );
  });
  return html(
    "table",
    { class: `matrix ${ranking.length <= ROOMY ? "roomy" : ""}` },
    html("tr", {}, html("td"), head),
    rows,
  );
}

function rulesOf(deck) {
  const { name, rules, matches } = standings.decks[deck];
  return html("div", { class: "panel rules" }, html("h3", {}, name), ruleTable(rules, matches));
}

function choose(deck) {
  showDeck(deck);
  screen.open({});
  address.write({ deck: rankChosen() });
}

function showDeck(deck) {
  const { agent, tower_troop: troop } = standings.decks[deck];
  const about = [`agent ${agent}`, troop && `tower troop ${troop}`].filter(Boolean).join(" · ");
  const report = page.decks[deck];
  const tallies = report.cards.map(([card, tally]) => ({ card, ...tally }));
  chooser.value = deck;
  show(cards, html("p", { class: "quiet" }, about), cardTable(tallies, report.matches));
  const matchOf = (label) => {
    const { index, number, opponent, seat } = report[label];
    const [own, other] = [deck, opponent].map(nameOfDeck);
    const [first, second] = deck < opponent ? [own, other] : [other, own];
    const absence = `This match is not in the page. To write it, give simulate this run's settings, ${first} as --blue, ${second} as --red, and --replay ${number}.`;
    const [blue, red] = (seat === "blue" ? [own, other] : [other, own]).map((name) => ({ name }));
    return {
      ...report[label],
      label,
      film: index,
      title: `Match ${number} against ${other}`,
      players: { blue, red },
      absence,
    };
  };
  screen.offer(LANDMARKS.filter((label) => report[label]).map(matchOf));
}

const { facts, notes } = conditionsOf(standings, page);
showReport(
  {
    kind: "tournament",
    title: page.title,
    facts: [
      counted(ranking.length, "deck"),
      counted(standings.matches, "match", "matches"),
      `${agents.size > 1 ? "agents" : "agent"} ${[...agents].join(", ")}`,
      ...facts,
    ],
    notes,
  },
  sectionOf(
    "Ratings",
    "On the Elo scale. They hold for the agents that played; people may do otherwise.",
    html("div", { class: "panel ranking" }, rankingTable()),
  ),
  sectionOf(
    "Matchups",
    "The row's wins against the column, in percent.",
    html("div", { class: "panel" }, html("div", { class: "sideways" }, matrixTable()), heatKey("0%", "50%", "100%")),
  ),
  sectionOf(["Cards and matches of ", chooser], "The cards' figures are those of a mean match.", cards, screen.element),
  rulesSection(ranking.filter((deck) => standings.decks[deck].rules.length > 0).map(rulesOf)),
);
address.follow((view) => {
  showDeck(ranking[view.deck - 1] ?? ranking[0]);
  screen.open(view);
});
