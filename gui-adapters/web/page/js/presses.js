// One click too many. A dialog that closes, a menu that folds or a page that scrolls puts something
// else under the pointer, and the second half of a double click would press that.

const DOUBLE_CLICK_MS = 500;
/** How far the second half may land from the first. */
const SAME_PLACE_PX = matchMedia("(pointer: coarse)").matches ? 16 : 4;
const CONTROLS = "button, a, label, input, select, textarea";

export function ignoreStrayPresses() {
  /** @type {{control: Element | null, x: number, y: number, time: number}} */
  let last = { control: null, x: 0, y: 0, time: 0 };
  let isStray = false;

  /** @param {MouseEvent} event */
  function swallow(event) {
    // A click that comes from a key or a script has no count.
    if (!isStray || event.detail === 0) return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** @param {MouseEvent} event A tap sends one too. */
  function press(event) {
    const { target, clientX, clientY, timeStamp: time } = event;
    const { control, x, y } = last;
    const isSecond =
      time - last.time < DOUBLE_CLICK_MS && Math.hypot(clientX - x, clientY - y) < SAME_PLACE_PX;
    isStray = isSecond && control !== null && !control.contains(document.elementFromPoint(x, y));
    if (isStray) return swallow(event);
    last = {
      control: target instanceof Element ? target.closest(CONTROLS) : null,
      x: clientX,
      y: clientY,
      time,
    };
  }

  addEventListener("mousedown", press, { capture: true });
  addEventListener("click", swallow, { capture: true });
}
