/** The score sheet as tables: one for each of Hollywood's games, side by side. */

import { el } from "../dom.js";
import { nameOf } from "../table/words.js";

/** @import { SheetFields } from "../protocol.js" */
/** @import { Company } from "../table/words.js" */

const BONUSES = /** @type {const} */ ([
  ["Game bonus", "game_bonus"],
  ["Shutout", "shutout_bonus"],
  ["Boxes", "box_bonus"],
]);

/** @param {string} label @param {(number | string)[]} figures */
const row = (label, figures) =>
  el("tr", {}, el("th", { scope: "row" }, label), ...figures.map((one) => el("td", {}, `${one}`)));

/** @param {Company} company @param {SheetFields} sheet */
export function sheetTables(company, { columns, entries, totals, target }) {
  const names = company.names.map((_, player) => nameOf(company, player));
  const isHollywood = columns.length > 1;
  const games = columns.map((_, at) =>
    el("th", { colspan: names.length, scope: "colgroup" }, `Game ${at + 1}`),
  );
  const heads = columns.flatMap(() => names.map((name) => el("th", { scope: "col" }, name)));
  const head = el(
    "thead",
    {},
    isHollywood && el("tr", {}, el("td"), ...games),
    el("tr", {}, el("th", { scope: "col" }, "Hand"), ...heads),
  );
  const hands = entries.map(({ kind, winners, points, running }, at) => {
    const before = entries[at - 1]?.running;
    const cells = running.flatMap((figures, column) =>
      figures.map((figure, player) => {
        const isEntered = figure !== (before?.[column]?.[player] ?? 0);
        return isEntered || (!isHollywood && winners.includes(player)) ? figure : "";
      }),
    );
    const what = winners.length ? `${kind} ${points}` : "dead";
    return row(`${at + 1}. ${what}`, cells);
  });
  const bonuses = BONUSES.flatMap(([label, field]) => {
    const figures = columns.flatMap((column) => column[field]);
    const cells = figures.map((figure) => (figure ? `+${figure}` : ""));
    return figures.some(Boolean) ? [row(label, cells)] : [];
  });
  const sums = columns.flatMap((column) => column.totals);
  const parts = [head, el("tbody", {}, ...hands, ...bonuses), el("tfoot", {}, row("Total", sums))];
  const grand = names.map((name, player) => `${name} ${totals[player]}`).join(", ");
  const isOpen = columns.some(({ winner }) => winner === null);
  return [
    el("table", { class: `figures sheet${isHollywood ? " hollywood" : ""}` }, ...parts),
    isHollywood && el("p", {}, el("b", {}, "All three games: "), `${grand}.`),
    isOpen && el("p", { class: "muted" }, `Running totals, in a game to ${target}.`),
  ];
}
