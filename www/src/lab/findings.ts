// What a trial keeps of a run: its inputs, and whichever results the run has.

import { inEnglish, inSentence, msg, t } from "../language";
import type { Finding } from "../store/records";
import { applies, PROPERTIES, type Property, pathOf, valueIn } from "../ui/properties";
import { readingHeadings, swinging, typedValue, withNoise } from "./columns";
import { MEASURES, MOMENTS, measuresOf, timed, total } from "./impacts";
import type { Entry, Instruments, Orbit, Part, Thing } from "./instruments";
import type { Lab } from "./lab";
import { largest } from "./numbers";
import { ELEMENTS } from "./orbit";
import { isSame, nameFor } from "./parts";
import { type Heading, named, totalOf } from "./quantities";

/** Of a bigger scene, only the world and the chosen parts count as inputs. */
const FEW_PARTS = 12;
const PEAKS_KEPT = 3;
/** Keys that follow from an open value, such as the place of a bob from the length of its rod. */
const POSE = ["position", "velocity", "angle", "from", "to", "at", "moment"];

const RESULTS = {
  disturbed: named(msg("Edited in mid-run")),
  stopwatch: named(msg("Stopwatch"), "s"),
  impact: named(msg("Time of impact"), "s"),
  period: named(msg("Period"), "s"),
  speed: named(msg("Top speed"), "m/s"),
  spin: named(msg("Top spin"), "rad/s"),
};
const peakHeight = (index: number): Heading => ({ label: t("Peak {number} height", { number: index + 1 }), unit: "m" });

const result = ({ label, unit }: Heading, value: number): Finding => ({
  label,
  unit,
  value: Number.isFinite(value) ? value : null,
  role: "result",
});

const partOf = (instruments: Instruments, { kind, id }: Part): Finding["part"] => ({
  kind,
  id,
  name: instruments.nameOf({ kind, id }),
});

/**
 * A lesson's open values and readings, where it has any. `trial` seeds the noise, and `stopwatch` may be NaN. They are
 * stored, so their labels are English.
 */
export function findingsOf(lab: Lab, trial: number, stopwatch: number): Finding[] {
  return inEnglish(() => find(lab, trial, stopwatch));
}

/** Every label that a finding may now be given, by its English. */
export function labelsShown(lab: Lab): Map<string, string> {
  const all = (): string[] => [
    ...Object.values(PROPERTIES).flatMap((kind) => kind.flatMap(({ label }) => [t(label), inSentence(t(label))])),
    ...MEASURES.flatMap(({ label }) => MOMENTS.flatMap((when) => [timed(label, when), totalOf(timed(label, when))])),
    ...[
      ...Object.values(RESULTS),
      ...ELEMENTS.map(([heading]) => heading),
      ...Array.from({ length: PEAKS_KEPT }, (_, index) => peakHeight(index)),
      ...lab.setup.inputs.flatMap((input) => typedValue(lab, input)?.heading ?? []),
      ...readingHeadings(lab),
    ].map(({ label }) => label),
  ];
  const shown = all();
  return new Map(inEnglish(all).map((english, index) => [english, shown[index]]));
}

function find(lab: Lab, trial: number, stopwatch: number): Finding[] {
  const { instruments, setup } = lab;
  const read = readingHeadings(lab).map((heading, index) => result(heading, instruments.read(setup.readings[index])));
  const noisy = (finding: Finding, index: number): Finding => ({
    ...finding,
    value: finding.value && withNoise(lab, finding.value, trial, index),
  });
  return [
    ...openValues(lab),
    ...inputs(lab),
    // The inputs are then not the whole story.
    ...(instruments.progress().disturbed ? [result(RESULTS.disturbed, 1)] : []),
    ...(read.length > 0 ? read : usualResults(lab)).map(noisy),
    ...(Number.isNaN(stopwatch) ? [] : [result(RESULTS.stopwatch, stopwatch)]),
  ];
}

function openValues(lab: Lab): Finding[] {
  return lab.setup.inputs.flatMap((input): Finding[] => {
    const typed = typedValue(lab, input);
    if (!typed || lab.sandbox.hides(input.key, typed.part)) return [];
    // Degrees come back from radians a rounding error off.
    const value = typeof typed.value === "number" ? Number(typed.value.toPrecision(12)) : null;
    return [{ ...typed.heading, value, role: "open", source: { of: input.of, key: input.key } }];
  });
}

