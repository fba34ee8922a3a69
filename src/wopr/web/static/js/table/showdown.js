/** The end of a hand: where the cards lie, and the sum. */

import { RANKS, rankOf } from "../cards/names.js";
import { el } from "../dom.js";
import { nameOf, they, whose } from "./words.js";

/** @import { HandFields, ShowdownFields, SideFields } from "../protocol.js" */
/** @import { Company } from "./words.js" */

/**
 * One side's cards, before or after the lay-offs have crossed the table.
 * @param {SideFields} side @param {ShowdownFields} end @param {boolean} laid
 * @returns {import("./cloth.js").Row}
 */
export function shownRow({ player, spread }, { knocker, layoffs }, laid) {
  const melds = (spread?.melds ?? []).map((meld) => [...meld]);
  const waiting = !laid && player !== knocker ? layoffs.map(({ card }) => card) : [];
  if (laid && player === knocker) {
    for (const { card, meld } of layoffs) melds[meld]?.push(card);
    for (const meld of melds) meld.sort((a, b) => rankAt(a) - rankAt(b));
  }
  const cards = [...melds.flat(), ...waiting, ...(spread?.unmatched ?? [])];
  return { cards, backs: 0, melds, grouped: true };
}

/** @param {string} card */
const rankAt = (card) => RANKS.indexOf(rankOf(card));

/** @param {Company} company @param {ShowdownFields} end */
export function headline(company, { kind, knocker, winners, big_gin }) {
  if (knocker === null) return "Dead hand";
  if (kind === "undercut") return `${they(company, winners.slice(0, 1), "undercut")}!`;
  if (kind !== "gin") return they(company, [knocker], "knock");
  return `${big_gin ? "Big Gin" : "Gin"} for ${knocker === company.you ? "you" : nameOf(company, knocker)}!`;
}

/** @param {Company} company @param {ShowdownFields} end */
export function outcome(company, { winners, points, dead_by }) {
  if (winners.length) return `${they(company, winners, "score")} ${points}`;
  const why = dead_by === "takes" ? "The pile was taken too often." : "The stock ran out.";
  return `${why} Nobody scores.`;
}

/** @param {Company} company @param {HandFields} hand @param {ShowdownFields} end */
export function sum(company, hand, end) {
  const title = el("h2", {}, headline(company, end));
  const won = hand.sides.find(({ player }) => player === end.winners[0]);
  const lost = hand.sides.find((side) => side !== won);
  if (!won || !lost) return [title, el("p", {}, outcome(company, end))];

  /** @param {string} label @param {string} figure */
  const row = (label, figure) =>
    el("tr", {}, el("th", { scope: "row" }, label), el("td", {}, figure));
  /** @param {SideFields} side @param {string} sign */
  const deadwood = ({ player, spread }, sign) =>
    row(`${whose(company, player)} deadwood`, `${sign}${spread?.deadwood}`);
  const isGin = end.kind === "gin";
  const bonus = isGin ? (end.big_gin ? "Big Gin" : "Gin") : "Undercut";
  const lines = el(
    "tbody",
    {},
    deadwood(lost, ""),
    !isGin && deadwood(won, "− "),
    end.bonus > 0 && row(`${bonus} bonus`, `+ ${end.bonus}`),
    hand.doubled && row("Spade turned up", "× 2"),
  );
  const total = el("tfoot", {}, row(they(company, end.winners, "score"), String(end.points)));
  return [title, el("table", { class: "figures" }, lines, total)];
}
