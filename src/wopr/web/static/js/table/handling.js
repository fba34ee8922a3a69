/** What fingers, the mouse and the keyboard do at a table. */

import { draggable, isOver } from "./drag.js";

/** @import { Table } from "./table.js" */

/** @param {EventTarget | null} target */
function cardAt(target) {
  const element = target instanceof Element && target.closest("button.card");
  return element instanceof HTMLElement ? { element, card: element.dataset.card ?? "" } : null;
}

/** @param {Table} table */
export function handle(table) {
  table.cloth.near.addEventListener("click", (event) => {
    const found = cardAt(event.target);
    if (found) table.select(found.card === table.selected ? null : found.card);
  });
  table.element.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (walk(table, event) || (!event.repeat && shortcut(table, event))) event.preventDefault();
  });
  dragFromHand(table);
  dragToHand(table, table.cloth.stock, "stock");
  dragToHand(table, table.cloth.pile, "take");
}

/** Along the hand to arrange it, or onto the pile to discard. @param {Table} table */
function dragFromHand(table) {
  const { near, pile } = table.cloth;
  draggable(near, (pressed) => {
    const found = cardAt(pressed);
    if (!found) return null;
    const { element, card } = found;
    const others = [...near.children].filter((other) => other !== element);
    const edges = others.map((other) => other.getBoundingClientRect().left);
    const placeNow = () => edges.filter((x) => x < element.getBoundingClientRect().left).length;
    /** @param {number} x @param {number} y */
    const discards = (x, y) =>
      table.allows(`discard ${card}`) && isOver(pile, x, y, 28) && !isOver(near, x, y, 0);
    return {
      card: element,
      over(x, y) {
        pile.parentElement?.classList.toggle("target", discards(x, y));
        const to = isOver(near, x, y, 24) ? placeNow() : others.length;
        for (const [at, other] of others.entries()) other.classList.toggle("gives-way", at >= to);
      },
      drop(x, y) {
        if (discards(x, y)) table.choose(`discard ${card}`);
        else if (!isOver(near, x, y, 24)) return false;
        // A tap that slid a little, and changed no order, is still a tap.
        else if (placeNow() === table.cards.indexOf(card)) table.select(card);
        else table.arrange(card, placeNow());
        return discards(x, y);
      },
      putBack: () => table.redraw(),
    };
  });
}

/** @param {Table} table @param {HTMLElement} heap @param {string} move */
function dragToHand(table, heap, move) {
  draggable(heap.parentElement ?? heap, () => {
    const card = heap.lastElementChild;
    if (!(card instanceof HTMLElement) || !table.allows(move)) return null;
    return {
      card,
      drop(x, y) {
        const drawn = isOver(table.cloth.near, x, y, 40);
        if (drawn) table.choose(move);
        return drawn && move === "take";
      },
      putBack: () => table.redraw(),
    };
  });
}

/** The arrows go along the hand, and with Shift carry the card. @param {Table} table @param {KeyboardEvent} event */
function walk(table, event) {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const { cards } = table;
  if (!step || !cards.length) return false;
  const from = cardAt(event.target)?.card;
  const at = from ? cards.indexOf(from) + step : Math.min(step, 0);
  const to = (at + cards.length) % cards.length;
  if (from && event.shiftKey) table.arrange(from, to);
  else table.select(cards[to] ?? null, { focus: true });
  return true;
}

/** @param {Table} table @param {KeyboardEvent} event */
function shortcut(table, event) {
  const key = event.key.toLowerCase();
  const move = { s: "stock", t: "take", p: "pass", d: `discard ${table.selected}` }[key];
  if (move && table.allows(move)) table.choose(move);
  else if (key === "k") table.knock();
  else return false;
  return true;
}
