// The lettering is HTML, so a picture of the canvas lacks it.

/** Paints what `layer` shows, where it shows it. `context` is in CSS pixels from the layer's corner. */
export function paintLettering(layer: HTMLElement, context: CanvasRenderingContext2D): void {
  const corner = layer.getBoundingClientRect();
  const stage = getComputedStyle(layer).getPropertyValue("--carom-stage");
  Object.assign(context, { textAlign: "center", textBaseline: "middle", lineJoin: "round", lineWidth: 3 });
  context.strokeStyle = stage;
  for (const element of layer.querySelectorAll("span, .lab-scale")) {
    const { x, y, width, height } = element.getBoundingClientRect();
    if (width === 0) continue;
    const [left, top] = [x - corner.x, y - corner.y];
    const style = getComputedStyle(element);
    const rule = Number.parseFloat(style.borderBottomWidth);
    const words = [
      element.textContent ?? "",
      left + width / 2,
      top + (height - rule) / 2,
      element.scrollWidth,
    ] as const;

    context.fillStyle = style.backgroundColor;
    context.fillRect(left, top, width, height);
    context.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    if (style.textShadow !== "none") context.strokeText(...words);
    context.fillStyle = style.color;
    context.fillText(...words);
    context.fillStyle = style.borderBottomColor;
    context.fillRect(left, top + height - rule, width, rule);
  }
}
