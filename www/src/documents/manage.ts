// Renaming, duplicating and deleting a stored work, which may be the running one. Each rejects if storage refuses it.

import { bare, t } from "../language";
import { type Sandbox, titleOf } from "../sandbox";
import { type Card, firstDraft, newId } from "../store/records";
import { type Documents, OPENING_SOURCE } from ".";

export async function rename(sandbox: Sandbox, documents: Documents, id: string, name: string | null): Promise<void> {
  if (id !== documents.current.id) return documents.store.change(id, { name });
  sandbox.view.world.setAbout({ name });
  if (!(await documents.autosave.save())) throw new Error(documents.store.problem);
}

/** With its trials. */
export async function duplicate({ store }: Documents, { id, name, notebook }: Card): Promise<void> {
  const draft = firstDraft({ name: bare(t("{title} (copy)", { title: titleOf({ name }) })) }, await store.contents(id));
  const trials = (await store.trials(notebook)).map((trial) => ({
    ...trial,
    id: newId(),
    notebook: draft.card.notebook,
  }));
  await Promise.all([store.put(draft), ...trials.map((trial) => store.putTrial(trial))]);
}

/** The running work first gives way to the opening scene, or it would be stored again. */
export async function remove(documents: Documents, id: string): Promise<void> {
  if (id === documents.current.id) {
    const left = documents.current;
    documents.open(OPENING_SOURCE, t("It"));
    // So that it is not said to be kept.
    left.card = undefined;
    await documents.autosave.settled;
  }
  await documents.store.change(id, { deleted: Date.now() });
}
