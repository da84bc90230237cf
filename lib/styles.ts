// Styles that are lent to the page's own elements, and taken back.

export type Styled = Element & ElementCSSInlineStyle;

/** Sets inline styles that nothing overrules, and returns a function that puts back what there was. */
export function lendStyles(element: Styled, styles: Record<string, string | false>): () => void {
  const { style } = element;
  const lent = Object.entries(styles).filter((entry): entry is [string, string] => entry[1] !== false);
  const [text, parsed] = [element.getAttribute("style"), style.cssText];
  const own = [...style]
    .filter((name) => lent.some(([shorthand]) => name.startsWith(shorthand)))
    .map((name) => [name, style.getPropertyValue(name), style.getPropertyPriority(name)] as const);
  for (const [name, value] of lent) style.setProperty(name, value, "important");
  return () => {
    for (const [name] of lent) style.removeProperty(name);
    for (const property of own) style.setProperty(...property);
    if (style.cssText !== parsed || element.getAttribute("style") === text) return;
    if (text === null) element.removeAttribute("style");
    else element.setAttribute("style", text);
  };
}

/** That of its top left corner, in pixels. */
export function cornerRadius(element: Element, shorterSide: number): number {
  const radius = getComputedStyle(element).borderTopLeftRadius;
  const pixels = (Number.parseFloat(radius) || 0) * (radius.endsWith("%") ? shorterSide / 100 : 1);
  return Math.min(pixels, shorterSide / 2);
}
