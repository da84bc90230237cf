import type { Documents } from "../documents";
import { saveFile } from "../documents/capture";
import { spoken, t } from "../language";
import { LANGUAGES, type Language, languageOf } from "../language/languages";
import { chooseLanguage, chosenLanguage } from "../language/loading";
import type { Sandbox } from "../sandbox";
import { note } from "../ui/controls";
import { h } from "../ui/dom";
import { forget, recall, remember } from "../ui/storage";

/** Set across the reload, so that the menu is found as it was left. */
const CHOOSING = "carom:language:choosing";

/** The menu of languages. Choosing one stores the work and reloads the page; `reveal` then shows the menu again. */
export function languageMenu(sandbox: Sandbox, documents: Documents, reveal: () => void): HTMLElement {
  const option = ({ code, name }: Language): HTMLElement => h("option", { value: code, lang: code }, name);
  const unreviewed = LANGUAGES.filter(({ isReviewed }) => !isReviewed);
  const menu = h(
    "select",
    { id: "language" },
    h("option", { value: "" }, t("As the browser")),
    ...LANGUAGES.filter(({ isReviewed }) => isReviewed).map(option),
    h("optgroup", { label: t("Machine-made, not yet reviewed") }, ...unreviewed.map(option)),
  );
  menu.value = chosenLanguage()?.code ?? "";
  menu.addEventListener("change", async () => {
    chooseLanguage(languageOf(menu.value));
    if ((await documents.autosave.save()) && !documents.store.holdsWork) {
      remember(CHOOSING, "true");
      return location.reload();
    }
    const action = { label: t("Save file"), run: () => saveFile(sandbox, "now") };
    sandbox.toast.show(t("Your work cannot be stored. Save it, and then reload the page to change language."), action);
  });

  void documents.started.then(() => {
    const wanted = chosenLanguage();
    if (wanted && wanted !== spoken().language)
      sandbox.toast.show(t("{language} could not be loaded.", { language: wanted.name }));
    if (!recall(CHOOSING)) return;
    forget(CHOOSING);
    reveal();
    menu.focus();
  });

  const caution = t(
    "A machine made this translation, and nobody has reviewed it yet. docs/languages.md in Carom's source says how to correct it.",
  );
  return h(
    "div",
    { class: "language" },
    h("label", { for: menu.id }, t("Language")),
    h("span", { class: "field-box" }, menu),
    spoken().language.isReviewed ? "" : note(caution),
  );
}
