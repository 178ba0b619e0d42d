// Taps, long presses and pinches.

const HOLD_MILLISECONDS = 450;
const SLOP_PIXELS = 10;

/** `onhold` is for a right click, or a finger that stays put. */
export function followPresses(element, ontap, onhold) {
  let press = null;
  let isMouse = true;
  const end = () => {
    clearTimeout(press?.timer);
    press = null;
  };
  element.addEventListener("pointerdown", (event) => {
    end();
    isMouse = event.pointerType === "mouse";
    if (!event.isPrimary || event.button !== 0) return;
    const hold = () => {
      end();
      onhold(event);
    };
    press = { event, timer: onhold && !isMouse ? setTimeout(hold, HOLD_MILLISECONDS) : null };
  });
  element.addEventListener("pointermove", ({ clientX, clientY }) => {
    const start = press?.event;
    if (start && Math.hypot(clientX - start.clientX, clientY - start.clientY) > SLOP_PIXELS) end();
  });
  element.addEventListener("pointerup", () => {
    const start = press?.event;
    end();
    if (start) ontap(start);
  });
  element.addEventListener("pointercancel", end);
  element.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    // Some phones call a long press a right click too, and it must not count twice.
    if (!isMouse) return;
    end();
    onhold?.(event);
  });
}

/** Tells `onpinch` how much two fingers spread, and from where to where their middle moved. */
export function followPinch(element, onpinch) {
  let last = null;
  const follow = (event) => {
    const [one, other] = event.touches;
    const now = event.touches.length === 2 && {
      clientX: (one.clientX + other.clientX) / 2,
      clientY: (one.clientY + other.clientY) / 2,
      span: Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) || 1,
    };
    if (now && event.cancelable) event.preventDefault();
    if (now && last) onpinch(now.span / last.span, last, now);
    last = now;
  };
  for (const type of ["touchstart", "touchmove", "touchend", "touchcancel"]) {
    element.addEventListener(type, follow, { passive: false });
  }
}
