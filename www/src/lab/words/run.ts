// What has happened in a run, in sentences.

import { inSentence, t } from "../../language";
import { amount, brief, series } from "../../ui/format";
import { otherSide } from "../impacts";
import type { Lab } from "../lab";
import { measured } from "../numbers";
import type { Pairs } from "../widgets";

/** No more are listed. The lab's own tables have them all. */
const MOST_EVENTS = 30;
/** So few events are read out as the run stops. */
const FEW_EVENTS = 3;

/** The count of impacts comes with the world's energy, and summing that of more parts would be felt. */
const CROWD = 2000;

/** The impacts of what is recorded and the crossings of photogates, up to the moment on show and in their order. */
export function eventsOf({ instruments, sandbox }: Lab): string[] {
  const count = Math.min(instruments.progress().impactsSoFar, MOST_EVENTS);
  const impacts = instruments.impacts(0, count).map((entry): [number, string] => {
    const [time, name] = [measured(entry.time, "s"), instruments.nameOf(entry.parties[0])];
    const other = entry.edge ? inSentence(otherSide(instruments, entry)) : otherSide(instruments, entry);
    return [entry.time, t("At {time}, {name} hits {other}.", { time, name, other })];
  });
  const passes = instruments.passes().map(({ time: when, thing, gate }): [number, string] => {
    const [time, name] = [measured(when, "s"), instruments.nameOf(thing)];
    return [when, t("At {time}, {name} crosses gate {gate}.", { time, name, gate })];
  });
  const now = sandbox.status.time;
  const events = [...impacts, ...passes].filter(([time]) => time <= now).sort(([a], [b]) => a - b);
  return events.slice(0, MOST_EVENTS).map(([, sentence]) => sentence);
}

/** The time, how many impacts there have been, and the `readings`, or else where the chosen thing has got to. */
export function stateOf(lab: Lab, readings: Pairs): string[] {
  const { world } = lab.sandbox.view;
  const time = measured(world.time, "s");
  const count = lab.sandbox.status.parts <= CROWD ? world.totals().impacts : undefined;
  const values = readings.map(([label, value]) => t("{label}: {value}.", { label, value }));
  return [
    count === undefined
      ? t("After {time}.", { time })
      : t("After {time}: {count, plural, =0 {no impacts} one {# impact} other {# impacts}}.", { time, count }),
    ...(values.length > 0 ? values : whereabouts(lab)),
  ];
}

/** What is read out as a run stops. */
export function outcomeOf(lab: Lab, readings: Pairs): string[] {
  const [events, [first, ...rest]] = [eventsOf(lab), stateOf(lab, readings)];
  return [t("Stopped."), first, ...(events.length <= FEW_EVENTS ? events : []), ...rest];
}

function whereabouts({ instruments, chosen, sandbox }: Lab): string[] {
  const { tracked } = instruments.progress();
  const thing = chosen ?? (tracked.length === 1 ? tracked[0] : null);
  const now = thing && instruments.properties(thing, false);
  if (!thing || !now || sandbox.hides("position", thing) || sandbox.hides("velocity", thing)) return [];
  const place = amount(series((now.position as number[]).map((length) => brief(length, 3))), "m");
  const speed = measured(Math.hypot(...((now.velocity ?? []) as number[])), "m/s");
  return [t("{name} is at {place}, with a speed of {speed}.", { name: instruments.nameOf(thing), place, speed })];
}
