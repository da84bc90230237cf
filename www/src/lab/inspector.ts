import { t } from "../language";
import { choice } from "../ui/controls";
import { h, setText } from "../ui/dom";
import { brief } from "../ui/format";
import { PROPERTIES } from "../ui/properties";
import { DIGITS, PropertyFields } from "../ui/property-fields";
import type { Part, Progress } from "./instruments";
import type { Lab, Section } from "./lab";
import { isThing } from "./parts";
import { menu, type Options, remark, swatch, whenChanged } from "./widgets";

/** The properties of one part, to see and to type. */
export function inspector(lab: Lab): Section {
  const { instruments } = lab;
  const dot = swatch("");
  const parts = menu(t("Part to inspect"), (value) => lab.choose(JSON.parse(value)));
  const moment = choice(t("Values"), { start: t("At the start"), now: t("Now") }, (editing) => lab.update({ editing }));
  const [fields, caution] = [new PropertyFields((name) => lab.sandbox.wording(name, "part")), remark()];

  const lockable = [fields.major, fields.more].map((element) => h("fieldset", {}, element));

  const build = whenChanged(([part, atStart]: [Part, boolean]) =>
    fields.build({
      fields: PROPERTIES[part.kind],
      read: () => instruments.properties(part, atStart),
      change: (changes) => instruments.type(part, atStart, changes),
    }),
  );

  function refresh(progress: Progress): void {
    const { part } = lab;
    const atStart = showsStart(lab, part, progress);
    const properties = instruments.properties(part, atStart);
    const listed = instruments.parts(atStart);
    const keyOf = ({ kind, id }: Part): string => JSON.stringify({ kind, id });
    const options: Options = [...new Map([...listed, part].map((each) => [keyOf(each), instruments.nameOf(each)]))];
    parts.show({ options, value: keyOf(part) });
    dot.hidden = !isThing(part);
    dot.style.color = String(properties?.color ?? "");
    moment.show(atStart ? "start" : "now");

    build([part, atStart]);
    fields.show(properties, (key) => lab.sandbox.hides(key, part));
    for (const fieldset of lockable) fieldset.disabled = lab.setup.locked;
    setText(caution, properties ? cautionFor(lab, listed, atStart) : t("It is not in the scene at this moment."));
  }

  const top = h("div", { class: "lab-subject" }, dot, parts.element, moment.element);
  return { element: h("div", { class: "lab-inspector" }, top, lockable[0], caution, lockable[1]), refresh };
}

/** Typing into the start resets the run, so that is not offered unasked where it would throw away someone's play. */
export function showsStart({ setup, instruments }: Lab, part: Part, { improvised }: Progress): boolean {
  const isWanted = setup.editing ? setup.editing === "start" : !improvised;
  return isWanted && instruments.properties(part, true) !== null;
}

/** Says so where a typed value would seem to do nothing. */
function cautionFor({ part, instruments, sandbox }: Lab, listed: Part[], atStart: boolean): string {
  if (part.kind !== "ball" || sandbox.hides("restitution")) return "";
  const own = instruments.properties(part, atStart);
  if (own?.pinned) return t("A pinned ball has no velocity or spin.");
  const others = listed.filter(({ kind, id }) => kind === "ball" && id !== part.id);
  const theirs = others.length === 1 ? Number(instruments.properties(others[0], atStart)?.restitution) : 1;
  if (!(theirs < Number(own?.restitution))) return "";
  const [name, restitution] = [instruments.nameOf(others[0]), brief(theirs, DIGITS)];
  return t("Impacts with {name} take its smaller restitution, {restitution}.", { name, restitution });
}
