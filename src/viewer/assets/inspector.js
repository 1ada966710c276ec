// The units on the board, or the figures of the one that is selected.
import { figure, html, onChange, show } from "./dom.js";
import { formTag, nameOf, sideIcon } from "./shapes.js";

const tiles = (thousandths) => String(thousandths / 1000);

function meterOf(unit) {
  return html("span", { class: `meter ${unit.side}` }, html("i", { style: `width: ${(100 * unit.hp) / unit.maxHp}%` }));
}

export class Inspector {
  #rows = new Map();

  constructor(film, select, jump) {
    Object.assign(this, { film, select, jump });
    [this.heading, this.body, this.roster] = [
      html("header"),
      html("div", { class: "scroll" }),
      html("ol", { class: "roster" }),
    ];
    this.element = html("section", { class: "inspector panel" }, this.heading, this.body);
    // Buttons outlast the frames, so that they can be clicked during play.
    this.link = html("button", { class: "link", onclick: () => this.follow() });
    [this.summary, this.present] = [html("div", { class: "summary" }), html("dl")];
    this.linkRow = html("dl", {}, html("dt"), html("dd", {}, this.link));
    this.lay = onChange(([id]) => (id === null ? this.#layRoster() : this.#layUnit(this.unit)));
  }

  draw(frame, units, selected) {
    this.unit = this.film.unit(selected, frame);
    this.lay([selected, this.unit?.look.name]);
    if (this.unit) this.#drawUnit(this.unit, frame);
    else this.#drawRoster(units);
  }

  #layRoster() {
    this.count = html("span", { class: "quiet" });
    show(this.heading, html("h2", {}, "On the board"), this.count);
    show(this.body, this.roster);
  }

  #drawRoster(units) {
    this.count.textContent = `${units.length} units`;
    const rows = units
      .toSorted((a, b) => (a.look.body === "tower") - (b.look.body === "tower"))
      .map((unit) => {
        if (!this.#rows.has(unit.id)) this.#rows.set(unit.id, this.#row(unit.id));
        const row = this.#rows.get(unit.id);
        row.draw(unit);
        return row.element;
      });
    const kept = new Set(rows);
    [...this.roster.children].filter((row) => !kept.has(row)).forEach((row) => row.remove());
    rows.forEach(
      (row, index) =>
        this.roster.children[index] !== row && this.roster.insertBefore(row, this.roster.children[index] ?? null),
    );
  }

  #row(id) {
    const button = html("button", { "data-id": id, onclick: () => this.select(id) });
    const fill = onChange(({ name, side, hp, maxHp }) => {
      const number = html("span", { class: "quiet" }, `#${id}`);
      show(
        button,
        sideIcon(side),
        html("span", { class: "name" }, name, " ", number),
        meterOf({ side, hp, maxHp }),
        html("span", { class: "hp" }, hp),
      );
    });
    return {
      element: html("li", {}, button),
      draw: ({ look, side, hp, maxHp }) => fill({ name: nameOf(look), side, hp, maxHp }),
    };
  }

  #layUnit({ id, side, look }) {
    const { attack, effects = [], ...body } = look.figures;
    const title = html(
      "h2",
      {},
      sideIcon(side),
      look.name,
      look.is_copy && " copy",
      html("span", { class: "quiet" }, `#${id}`),
      formTag(look.form),
    );
    show(this.heading, title, html("button", { class: "chip", onclick: () => this.select(null) }, "All units"));
    const facts = {
      Card: `${look.card}, level ${look.level}`,
      "Played by": this.film.events.rules[id],
      Damage: attack?.damage && `${attack.damage} every ${attack.period_seconds} s`,
      Range: attack && `${attack.range_tiles} tiles, sight ${attack.sight_tiles}`,
      Attacks: attack?.targets,
      Speed: body.speed_tiles_per_second && `${body.speed_tiles_per_second} tiles a second`,
      Lifetime: body.lifetime_seconds && `${body.lifetime_seconds} s`,
    };
    const notes = [...(attack?.effects ?? []), ...effects].map((effect) => html("li", {}, effect));
    show(
      this.body,
      this.summary,
      this.present,
      this.linkRow,
      html("dl", {}, pairsOf(facts)),
      html("ul", { class: "effects" }, notes),
    );
  }

  #drawUnit(unit, frame) {
    const target = unit.isAlive ? this.film.unit(unit.target, frame) : null;
    const offer = (term, text, follow) => {
      [this.linkRow.firstChild.textContent, this.link.textContent, this.follow] = [term, text, follow];
      this.link.disabled = !follow;
    };
    if (!unit.isAlive) {
      const [term, edge] = frame < unit.first ? ["Comes", unit.first] : ["Last seen", unit.last];
      show(this.summary, html("span", { class: "quiet" }, "It is not on the board in this frame."));
      show(this.present);
      return offer(term, `at tick ${edge}`, () => this.jump(edge));
    }
    show(this.summary, meterOf(unit), html("span", { class: "hp" }, html("b", {}, unit.hp), ` / ${unit.maxHp} hp`));
    const end = unit.route.at(-1);
    const facts = {
      Shield: unit.shield,
      Position: `${tiles(unit.x)}, ${tiles(unit.y)}`,
      State: [...unit.states, ...unit.statuses.map((status) => status.name)].join(", ") || (end ? "walking" : "idle"),
      Route: end ? `${figure(unit.route.length)} cells, to ${tiles(end[0])}, ${tiles(end[1])}` : "none",
    };
    show(this.present, pairsOf(facts));
    offer(
      "Target",
      target ? `${target.side} ${target.look.name} #${target.id}` : "none",
      target && (() => this.select(target.id)),
    );
  }
}

function pairsOf(facts) {
  return Object.entries(facts)
    .filter(([, value]) => value)
    .map(([term, value]) => [html("dt", {}, term), html("dd", {}, value)]);
}
