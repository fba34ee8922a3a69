/** Remembers what the server promised and showed of a deal, and holds it to that at the end. */

import { Shelf } from "../memory.js";
import { fairDeck, fingerprint, randomCut } from "./fair.js";

/** @import { HandFields, NextDeal, Snapshot } from "../protocol.js" */
/**
 * Each of `seen` is a card, and then the places in the deck that it can have come from.
 * @typedef {{ deal: NextDeal, word: string, seen: string[], checked: boolean }} Testimony
 */

const testimonies = new Shelf("deals");
const UPCARD = 20;

/** @param {Snapshot} snapshot @param {number} hand */
const idOf = ({ game, you }, hand) => `${game} ${hand} ${you}`;

/** The word to cut with. It is stored before it is sent. @param {Snapshot} snapshot @param {NextDeal} deal */
export function cutFor(snapshot, deal) {
  /** @type {Testimony | undefined} */
  const known = testimonies.get(idOf(snapshot, deal.hand));
  // Only a lone player can undo the end of a hand, and so be offered a different next deal.
  const stands = deal.cutters.length > 1 || JSON.stringify(known?.deal) === JSON.stringify(deal);
  if (known && stands) return known.word;
  const word = randomCut();
  testimonies.put(idOf(snapshot, deal.hand), { deal, word, seen: [], checked: false });
  return word;
}

/** What is wrong with the deal, said once; or null. @param {Snapshot} snapshot */
export function witness(snapshot) {
  const { hand, players } = snapshot;
  /** @type {Testimony | undefined} */
  const known = hand && testimonies.get(idOf(snapshot, hand.number));
  if (!hand || !known || known.checked) return null;
  const seen = [...new Set([...known.seen, ...sightings(hand)])];
  const checked = hand.showdown !== null;
  if (checked || seen.length > known.seen.length) {
    testimonies.put(idOf(snapshot, hand.number), { ...known, seen: checked ? [] : seen, checked });
  }
  const names = players.map(({ name }) => name);
  return checked ? fault({ ...known, seen }, hand, names) : null;
}

/** @param {Testimony} testimony @param {HandFields} hand @param {string[]} names */
function fault({ deal, word, seen }, { secret, cuts, sides }, names) {
  const seats = sides.map(({ player }) => player);
  if (!secret || fingerprint(secret, deal.hand, seats, names) !== deal.fingerprint) {
    return "The deck is not the one that was promised before you cut.";
  }
  const isCut = [...deal.cuts, word].every((cut, at) => cuts[at] === cut);
  if (!isCut || cuts.length !== deal.cutters.length) return "Your cut was not used as it was made.";
  const deck = fairDeck(secret, cuts.join(" "));
  const isTrue = seen.every((sighting) => {
    const [card, ...places] = sighting.split(" ");
    return places.some((place) => deck[Number(place)] === card);
  });
  return isTrue ? null : "The cards that were dealt are not those of the promised deck.";
}

/** @param {HandFields} hand */
function sightings({ sides, history, first_upcard, dealer, showdown }) {
  const draws = history.filter(({ kind }) => kind === "stock");
  const found = draws.flatMap(({ card }, at) => (card ? [`${card} ${UPCARD + 1 + at}`] : []));
  if (first_upcard) found.push(`${first_upcard} ${UPCARD}`);
  for (const [seat, { player, spread }] of sides.entries()) {
    if (!spread) continue;
    const places = Array.from({ length: 10 }, (_, at) => seat * 10 + at);
    if (!first_upcard && player !== dealer) places.push(UPCARD);
    for (const [at, draw] of draws.entries()) {
      if (draw.player === player && !draw.card) places.push(UPCARD + 1 + at);
    }
    // Undo the player's moves: what is left was dealt to them, or drawn unseen.
    const laid = showdown?.knocker === player ? [] : (showdown?.layoffs ?? []);
    const held = new Set([
      ...spread.melds.flat(),
      ...spread.unmatched,
      ...laid.map((one) => one.card),
    ]);
    for (const { kind, card } of history.filter((move) => move.player === player).reverse()) {
      if (card) held[kind === "stock" || kind === "take" ? "delete" : "add"](card);
    }
    found.push(...[...held].map((card) => `${card} ${places.join(" ")}`));
  }
  return found;
}
