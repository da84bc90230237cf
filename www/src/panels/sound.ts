import { t } from "../language";
import type { Sandbox } from "../sandbox";
import { toggle } from "../ui/controls";

/** The switch for sound, and its key. Every visit begins silent: a classroom's computers are shared. */
export function soundSwitch({ view, keys }: Sandbox): HTMLElement {
  const control = toggle(t("Sound"), set);

  function set(isOn: boolean): void {
    view.sound = isOn;
    control.show(isOn);
  }

  keys.bind({ key: "Shift+M", label: t("Sound"), run: () => set(!view.sound) });
  return control.element;
}
