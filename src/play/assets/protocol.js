// @ts-check
// The shapes of what a session sends, and what the page was written with. `request.rs` has what it may ask.
import { page, unpack } from "../../viewer/assets/data.js";
import { Film } from "../../viewer/assets/film.js";

/**
 * @typedef {"blue" | "red"} Side
 * @typedef {{ x: number, y: number }} Point In thousandths of a tile.
 * @typedef {[number, number]} Tap In tiles.
 * @typedef {{ name: string, form?: string | null, level?: number | null, elixir?: number }} Card
 * @typedef {Card & { elixir: number, cycles_left: number | null, is_playable: boolean }} HeldCard
 * @typedef {{ card: string, elixir: number, is_ready: boolean }} Ability
 * @typedef {{ card: string, at?: Tap }} Order A play, or without a point a press.
 * @typedef {{ tiles: number[], radius: number, roll: number, reach: number | null }} Aim
 * @typedef {{ card: string, at: Tap | null, lands: number }} Waiting
 * @typedef {{ done: number, planned: number | null }} Progress
 * @typedef {Card & { tick: number, side: Side, at: Tap | null }} Play
 * @typedef {{ side: Side, tower: string, damage: number, hits: number }} Toll
 * @typedef {{ record: string, film: string, plays: Play[], towers: Toll[], remarks: string[] }} Outcome
 * @typedef {{ text: string, chance: number, step: { action: string, card: string, x: number, y: number } }} Hint
 * @typedef {Film & { first: number, last: number, tick_ms: number, elixir_cap: number, winner: string | null }} Reel
 */

/**
 * @typedef {object} Deck
 * @property {string | null} name
 * @property {string} text What a session reads as this deck.
 * @property {Card[]} cards
 * @property {string} tower_troop
 * @property {number | null} tower_level
 * @property {number | null} king_level
 * @property {string[]} remarks
 */

/**
 * @typedef {object} Scene A match, from a little before a tick to a little after.
 * @property {number} tick
 * @property {string} film
 * @property {Record<string, Aim>} aims By the name of each card in the hand.
 * @property {Waiting[]} waiting
 * @property {Card[]} enemy_cards Those that it has played.
 * @property {number} delay
 * @property {boolean} can_take_back
 * @property {string} record
 * @property {string[]} [remarks]
 */

/**
 * @typedef {object} Offer
 * @property {"socket" | "worker"} transport
 * @property {string} game
 * @property {{ name: string, elixir: number, forms: string[] }[]} cards
 * @property {string[]} tower_troops
 * @property {string[]} modes
 * @property {{ usual: number, top: number }} levels
 * @property {number} largest_request
 * @property {Deck[]} presets
 * @property {string[]} opponents
 * @property {{ opponent: string | null, blue: Deck | null, red: Deck | null }} given
 */

/** @type {Offer} */
export const offer = page;

/** @type {(side: Side) => Side} */
export const enemyOf = (side) => (side === "blue" ? "red" : "blue");

/** @type {(packed: string) => Promise<Reel>} */
export const reelOf = async (packed) => /** @type {Reel} */ (new Film(await unpack(packed)));

/** As a deck lists it: `evo Knight@14`. */
export function itemOf(/** @type {Card} */ { name, form, level }) {
  return `${form === "evolution" ? "evo " : form ? `${form} ` : ""}${name}${level ? `@${level}` : ""}`;
}
