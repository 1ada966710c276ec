// The clock, and each player's crowns, hand and elixir.
import { capital, counted, figure, html, minutes, onChange, show, svg } from "./dom.js";
import { CROWN, formTag, nameOf, sideIcon } from "./shapes.js";

const ALL_CROWNS = [1, 2, 3];

function verdictOf(winner, players) {
  if (winner === "draw") return "A draw";
  return players[winner] ? `${players[winner].name} wins as ${capital(winner)}` : `${capital(winner)} wins`;
}

/** Each seat's deck and agent, where they are known. */
export function lineupOf(players) {
  const line = ([side, { name, agent, deck }]) =>
    html(
      "li",
      { class: side },
      html("b", {}, sideIcon(side), ` ${capital(side)}: ${name}`),
      `, played by ${agent}. `,
      html("span", { class: "quiet" }, deck.join(", ")),
    );
  const known = Object.entries(players).filter(([, player]) => player.deck);
  return known.length > 0 && html("ul", { class: "lineup" }, known.map(line));
}

export function clockOf(film, players) {
  const element = html("div", { class: "clock" });
  const draw = onChange(({ seconds, period, elixir_rate: rate, winner }) => {
    const result = winner && verdictOf(winner, players);
    const pace = !winner && rate > 1 && html("span", { class: "pace" }, `×${rate} elixir`);
    show(
      element,
      html("span", { class: `period ${winner ?? ""}` }, result ?? period),
      pace,
      html("time", {}, minutes(seconds)),
    );
  });
  return { element, draw: (frame) => draw({ ...film.clock(frame), winner: frame === film.last ? film.winner : null }) };
}

export function crownsOf(count) {
  const crown = (place) =>
    svg("svg", { viewBox: "-14 -12 28 22", class: place <= count && "won" }, svg("path", { d: CROWN }));
  return html("span", { class: "crowns", role: "img", "aria-label": counted(count, "crown") }, ALL_CROWNS.map(crown));
}

function cardOf(face) {
  if (!face) return html("li", { class: "card empty" });
  const cycles = face.cycles_left > 0 && html("span", { class: "cycles" }, `Evo in ${face.cycles_left}`);
  return html(
    "li",
    { class: `card ${face.is_playable ? "playable" : ""} ${face.form ?? ""}` },
    html("span", { class: "marks" }, html("b", { class: "cost" }, face.elixir), formTag(face.form) ?? cycles),
    html("span", { class: "name" }, face.name),
  );
}

function buttonOf({ card, elixir, is_ready: isReady }) {
  const tip = `The button of ${card}, for ${elixir} elixir, ${isReady ? "can" : "cannot"} be pressed now`;
  return html(
    "span",
    { class: `ability ${isReady ? "ready" : ""}`, "data-tip": tip },
    html("b", { class: "cost" }, elixir),
    html("span", {}, card),
  );
}

export function playerOf(film, side, name) {
  const [crowns, next, hand] = [html("span"), html("span", { class: "next" }), html("ol", { class: "hand" })];
  const [level, amount, buttons] = [html("i"), html("output"), html("span", { class: "abilities" })];
  const elixir = html(
    "div",
    { class: "elixir" },
    film.is_sandbox
      ? html("p", { class: "quiet" }, "A sandbox: any card, at no cost.")
      : [html("span", { class: "tank", style: `--cap: ${film.elixir_cap}` }, level), amount],
    buttons,
  );
  const title = html("h2", {}, sideIcon(side), capital(side), name && html("span", { class: "deck" }, name));
  const element = html(
    "section",
    { class: `player panel ${side}` },
    html("header", {}, title, next, crowns),
    !film.is_sandbox && hand,
    elixir,
  );

  const drawCards = onChange((player) => {
    show(crowns, crownsOf(player.crowns));
    show(next, player.next && ["next ", html("b", {}, nameOf(player.next))]);
    show(hand, player.hand.map(cardOf));
    show(buttons, player.buttons.map(buttonOf));
  });
  const draw = (frame) => {
    const { elixir: held, ...rest } = film.player(side, frame);
    drawCards(rest);
    level.style.width = `${(100 * held) / film.elixir_cap}%`;
    amount.textContent = figure(Math.floor(held * 10) / 10, 1);
  };
  return { element, draw };
}
