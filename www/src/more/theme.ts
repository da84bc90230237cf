import { msg } from "../language";
import { recall, remember } from "../ui/storage";

export const THEMES = { system: msg("System"), light: msg("Light"), dark: msg("Dark") };
export type Theme = keyof typeof THEMES;

const KEY = "carom:theme";

/** The user's choice at an earlier visit. */
export function storedTheme(): Theme {
  const theme = recall(KEY);
  return theme === "light" || theme === "dark" ? theme : "system";
}

/** Recolours the page, and fires `carom-theme` on the window for whatever paints its own canvas. */
export function showTheme(theme: Theme): void {
  document.documentElement.dataset.theme = theme;
  dispatchEvent(new Event("carom-theme"));
}

export function storeTheme(theme: Theme): void {
  remember(KEY, theme);
}
