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

/** Every keyboard shortcut on the page. `Ctrl` stands for ⌘ too. */
export class Keys {
  readonly bindings: Binding[] = [];

  constructor() {
    document.addEventListener("keydown", (event) => {
      if (event.defaultPrevented || event.altKey || belongsToControl(event)) return;
      const key = nameOf(event);
      const binding = this.bindings.filter((each) => each.key === key && (each.when?.() ?? true)).pop();
      if (!binding) return;
      event.preventDefault();
      if (binding.repeats || !event.repeat) binding.run();
    });
  }

  bind(binding: Binding): void {
    this.bindings.push(binding);
  }
}

function nameOf({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): string {
  const name = key === " " ? "Space" : key.length === 1 ? key.toUpperCase() : key;
  // Whether a sign such as ? takes Shift depends on the keyboard.
  const shifted = shiftKey && /^[A-Z]/.test(name);
  return `${ctrlKey || metaKey ? "Ctrl+" : ""}${shifted ? "Shift+" : ""}${name}`;
}

function belongsToControl({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof Element) || key === "Escape") return false;
  if (target.matches("select")) return /^(Arrow|Page|Home|End|Enter| )/.test(key);
  if (target.matches("[type=range], [type=radio]")) return /^(Arrow|Page|Home|End)/.test(key);
  if (target.matches("button, a, summary, [type=checkbox]")) return key === " " || key === "Enter";
  return target.matches("input, textarea");
}
