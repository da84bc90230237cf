// Finds controls that a person could not read or reach.

/** Runs in the page, and returns a sentence for each fault. */
export function findFaults() {
  const CONTROLS = "button, input, select, summary, textarea";
  /** Boxes are laid out in fractions of a pixel, and some of their sizes are rounded. */
  const ROUNDING = 1;
  const nameOf = (element) => element.ariaLabel || element.textContent || element.value || element.className;
  /** What lies behind a dialog is out of reach by design. */
  const scope = document.querySelector("dialog[open]") ?? document;
  const shown = (selector) =>
    [...scope.querySelectorAll(selector)].filter((each) => each.checkVisibility({ visibilityProperty: true }));
  const faults = [];

  /** The part of `element` that is on show. It is a fault to lose any, except to a box that scrolls that way. */
  function visiblePart(element) {
    const box = element.getBoundingClientRect().toJSON();
    const scrolled = new Set();
    for (let parent = element.parentElement; parent !== document.documentElement; parent = parent.parentElement) {
      const { overflowY } = getComputedStyle(parent);
      if (overflowY === "visible" && parent !== document.body) continue;
      if (overflowY === "auto") scrolled.add("top");
      // Only a table of data may need scrolling sideways.
      if (parent.matches(".lab-scroller:not(.lab-tall)")) scrolled.add("left");
      const frame = parent.getBoundingClientRect();
      for (const [low, high] of Object.entries({ left: "right", top: "bottom" })) {
        const isCut = box[low] < frame[low] - ROUNDING || box[high] > frame[high] + ROUNDING;
        if (isCut && !scrolled.has(low)) faults.push(`${nameOf(element)} is cut off by .${parent.className}`);
        [box[low], box[high]] = [Math.max(box[low], frame[low]), Math.min(box[high], frame[high])];
      }
    }
    return box;
  }

  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > ROUNDING &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > ROUNDING;
  const parts = shown(`${CONTROLS}, .caption p, .color-legend, .toast span, .lab-impact`).map((each) => [
    each,
    visiblePart(each),
  ]);
  parts.forEach(([element, box], index) => {
    for (const [other, otherBox] of parts.slice(0, index)) {
      if (overlap(box, otherBox)) faults.push(`${nameOf(element)} overlaps ${nameOf(other)}`);
    }
  });
  for (const element of shown("button, .bar, .scene-name, .segments span, .label, .field label > *, dt, dd, h3")) {
    const spills = element.scrollWidth > element.clientWidth + ROUNDING;
    if (spills) faults.push(`${nameOf(element)} does not fit in its box`);
  }
  for (const menu of shown(".lab-menu")) {
    const whole = menu.cloneNode(true);
    Object.assign(whole, { value: menu.value }).style.cssText = "position: fixed; max-width: none";
    menu.after(whole);
    if (whole.offsetWidth > menu.offsetWidth + ROUNDING) faults.push(`${nameOf(menu)} is cut short`);
    whole.remove();
  }
  for (const element of shown("button, .segments span, .caption .line:not(.note), .scene-name")) {
    // Some fonts reach a little beyond their lines.
    const spills = element.scrollHeight > element.clientHeight + parseFloat(getComputedStyle(element).fontSize) / 2;
    if (spills) faults.push(`${nameOf(element)} is too tall for its box`);
  }
  return faults;
}

/** Runs in the page: a sentence for each label over the stage that is cut by its edge, or lies on another. */
export function findCrowdedLabels() {
  const stage = document.querySelector("#stage").getBoundingClientRect();
  const common = (a, b) =>
    Math.max(0, Math.min(a.right, b.right) - Math.max(a.left, b.left)) *
    Math.max(0, Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));
  const labels = [...document.querySelectorAll(".lab-lettering span")]
    .map((label) => [label.textContent, label.getBoundingClientRect()])
    .filter(([, box]) => common(box, stage) > 0);
  return labels.flatMap(([text, box], index) => [
    ...(common(box, stage) < 0.99 * box.width * box.height ? [`${text} is cut off`] : []),
    ...labels
      .slice(0, index)
      .flatMap(([other, its]) => (common(box, its) > box.height ? `${text} lies on ${other}` : [])),
  ]);
}
