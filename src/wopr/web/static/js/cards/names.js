/** Cards as the socket names them, such as `10H`, and as people do. */

import { el } from "../dom.js";

export const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
export const SUITS = ["C", "D", "H", "S"];

/** @type {Record<string, string>} */
const WORDS = {
  A: "ace",
  J: "jack",
  Q: "queen",
  K: "king",
  C: "clubs",
  D: "diamonds",
  H: "hearts",
  S: "spades",
};

/** @param {string} card */
export const rankOf = (card) => card.slice(0, -1);

/** @param {string} card */
export const suitOf = (card) => card.slice(-1);

/** "7 of hearts" @param {string} card */
export function spoken(card) {
  return `${WORDS[rankOf(card)] ?? rankOf(card)} of ${WORDS[suitOf(card)]}`;
}

/** A card in a line of text. @param {string} card */
export function chip(card) {
  const suit = suitOf(card);
  const attributes = { class: "chip", "data-suit": suit, role: "img", "aria-label": spoken(card) };
  return el("span", attributes, `${rankOf(card)}${"♣♦♥♠"[SUITS.indexOf(suit)]}\uFE0E`);
}

/** Words and chips as a screen reader would say them. @param {import("../dom.js").Child[]} parts */
export function aloud(parts) {
  const said = parts.map((part) =>
    part instanceof Element ? (part.getAttribute("aria-label") ?? part.textContent) : part || "",
  );
  return said.join("");
}
