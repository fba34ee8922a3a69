/** Dragging a card, by finger, pen or mouse. A press that hardly moves stays a tap. */

const LEAST = 10;

/**
 * `drop` returns true if the card is to stay where it was let go, until the table is drawn again.
 * @typedef {object} Drag
 * @property {HTMLElement} card
 * @property {(x: number, y: number) => void} [over]
 * @property {(x: number, y: number) => boolean} drop
 * @property {() => void} putBack
 */

/** @param {HTMLElement} area @param {(pressed: Element) => Drag | null} begin */
export function draggable(area, begin) {
  let dragged = false;
  /** @type {AbortController | undefined} */
  let following;

  area.addEventListener("pointerdown", (down) => {
    if (!down.isPrimary || down.button !== 0 || !(down.target instanceof Element)) return;
    dragged = false;
    following?.abort();
    const drag = begin(down.target);
    if (!drag) return;
    following = new AbortController();
    const options = { signal: following.signal };

    /** @param {PointerEvent} event */
    const move = (event) => {
      const [x, y] = [event.clientX - down.clientX, event.clientY - down.clientY];
      if (event.pointerId !== down.pointerId || (!dragged && Math.hypot(x, y) < LEAST)) return;
      dragged = true;
      drag.card.classList.add("held");
      drag.card.style.translate = `${x}px ${y}px`;
      drag.over?.(event.clientX, event.clientY);
    };
    /** @param {PointerEvent} event */
    const end = (event) => {
      if (event.pointerId !== down.pointerId) return;
      following?.abort();
      if (!dragged) return;
      if (event.type === "pointercancel" || !drag.drop(event.clientX, event.clientY)) {
        drag.putBack();
      }
    };
    addEventListener("pointermove", move, options);
    addEventListener("pointerup", end, options);
    addEventListener("pointercancel", end, options);
  });

  // Or Chromium takes a quick drag for a fling, and the next tap for stopping it.
  area.addEventListener("touchmove", (event) => dragged && event.preventDefault(), {
    passive: false,
  });

  // A drag ends in a click, which is not a tap. A click from the keyboard has no `detail`.
  /** @param {MouseEvent} event */
  const swallow = (event) => dragged && event.detail > 0 && event.stopPropagation();
  area.addEventListener("click", swallow, { capture: true });
}

/** @param {Element} element @param {number} x @param {number} y @param {number} margin */
export function isOver(element, x, y, margin) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return x > left - margin && x < right + margin && y > top - margin && y < bottom + margin;
}
