// Plays the notes that src/stage/sound.rs chooses.

/** The numbers of one note. */
const STRIDE = 5;
/** In seconds. A note is held back this long, about as long as its picture takes, so that it is never late. */
const LEAD = 0.04;
const ATTACK = 0.002;
/** Across all views. */
const MOST_RINGING = 24;

let output: DynamicsCompressorNode | undefined;
let ringing = 0;
/** The audio clock less that of the frames. It is kept steady, or else notes would lose their spacing. */
let offset = Number.NEGATIVE_INFINITY;

/** The way to the loudspeaker, which nothing can overload. A browser keeps it silent until the user's first gesture. */
export function speaker(): AudioNode {
  if (!output) {
    const context = new AudioContext();
    output = new DynamicsCompressorNode(context, { threshold: -18, ratio: 8 });
    output.connect(context.destination);
    for (const type of ["pointerup", "keydown"]) addEventListener(type, () => void context.resume(), { capture: true });
  }
  return output;
}

export function playNotes(notes: Float64Array): void {
  const { context } = speaker();
  // A clock that stands still would let them all go at once when it starts.
  if (context.state !== "running") return;
  for (let at = 0; at < notes.length && ringing < MOST_RINGING; at += STRIDE) {
    const [time, frequency, gain, ring, pan] = notes.subarray(at, at + STRIDE);
    const wait = time + offset - context.currentTime;
    if (wait < 0 || wait > 3 * LEAD) offset = context.currentTime + LEAD - time;
    const start = time + offset;
    const [tone, envelope] = [new OscillatorNode(context, { frequency }), new GainNode(context, { gain: 0 })];
    // Each note of a crowd is softer, so that the crowd is a murmur.
    const peak = (0.6 * gain) / Math.sqrt(1 + ringing++ / 2);
    envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(peak, start + ATTACK);
    envelope.gain.exponentialRampToValueAtTime(peak / 1000, start + ring);
    tone
      .connect(envelope)
      .connect(new StereoPannerNode(context, { pan: 0.7 * pan }))
      .connect(speaker());
    tone.onended = () => ringing--;
    tone.start(start);
    tone.stop(start + ring);
  }
}
