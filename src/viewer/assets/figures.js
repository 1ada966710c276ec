// Tables, bars and colours for the reports.
import { clamp, counted, figure, html, warningsOf } from "./dom.js";

const [BAD, EVEN, GOOD] = [
  [194, 84, 16],
  [250, 248, 241],
  [8, 122, 112],
];

export const percent = (share, digits = 1) => `${figure(100 * share, digits)}%`;
export const intervalOf = ([low, high]) => `${figure(100 * low, 1)} to ${percent(high)}`;

function heatChannels(level) {
  const [end, share] = [level < 0 ? BAD : GOOD, Math.abs(clamp(level, -1, 1))];
  return EVEN.map((even, channel) => Math.round(even + (end[channel] - even) * share));
}

/** From orange at -1 to teal at 1, which most colour-blind eyes tell apart too. */
export const heat = (level) => `rgb(${heatChannels(level)})`;

/** The style of text on that colour. One of black and white has a contrast of 4.5 to 1 with any colour. */
export function onHeat(level) {
  const [red, green, blue] = heatChannels(level).map((channel) => ((channel / 255 + 0.055) / 1.055) ** 2.4);
  const luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  return `background: ${heat(level)}; color: ${luminance > 0.179 ? "#000" : "#fff"}`;
}

export function heatKey(low, middle, high) {
  const ramp = html("i", { style: `background: linear-gradient(90deg, ${[-1, 0, 1].map(heat)})` });
  return html(
    "div",
    { class: "heat-key" },
    ramp,
    [low, middle, high].map((label) => html("span", {}, label)),
  );
}

/** A rate on a scale of 0 to 100%, inside its interval. */
export function intervalBar(rate, [low, high]) {
  const span = html("i", { style: `left: ${100 * low}%; width: ${100 * (high - low)}%` });
  return html(
    "span",
    { class: "interval", "data-tip": `95% interval: ${intervalOf([low, high])}` },
    span,
    html("b", { style: `left: ${100 * rate}%` }),
  );
}

/** `columns` has each heading, with the class of its cells. */
export function tableOf(columns, rows) {
  const classes = Object.values(columns);
  const head = html(
    "tr",
    {},
    Object.entries(columns).map(([heading, name]) => html("th", { class: name, scope: "col" }, heading)),
  );
  const body = rows.map((cells) =>
    html(
      "tr",
      {},
      cells.map((cell, index) => html("td", { class: classes[index] }, cell)),
    ),
  );
  return html("table", {}, html("thead", {}, head), html("tbody", {}, body));
}

/** Each card's figures in a mean match. The longest bars are those of the best among `rivals`. */
export function cardTable(cards, matches, rivals = cards) {
  const mean = (total, digits) => figure(total / Math.max(matches, 1), digits);
  const bar = (card, key) => {
    const share = card[key] / Math.max(1, ...rivals.map((rival) => rival[key]));
    return html(
      "span",
      { class: "amount" },
      html("span", {}, mean(card[key])),
      html("i", { style: `width: ${100 * share}%` }),
    );
  };
  const rows = cards.map((card) => [
    card.card,
    mean(card.plays, 1),
    mean(card.elixir, 1),
    bar(card, "damage"),
    bar(card, "tower_damage"),
  ]);
  return tableOf({ Card: "", Plays: "number", Elixir: "number", Damage: "bar", "To towers": "bar" }, rows);
}

/** How often each rule of a script acted in so many matches. */
export function ruleTable(rules, played) {
  const mean = (total) => total / Math.max(played, 1);
  const row = ({ line, rule, times, matches }) =>
    times === 0
      ? [line, rule, "never", ""]
      : [line, rule, figure(mean(times), 2), `${figure(mean(100 * matches), 1)}%`];
  return tableOf({ Line: "number quiet", Rule: "", Times: "number", Matches: "number" }, rules.map(row));
}

export function rulesSection(panels) {
  const about = "How often each rule of a script acted in a mean match, and in what share of the matches.";
  return panels.length > 0 && sectionOf("Rules", about, panels);
}

export const delayOf = ({ command_delay: ticks }) => ticks > 0 && `command delay ${counted(ticks, "tick")}`;

/** The facts and notes that a batch's report and a tournament's standings have alike. */
export function conditionsOf(result, { seed, notes }) {
  const lost = `The board was full, so ${counted(result.overflows, "thing was", "things were")} not created.`;
  return {
    facts: [
      `game ${result.game}`,
      `${result.mode} mode`,
      `level ${result.level}`,
      delayOf(result),
      `seed ${seed}`,
      `hash ${result.hash}`,
    ],
    notes: result.overflows > 0 ? [...notes, lost] : notes,
  };
}

export function sectionOf(title, about, ...children) {
  return html(
    "section",
    { class: "part" },
    html("h2", {}, title),
    about && html("p", { class: "quiet" }, about),
    children,
  );
}

/** Puts up a report, under its heading. */
export function showReport({ kind, title, facts, notes }, ...parts) {
  document.title = `${title} · threecrown`;
  const heading = [
    html("p", { class: "kind" }, `threecrown ${kind}`),
    html("h1", {}, title),
    html("p", { class: "quiet" }, facts.filter(Boolean).join(" · ")),
  ];
  document.body.append(html("main", { class: "report" }, html("header", {}, heading, warningsOf(notes)), parts));
}
