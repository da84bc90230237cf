type Attributes = Record<string, string | number | boolean | undefined>;

/** Makes an element. An attribute that is `false` or `undefined` is left out, and a string child is always text. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...children);
  return element;
}

/** `svg` is the text of a bundled icon, never a user's. */
export function icon(svg: string): HTMLElement {
  const holder = h("span", { class: "icon", "aria-hidden": "true" });
  holder.innerHTML = svg;
  return holder;
}

/** Leaves the page alone when the text is the same, so that it is cheap to call at every frame. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}
