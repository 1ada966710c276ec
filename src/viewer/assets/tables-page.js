// @ts-check
// The pages of `improve`, `compare`, `counters` and `kills`.
import { page } from "./data.js";
import { capital, html } from "./dom.js";
import { sectionOf, showReport } from "./figures.js";

/**
 * @typedef {{ kind: "text" | "number" | "hits" | "link", heading: string }} Column
 * @typedef {{ columns: Column[], rows: string[][] }} Table
 * @type {{ kind: string, title: string, sections: { title: string, table: Table }[], notes: string[] }}
 */
const { kind, title, sections, notes } = page;
const CLASSES = { text: "", number: "number", hits: "number hits", link: "number" };

/** @type {(column: Column, text?: string) => Element} */
function cellOf(column, text = "") {
  const isLink = column.kind === "link" && text.startsWith("https://");
  const content = isLink ? html("a", { href: text, target: "_blank" }, "Copy to the game") : text;
  return html("td", { class: CLASSES[column.kind], "data-hits": column.kind === "hits" && text }, content);
}

/** @type {(table: Table) => Element} */
function panelOf({ columns, rows }) {
  const head = columns.map((column) => html("th", { class: CLASSES[column.kind], scope: "col" }, capital(column.heading)));
  const body = rows.map((row) =>
    html(
      "tr",
      {},
      columns.map((column, place) => cellOf(column, row[place])),
    ),
  );
  const table = html("table", {}, html("thead", {}, html("tr", {}, head)), html("tbody", {}, body));
  return html("div", { class: "panel sideways", tabindex: 0 }, table);
}

showReport(
  { kind, title, facts: [], notes: [] },
  sections.map((section) => sectionOf(section.title, null, panelOf(section.table))),
  html(
    "footer",
    { class: "quiet" },
    notes.map((note) => html("p", {}, note)),
  ),
);
