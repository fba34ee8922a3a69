/** All of a table but its cards: name plates, captions, the sum and the buttons. */

import { spoken } from "../cards/names.js";
import { button, el, refill, set } from "../dom.js";
import { sidesOf } from "./scene.js";
import { sum } from "./showdown.js";
import { nameOf, terms, whose } from "./words.js";

/** @import { SideFields } from "../protocol.js" */
/** @import { Settings } from "../settings.js" */
/** @import { Offer } from "./choices.js" */
/** @import { Scene } from "./scene.js" */

export class Parts {
  last = el("span", { class: "last" });
  ask = el("span", { class: "ask" });
  tools = el("div", { class: "tools" });

  #cloth;
  #plates = { near: el("p", { class: "plate" }), far: el("p", { class: "plate" }) };
  #stockCount = el("span");
  #terms = el("p", { class: "terms" });
  #sum = el("div", { class: "sum panel", hidden: true });
  #piles;
  /** @type {(Offer | null)[]} */
  #offers = [];
  #buttons = ["button", "button primary"].map((classes, at) =>
    button(classes, () => this.#offers[at]?.act?.()),
  );

  /** @param {import("./cloth.js").Cloth} cloth */
  constructor(cloth) {
    this.#cloth = cloth;
    this.stock = el("button", { class: "heap stock" }, cloth.stock, this.#stockCount);
    this.pile = el("button", { class: "heap pile" }, cloth.pile, el("span", {}, "Discards"));
    this.#piles = el("div", { class: "piles" }, this.stock, this.pile);
    this.felt = el(
      "div",
      { class: "felt", hidden: true },
      el("div", { class: "side far" }, this.#plates.far, cloth.far),
      el("div", { class: "middle" }, this.#piles, this.#terms, this.#sum),
      el("p", { class: "prompt" }, this.last, this.ask),
      el("div", { class: "side near" }, this.#plates.near, cloth.near),
      el("div", { class: "actions" }, this.tools, ...this.#buttons),
    );
  }

  /** @param {Scene} scene @param {Settings} aids @param {boolean} laid */
  draw(scene, aids, laid) {
    const { hand } = scene;
    const [sides, end, top] = [sidesOf(hand), hand.showdown, hand.pile.at(-1)];
    this.felt.hidden = false;
    this.felt.classList.toggle("ended", end !== null);
    this.felt.classList.toggle("open", sides.far.spread !== null);
    for (const where of /** @type {const} */ (["near", "far"])) {
      const side = sides[where];
      const name = `${whose(scene, side.player)} hand`;
      set(this.#cloth[where], {
        "aria-label": side.spread ? name : `${name}, ${side.count} cards`,
      });
      refill(this.#plates[where], ...plate(scene, side, end ? laid : aids.deadwood));
      this.#plates[where].classList.toggle("to-move", hand.turn === side.player);
    }
    this.#piles.hidden = this.#terms.hidden = end !== null;
    this.#sum.hidden = end === null;
    refill(this.#sum, ...(end ? sum(scene, hand, end) : []));
    refill(this.#terms, terms(hand));
    refill(this.#stockCount, `Stock ${hand.stock}`);
    set(this.stock, { "aria-label": `Stock ${hand.stock} cards` });
    set(this.pile, { "aria-label": `Discards: ${top ? spoken(top) : "none"}` });
    for (const heap of [this.stock, this.pile]) heap.classList.remove("sent", "target");
    this.tools.querySelector(".sort")?.toggleAttribute("disabled", !!end || hand.seat === null);
  }

  /** Show at once that a move is on its way. @param {string} move */
  sending(move) {
    if (move === "stock") this.stock.classList.add("sent");
    else if (move === "take" || move.startsWith("discard")) this.pile.classList.add("sent");
  }

  /**
   * The buttons are never disabled outright, which would drop the keyboard's focus.
   * @param {(Offer | null)[]} offers @param {(import("./table.js").Mark | undefined)[]} marks
   */
  offer(offers, marks) {
    this.#offers = offers;
    for (const [at, made] of this.#buttons.entries()) {
      const offer = offers[at];
      refill(made, offer && el("span", {}, ...offer.label));
      set(made, { "aria-disabled": `${!offer?.act}`, "data-tone": marks[at]?.tone });
      made.classList.toggle("urged", Boolean(offer?.urged));
    }
  }
}

/** @param {Scene} scene @param {SideFields} side @param {boolean} counted */
function plate(scene, { player, spread }, counted) {
  const { hand, roles } = scene;
  const role = roles?.[player] ?? (hand.dealer === player && !hand.showdown && "dealer");
  const laid = hand.showdown?.knocker === player ? 0 : (hand.showdown?.layoffs.length ?? 0);
  const count = spread && counted && el("b", {}, String(spread.deadwood));
  return [
    el("b", {}, nameOf(scene, player)),
    role && el("span", {}, role === "box" ? "in the box" : role),
    laid > 0 && counted && el("span", {}, `laid off ${laid}`),
    count && el("span", { class: "count" }, "Deadwood ", count),
  ];
}
