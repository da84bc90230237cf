// A graph, heard from its left to its right.

import toneIcon from "lucide-static/icons/audio-lines.svg";
import { speaker } from "../../../lib/sound";
import { t } from "../language";
import { button } from "../ui/controls";
import type { Chart } from "./curves";
import type { Lab } from "./lab";
import { extent } from "./numbers";

const [SECONDS, NOTES] = [3, 300];
/** In hertz, the pitch of the graph's least value. Its greatest is two octaves higher. */
const [LOWEST, OCTAVES] = [220, 2];
const LOUDNESS = 0.25;
/** A curve that varies by less than this share of its size is level, and not noise to be magnified. */
const LEVEL = 1e-4;

/** One graph sounds at a time. */
let sounding: { tone: OscillatorNode; of: HTMLElement } | undefined;

/** Plays the main curve of a `chart`, or stops it. */
export function toneButton(lab: Lab, name: string, chart: () => Chart): HTMLElement {
  const element = button({ label: t("Play {name} as a tone", { name }), icon: toneIcon, compact: true, run });

  function run(): void {
    const before = sounding;
    before?.tone.stop();
    sounding = undefined;
    if (before?.of === element) return;
    const { curves } = chart();
    const values = (curves.find(({ main }) => main) ?? curves.at(-1))?.y ?? new Float64Array();
    if (values.filter(Number.isFinite).length < 2) lab.sandbox.toast.show(t("Nothing is recorded yet."));
    else sounding = { tone: play(values), of: element };
  }

  return element;
}

function play(values: Float64Array): OscillatorNode {
  const { context } = speaker();
  const [least, greatest] = extent([values]);
  const range = Math.max(greatest - least, LEVEL * Math.abs(greatest)) || 1;
  const [tone, volume] = [new OscillatorNode(context, { type: "triangle" }), new GainNode(context, { gain: 0 })];
  const start = context.currentTime;
  for (let note = 0; note < NOTES; note++) {
    const height =
      (values[Math.round((note * (values.length - 1)) / (NOTES - 1))] - (least + greatest) / 2) / range + 0.5;
    const [time, isKnown] = [start + (SECONDS * note) / NOTES, Number.isFinite(height)];
    if (isKnown) tone.frequency.setValueAtTime(LOWEST * 2 ** (OCTAVES * height), time);
    // A sudden change would click.
    volume.gain.setTargetAtTime(isKnown ? LOUDNESS : 0, time, 0.01);
  }
  volume.gain.setTargetAtTime(0, start + SECONDS, 0.01);
  tone.connect(volume).connect(speaker());
  tone.onended = () => {
    if (sounding?.tone === tone) sounding = undefined;
  };
  tone.start(start);
  tone.stop(start + SECONDS + 0.1);
  return tone;
}
