// @ts-check
// What is offered while a match is paused or over.
import { html } from "../../viewer/assets/dom.js";
import { crownsOf } from "../../viewer/assets/scoreboard.js";
import { session } from "./channel.js";
import { enemyOf } from "./protocol.js";
import { copyAddress, saveFile, textButton } from "./widgets.js";

/** @import { Live } from "./live.js" */
/** @typedef {Record<"rematch" | "review" | "study" | "leave", () => unknown>} Sequels */

export async function saveReplay(/** @type {string} */ record) {
  saveFile("match.json", await session.ask({ ask: "replay", record }));
}

/** @type {(live: Live, sequels: Sequels) => HTMLElement[]} */
export function pauseButtons(live, { study, leave }) {
  return [
    textButton("Resume", () => live.run(), "main"),
    textButton("Copy link", copyAddress),
    textButton("Open in the sandbox", study),
    textButton("New match", leave),
  ];
}

/** @type {(live: Live, sequels: Sequels) => HTMLElement} */
export function endingOf({ film, frame, side, opponent, scene }, { rematch, review, study, leave }) {
  const verdict = film.winner === "draw" ? "A draw" : film.winner === side ? "You win!" : "You lose";
  const score = [side, enemyOf(side)].map((own) =>
    html("p", { class: own }, crownsOf(film.player(own, frame).crowns), own === side ? "You" : opponent),
  );
  return html(
    "section",
    { class: "ending panel", role: "status" },
    html("h2", {}, verdict),
    html("div", { class: "score" }, score),
    textButton("Rematch", rematch, "main"),
    textButton("Review", review),
    textButton("Save the replay", () => saveReplay(scene.record)),
    textButton("Copy link", copyAddress),
    textButton("Open in the sandbox", study),
    textButton("New match", leave),
  );
}
