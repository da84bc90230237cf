import { nameOf } from "./key-names";

export interface Binding {
  /** As `KeyboardEvent.key`, with letters in capitals and `Space` for the bar, after `Ctrl+` and `Shift+` in that order. */
  key: string;
  /** What it does, for a list of keys. */
  label: string;
  /** Whether holding the key does it again. */
  repeats?: boolean;
  /** When it applies, if not always. Of the bindings that apply to a key, the latest wins. */
  when?: () => boolean;
  run: () => void;
}

const TAKES_SPACE = "button, a, summary, select, [type=checkbox], [type=color], [type=radio]:not(:checked)";

/** Every keyboard shortcut on the page. `Ctrl` stands for ⌘ too. */
export class Keys {
  readonly bindings: Binding[] = [];

  constructor() {
    const isClicked = watchClicks();
    document.addEventListener("keydown", (event) => {
      const [key, { target }] = [nameOf(event), event];
      if (key === undefined || event.defaultPrevented || belongsTo(target, key, isClicked(target))) return;
      const binding = this.bindings.filter((each) => each.key === key && (each.when?.() ?? true)).pop();
      if (!binding) return;
      event.preventDefault();
      // Or the control would show a focus ring, as if the key had been its own.
      if (key === "Space" && target instanceof HTMLElement && target.matches(TAKES_SPACE)) target.blur();
      if (binding.repeats || !event.repeat) binding.run();
    });
  }

  bind(binding: Binding): void {
    this.bindings.push(binding);
  }
}

/** Tells whether a pointer gave an element its focus. `:focus-visible` cannot, since any key turns it on. */
function watchClicks(): (target: EventTarget | null) => boolean {
  let clicked: EventTarget | null = null;
  let isPointing = false;
  const note = ({ type }: Event): void => {
    isPointing = type === "pointerdown";
    if (isPointing) clicked = document.activeElement;
  };
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, note, { capture: true });
  addEventListener("focusin", ({ target }) => {
    // A window that comes back to the front focuses the same element again.
    if (target !== clicked) clicked = isPointing ? target : null;
  });
  return (target) => target === clicked;
}

/** Whether the focused control needs `key` for itself. One that was only clicked leaves Space to the page. */
function belongsTo(target: EventTarget | null, key: string, isClicked: boolean): boolean {
  if (!(target instanceof Element) || key === "Escape") return false;
  if (key === "Space" && target.matches(TAKES_SPACE)) return !isClicked;
  const moves = /Arrow|Page|Home|End/.test(key);
  // Typing finds an option. After a pick with the pointer, signs such as ] are shortcuts again.
  if (target.matches("select")) return moves || !(key.startsWith("Ctrl+") || (isClicked && /^\W$/.test(key)));
  if (target.matches("[type=range], [type=radio]")) return moves;
  if (target.matches(TAKES_SPACE)) return key.endsWith("Enter");
  return target.matches("input, textarea");
}