function usualResults(lab: Lab): Finding[] {
  const { instruments, chosen } = lab;
  const orbit = chosen && instruments.orbit(chosen);
  const collision = instruments
    .impacts(0, instruments.progress().impacts)
    .find(({ parties }) => parties.length === 2 && parties.some((party) => isSame(party, chosen ?? party)));
  return [
    ...(orbit ? ofOrbit(orbit) : []),
    ...(collision ? ofCollision(instruments, collision) : []),
    ...(!chosen || orbit || collision ? [] : [...ofPeriod(lab, chosen), ...ofFlight(instruments, chosen)]),
  ];
}

/** Beside open values, the others show only where a student has changed them. */
function inputs({ instruments, part, chosen, setup, sandbox }: Lab): Finding[] {
  if (setup.locked) return [];
  const isLesson = setup.inputs.length > 0;
  const isOpen = (part: Part, property: Property): boolean =>
    setup.inputs.some(({ of, key }) => of === nameFor(part) && key === pathOf(property));
  const listed = instruments.parts(true);
  const picked = [listed[0], part, ...(chosen ? [chosen] : [])];
  return (listed.length <= FEW_PARTS ? listed : picked).flatMap((each) => {
    const properties = instruments.properties(each, true);
    if (!properties) return [];
    return PROPERTIES[each.kind]
      .filter((property) => !property.type && !property.derived && applies(property, properties))
      .filter((property) => !sandbox.hides(pathOf(property), each))
      .filter((property) => !isLesson || !(POSE.includes(property.key) || isOpen(each, property)))
      .map((property): Finding => {
        const [{ unit, minor, key }, label] = [property, t(property.label)];
        const value = valueIn(properties, property);
        return {
          ...(each.kind === "world" ? { label } : { label: inSentence(label), part: partOf(instruments, each) }),
          unit,
          value: typeof value === "number" ? value : null,
          role: isLesson || (minor && key !== "attraction") || key === "dt" ? "minor" : "input",
          source: { of: nameFor(each), key: pathOf(property) },
        };
      });
  });
}

function ofOrbit(orbit: Orbit): Finding[] {
  const [squared, cubed] = [(orbit.timedPeriod ?? orbit.period) ** 2, orbit.semiMajorAxis ** 3];
  const elements = ELEMENTS.map(([heading, read]) => result(heading, read(orbit)));
  return [
    ...elements.slice(0, 3),
    result({ label: "T²/a³", unit: "s²/m³" }, squared / cubed),
    result({ label: "T²", unit: "s²" }, squared),
    result({ label: "a³", unit: "m³" }, cubed),
    ...elements.slice(3),
  ];
}

function ofCollision(instruments: Instruments, entry: Entry): Finding[] {
  const measures = measuresOf(entry);
  const totals = measures
    .filter(({ adds }) => adds)
    .flatMap((measure) =>
      MOMENTS.map((when) =>
        result({ ...measure, label: totalOf(timed(measure.label, when)) }, total(entry, measure, when)),
      ),
    );
  const velocities = entry.parties.flatMap((party) =>
    measures
      .filter(({ adds }) => !adds)
      .map(({ label, unit, read }) => ({
        ...result({ label: timed(label, "after"), unit }, read(party.after)),
        part: partOf(instruments, party),
      })),
  );
  return [...totals, ...velocities, result(RESULTS.impact, entry.time)];
}

function ofPeriod(lab: Lab, thing: Thing): Finding[] {
  const period = lab.instruments.read({ take: "period", y: swinging(lab), of: nameFor(thing) });
  return Number.isNaN(period) ? [] : [result(RESULTS.period, period)];
}

function ofFlight(instruments: Instruments, thing: Thing): Finding[] {
  if (instruments.withholds(thing, "speed")) return [];
  const peaks = instruments.peaks(thing, "height").slice(0, PEAKS_KEPT);
  // The instant before an impact falls between steps, and is often the fastest of all.
  const parties = instruments.impacts(0, instruments.progress().impacts).flatMap(({ parties }) => parties);
  const strikes = parties.filter((party) => isSame(party, thing)).map(({ before }) => Math.hypot(...before.velocity));
  return [
    result(RESULTS.speed, largest([instruments.column(thing, "speed"), strikes])),
    ...(thing.kind === "body" ? [result(RESULTS.spin, largest([instruments.column(thing, "spin")]))] : []),
    ...peaks.map(({ value }, index) => result(peakHeight(index), value)),
  ];
}
