import { type Message, msg, t } from "../language";

/** By the engine's word for a kind of part, a type of joint, or the form of a body or a region. */
const NAMES: Record<string, Message> = {
  world: msg("World"),
  ball: msg("Ball"),
  body: msg("Body"),
  wall: msg("Wall"),
  spring: msg("Spring"),
  rod: msg("Rod"),
  joint: msg("Joint"),
  emitter: msg("Emitter"),
  region: msg("Region"),
  hinge: msg("Hinge"),
  weld: msg("Weld"),
  slider: msg("Slider"),
  rope: msg("Rope"),
  gear: msg("Gear"),
  box: msg("Box"),
  wheel: msg("Wheel"),
  arc: msg("Arc"),
  shape: msg("Shape"),
  sensor: msg("Sensor"),
  liquid: msg("Liquid"),
  "electric field": msg("Electric field"),
  "magnetic field": msg("Magnetic field"),
};

export function kindName(kind: string): string {
  return t(NAMES[kind] ?? kind);
}

/** What a part with no name is called. */
export function numbered({ kind, id }: { kind: string; id: number }): string {
  return `${kindName(kind)} ${id}`;
}
