// What does not fit a phone of some width, in words.
((width) => {
  const faults = [];
  const name = (node) => `${node.localName} "${(node.ariaLabel || node.textContent || node.id).slice(0, 40)}"`;
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;
  const scrolled = scrollY;
  scrollTo(0, 0);
  if (document.documentElement.scrollWidth > width) faults.push(`the page is ${document.documentElement.scrollWidth} pixels wide`);
  const boards = [...document.querySelectorAll(".board canvas")].filter((node) => node.checkVisibility());
  for (const board of boards) {
    if (board.getBoundingClientRect().bottom > innerHeight + 1) faults.push("the board runs past the foot of the screen");
  }
  const shown = (node) => node.checkVisibility() && !node.closest("dialog") && node.ariaHidden !== "true";
  for (const control of [...document.querySelectorAll("button, a, select, input, summary")].filter(shown)) {
    let box = control.getBoundingClientRect();
    if (control.matches("button, .button") && control.scrollWidth > control.clientWidth + 1) faults.push(`${name(control)} cuts its words`);
    for (let outer = control.parentElement; outer !== document.body; outer = outer.parentElement) {
      const [{ overflowX, overflowY, display }, room] = [getComputedStyle(outer), outer.getBoundingClientRect()];
      const past = box.left < room.left - 1 || box.right > room.right + 1 || box.top < room.top - 1 || box.bottom > room.bottom + 1;
      if (!past || display === "contents" || (overflowX === "visible" && overflowY === "visible")) continue;
      if (!/auto|scroll/.test(overflowX + overflowY)) faults.push(`${name(control)} is cut off by .${outer.className}`);
      box = room; // it can be scrolled to
    }
    if (box.left < -1 || box.right > width + 1) faults.push(`${name(control)} runs past the side`);
    if (boards.some((board) => overlap(box, board.getBoundingClientRect()))) faults.push(`${name(control)} covers the board`);
    // What a game is played with is in sight together with the board; under a card, only the card's first button need be.
    const needed = document.querySelector(".dock .card") ? ".dock .primary" : globalThis.play?.signal?.aborted === false && ".pad *";
    if (needed && control.matches(needed) && box.bottom > innerHeight + 1) faults.push(`${name(control)} is below the screen`);
  }
  scrollTo(0, scrolled);
  return faults;
})
