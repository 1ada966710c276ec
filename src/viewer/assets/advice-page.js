// The page of `advise`.
import { Arena } from "./arena.js";
import { page, unpack } from "./data.js";
import { capital, counted, figure, html, show, signed, svg } from "./dom.js";
import { delayOf, heat, heatKey, onHeat, percent, sectionOf, showReport, tableOf } from "./figures.js";
import { Film } from "./film.js";
import { playerOf } from "./scoreboard.js";
import { nameOf } from "./shapes.js";

const { advice, ideas, maps } = page;
const hasChances = advice.ranking[0].chance !== null;
const position = new Film(await unpack(page.film));
const gainsOf = (map) => map.gains.flat().filter((gain) => gain !== null);
// All maps share one scale, so that the cards can be compared. It is at least an elixir, so that noise stays pale.
const scale = Math.max(1, ...maps.flatMap(gainsOf).map(Math.abs));
const grain = maps[0]?.grain;

const titleOf = ({ card, form }) => nameOf({ name: card, form });

function mapOf(map) {
  const arena = new Arena(position);
  const tile = (gain, column, row) => {
    const tip = `${titleOf(map)} at ${column + 0.5}, ${row + 0.5}: ${signed(gain, 2)}`;
    return svg("rect", {
      x: 1000 * column,
      y: arena.height - 1000 * (row + 1),
      width: 1000,
      height: 1000,
      fill: heat(gain / scale),
      "data-tip": tip,
    });
  };
  const pin = (verdict, rank) => {
    const transform = arena.at({ x: 1000 * verdict.x, y: 1000 * verdict.y });
    return (
      verdict.action === "play" &&
      verdict.card === map.card &&
      svg("g", { class: "pin", transform }, svg("circle", { r: 520 }), svg("text", {}, rank + 1))
    );
  };
  show(
    arena.overlay,
    map.gains.map((gains, row) => gains.map((gain, column) => gain !== null && tile(gain, column, row))),
  );
  arena.draw(position.first, position.unitsAt(position.first), null);
  arena.element.append(...advice.ranking.map(pin).filter(Boolean).reverse());
  const about = map.refusal
    ? capital(map.refusal)
    : `${signed(Math.min(...gainsOf(map)), 1)} to ${signed(Math.max(...gainsOf(map)), 1)}`;
  const caption = html(
    "figcaption",
    {},
    html("b", { class: "cost" }, map.elixir),
    html("h3", {}, titleOf(map)),
    html("span", { class: "quiet" }, about),
  );
  return html("figure", { class: `map ${map.refusal ? "refused" : ""}` }, caption, arena.element);
}

function rankingOf() {
  const rows = advice.ranking.map((verdict, rank) => {
    const gain = html("span", { class: "gain", style: onHeat(verdict.gain / scale) }, signed(verdict.gain, 1));
    return [
      rank + 1,
      capital(ideas[rank]),
      ...(hasChances ? [percent(verdict.chance)] : []),
      gain,
      figure(verdict.tower_damage_dealt),
      figure(verdict.tower_damage_taken),
      signed(verdict.elixir_trade, 1),
    ];
  });
  const figures = [...(hasChances ? ["Wins"] : []), "Gain", "Dealt", "Taken", "Trade"].map((name) => [name, "number"]);
  return tableOf({ "": "number quiet", Idea: "", ...Object.fromEntries(figures) }, rows);
}

const crowding = `The board is crowded, so one tile stands for each square of ${grain} by ${grain}.`;
const player = playerOf(position, advice.side);
player.draw(position.first);
showReport(
  {
    kind: "advise",
    title: `${capital(advice.side)}'s best play: ${capital(ideas[0])}`,
    facts: [
      page.heading.title,
      `game ${advice.game}`,
      `${advice.mode} mode`,
      `tick ${advice.tick}`,
      delayOf(advice),
      `${figure(advice.tried)} of ${counted(advice.legal, "legal command")} tried`,
      `${advice.seconds} s ahead`,
    ],
    notes: [...position.sentences, ...page.heading.notes, ...(grain > 1 ? [crowding] : [])],
  },
  sectionOf(
    "Where to play each card",
    "Each tile's gain over waiting, in elixir, if nothing follows the play. The numbers are places in the ranking below, which looks deeper.",
    heatKey(`${signed(-scale, 1)} worse`, "as good as waiting", `better ${signed(scale, 1)}`),
    html("div", { class: "maps" }, maps.map(mapOf)),
  ),
  sectionOf(
    "Ranking",
    `${hasChances ? "Wins is the chance of winning. " : ""}Gain and trade are in elixir. Dealt and taken are tower hit points.`,
    html("div", { class: "advice" }, html("div", { class: "panel" }, rankingOf()), player.element),
  ),
);
