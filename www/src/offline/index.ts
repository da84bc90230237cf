// The page's side of the service worker, and of being an installed app.

import type { Documents } from "../documents";
import { MESSAGE_ID } from "../documents/message";
import { t } from "../language";
import type { Sandbox } from "../sandbox";
import { h } from "../ui/dom";

/** Does nothing from disk, or in a page that was saved as one file. */
export function keepOffline(sandbox: Sandbox, documents: Documents): void {
  if (!location.protocol.startsWith("http") || document.getElementById(MESSAGE_ID)) return;
  document.head.append(h("link", { rel: "manifest", href: "app/manifest.json" }));
  navigator.serviceWorker
    ?.register("service-worker.js")
    .then((registration) => watchForUpdates(registration, sandbox, documents))
    .catch((error) => console.warn("Carom will need the network.", error));
}

/** A new version waits until no page runs on the old one, whose files it would replace. */
function watchForUpdates(registration: ServiceWorkerRegistration, { toast }: Sandbox, { autosave }: Documents): void {
  const { serviceWorker } = navigator;

  /** What stands in the way is told only to a user who `hasAsked`. */
  async function update(hasAsked: boolean): Promise<void> {
    const tell = (message: string): unknown => hasAsked && toast.show(message);
    serviceWorker.oncontrollerchange = () => void autosave.save().then(() => location.reload());
    serviceWorker.onmessage = () => tell(t("Close Carom's other tabs first, and then reload."));
    if (await autosave.save()) registration.waiting?.postMessage(null);
    else tell(t("Save your work to a file first, as it cannot be stored here."));
  }

  function offer(): void {
    if (!registration.waiting || !serviceWorker.controller) return;
    toast.show(t("A new version of Carom is ready."), { label: t("Update"), run: () => void update(true) });
  }

  const watch = (): void => registration.installing?.addEventListener("statechange", offer);
  registration.addEventListener("updatefound", watch);
  watch();
  // A reload alone would leave the old version in charge.
  if (registration.waiting && serviceWorker.controller) void update(false);
}
