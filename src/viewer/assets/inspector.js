// The units on the board, or the figures of the unit, shot, area or play that is selected.
import { counted, html, keepingFocus, onChange, show } from "./dom.js";
import { formTag, nameOf, sideIcon } from "./shapes.js";

const ROLES = { play: "the play of a card", shot: "a shot", area: "an area" };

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
      html("div", { class: "scroll", tabindex: -1 }),
      html("ol", { class: "roster" }),
    ];
    this.element = html("section", { class: "inspector panel" }, this.heading, this.body);
    // Buttons outlast the frames, so that they can be clicked during play.
    this.link = html("button", { class: "link", onclick: () => this.follow() });
    this.back = html("button", { class: "chip", onclick: () => this.select(null) }, "All units");
    [this.summary, this.present] = [html("div", { class: "summary" }), html("dl")];
    this.linkRow = html("dl", {}, html("dt"), html("dd", {}, this.link));
    this.lay = onChange(([id]) => {
      this.party = id === null || this.unit ? null : film.party(id);
      if (this.unit) this.#layUnit(this.unit);
      else if (this.party) this.#layParty(this.party);
      else this.#layRoster();
    });
  }

  draw(frame, units, selected) {
    const left = this.#rows.get(this.unit?.id)?.element;
    const redraw = () => {
      this.unit = this.film.unit(selected, frame);
      this.lay([selected, this.unit?.look.name]);
      if (this.unit) this.#drawUnit(this.unit, frame);
      else if (this.party) this.#drawParty(this.party, frame);
      else this.#drawRoster(units);
    };
    const findHeir = () => (selected !== null ? this.back : left?.isConnected ? left.firstChild : this.body);
    keepingFocus(this.element, redraw, findHeir);
  }

  #layRoster() {
    this.count = html("span", { class: "quiet" });
    show(this.heading, html("h2", {}, "On the board"), this.count);
    show(this.body, this.roster);
  }

  #drawRoster(units) {
    this.count.textContent = counted(units.length, "unit");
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

  #entitle(id, side, name, form) {
    const words = html("span", {}, name, " ", html("span", { class: "quiet" }, `#${id}`));
    show(this.heading, html("h2", {}, sideIcon(side), words, formTag(form)), this.back);
  }

  #layUnit({ id, side, look }) {
    const { attack, effects = [], ...body } = look.figures;
    this.#entitle(id, side, look.name + (look.is_copy ? " copy" : ""), look.form);
    const facts = {
      Card: `${look.card}, level ${look.level}`,
      "Played by": this.film.events.rules[id],
      Damage: attack?.damage && `${attack.damage} every ${attack.period_seconds} s`,
      Range: attack && `${counted(attack.range_tiles, "tile")}, sight ${attack.sight_tiles}`,
      Attacks: attack?.targets,
      Speed: body.speed_tiles_per_second && `${counted(body.speed_tiles_per_second, "tile")} a second`,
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

  #layParty({ id, side, name, role, card, level, look }) {
    this.#entitle(id, side, name);
    const facts = {
      Kind: ROLES[role],
      Card: card && `${card}, level ${level}`,
      Radius: look?.radius && counted(look.radius / 1000, "tile"),
    };
    show(this.body, this.summary, this.present, this.linkRow, html("dl", {}, pairsOf(facts)));
  }

  #offer(term, text, follow) {
    [this.linkRow.firstChild.textContent, this.link.textContent, this.follow] = [term, text, follow];
    this.link.disabled = !follow;
  }

  #offerParty(term, id, frame) {
    const mention = this.film.mention(id, frame);
    this.#offer(term, mention ?? "none", mention && (() => this.select(id)));
  }

  #drawParty(party, frame) {
    const effect = this.film.effectsAt(frame).find(({ id }) => id === party.id);
    const facts = effect && {
      Position: `${tiles(effect.x)}, ${tiles(effect.y)}`,
      "Aimed at": party.role === "shot" && `${tiles(effect.toX)}, ${tiles(effect.toY)}`,
    };
    const { first, last } = party;
    show(
      this.summary,
      html("span", { class: "quiet" }, first === last ? `At tick ${first}` : `From tick ${first} to ${last}`),
    );
    show(this.present, pairsOf(facts ?? {}));
    this.#offerParty("Made by", party.maker, frame);
  }

  #drawUnit(unit, frame) {
    if (!unit.isAlive) {
      const [term, edge] = frame < unit.first ? ["Comes", unit.first] : ["Last seen", unit.last];
      show(this.summary, html("span", { class: "quiet" }, "It is not on the board in this frame."));
      show(this.present);
      return this.#offer(term, `at tick ${edge}`, () => this.jump(edge));
    }
    show(this.summary, meterOf(unit), html("span", { class: "hp" }, html("b", {}, unit.hp), ` / ${unit.maxHp} hp`));
    const end = unit.route.at(-1);
    const facts = {
      Shield: unit.shield,
      Position: `${tiles(unit.x)}, ${tiles(unit.y)}`,
      State: [...unit.states, ...unit.statuses.map((status) => status.name)].join(", ") || (end ? "walking" : "idle"),
      Route: end ? `${counted(unit.route.length, "cell")}, to ${tiles(end[0])}, ${tiles(end[1])}` : "none",
    };
    show(this.present, pairsOf(facts));
    this.#offerParty("Target", unit.target, frame);
  }
}

function pairsOf(facts) {
  return Object.entries(facts)
    .filter(([, value]) => value)
    .map(([term, value]) => [html("dt", {}, term), html("dd", {}, value)]);
}
