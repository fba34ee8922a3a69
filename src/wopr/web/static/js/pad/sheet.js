/** The sheet: a row for each hand, with its winner's running total, and the sums below. */

import { el } from "../dom.js";

/** @import { PadState } from "./types.js" */

/** @param {PadState} state @param {(hand: number) => void} correct */
export function sheetOf(state, correct) {
  const { names, hollywood, hands, sums } = state;
  /** @param {(number | null)[]} cells */
  const figures = (cells) => cells.map((cell) => el("td", {}, cell === null ? "" : String(cell)));
  const games = hollywood.map((game) =>
    el("th", { colspan: names.length, scope: "colgroup" }, game),
  );
  const heads = (hollywood.length ? hollywood : [""]).flatMap(() =>
    names.map((name) => el("th", { scope: "col" }, name)),
  );
  const rows = hands.map(({ words, cells }, at) => {
    const number = el("small", {}, String(at + 1));
    const named = { type: "button", class: "hand", "aria-haspopup": "dialog" };
    const opener = el("button", named, number, " ", el("span", {}, words));
    const row = el("tr", {}, el("th", { scope: "row" }, opener), ...figures(cells));
    row.addEventListener("click", () => correct(at));
    return row;
  });
  const foot = sums.map(([label, cells]) =>
    el("tr", { "data-sum": label }, el("th", { scope: "row" }, label), ...figures(cells)),
  );
  const grand = el("td", { class: "grand", colspan: heads.length + 1 }, state.grand_total);
  const table = el(
    "table",
    { "data-columns": heads.length },
    el("colgroup", {}, el("col")),
    el(
      "thead",
      {},
      games.length > 0 && el("tr", {}, el("td"), ...games),
      el("tr", {}, el("th", { scope: "col" }, "Hand"), ...heads),
    ),
    el("tbody", {}, ...rows),
    el("tfoot", {}, ...foot, state.grand_total && el("tr", {}, grand)),
  );
  return [table, !hands.length && el("p", { class: "muted" }, "After each hand, tap who won it.")];
}
