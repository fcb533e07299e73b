// Watches the presses on a page, so that a test knows what each one hit.
(() => {
  const presses = {
    log: [],
    aim: undefined, // a selector, for the next press alone
    missed: false, // the last press was aimed, and did not both begin and end on its element
    find(selector, across, down) {
      const node = [...document.querySelectorAll(selector)].find((node) => node.checkVisibility() && !node.disabled);
      node.scrollIntoView({ block: "nearest" });
      const box = node.getBoundingClientRect();
      return { X: box.left + across * box.width, Y: box.top + down * box.height };
    },
  };
  let [aimed, stray] = [undefined, false];
  const watch = (event) => {
    const { type, target, timeStamp } = event;
    if (!event.isTrusted) return;
    if (type === "pointerdown") {
      aimed = presses.aim && target.closest(presses.aim);
      stray = presses.missed = aimed === null;
      presses.aim = undefined;
    }
    if (type === "pointerup" && aimed) presses.missed = !aimed.contains(target);
    const hit = target.closest("button, a, [id]") ?? target;
    if (!type.startsWith("mouse")) presses.log.push(`${Math.round(timeStamp)} ms: ${type} on ${hit.cloneNode().outerHTML.slice(0, 100)}`);
    // The page hears nothing of a press that began on something else.
    if (stray) event.stopImmediatePropagation();
    if (stray) event.preventDefault();
  };
  for (const type of ["pointerdown", "mousedown", "pointerup", "pointercancel", "mouseup", "click"]) addEventListener(type, watch, true);
  globalThis.presses = presses;
})();
