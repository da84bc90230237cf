// What a link or a saved web page says: a scene's text, after a line with whatever a scene has no key for.

import { type About, World } from "../../../lib";
import { t } from "../language";
import { ENTRIES, startsOf } from "./catalogue";
import type { Source } from "./open-work";
import { startOf } from "./replay";
import { MOST_ROOMS, type Room } from "./rooms";

/** No scene begins so. */
const MARK = "with ";
/** The id of the element in which a saved web page has its message. */
export const MESSAGE_ID = "message";
const FASTEST = 10;
/** Pixels. */
const LARGEST_ROOM = 16_384;

export interface Preface {
  /** The gallery scene that it came from, which has the counter and the starts. */
  gallery?: string;
  /** Or else the text that it came from, if that has starts. */
  origin?: string;
  start?: string;
  speed?: number;
  /** With no scene after it: how to come to the moment from the gallery scene's start. */
  replay?: { rooms: Room[]; steps: number; about: About };
}

export function writeMessage(preface: Preface, scene = ""): string {
  const line = JSON.stringify(preface);
  return line === "{}" ? scene : `${MARK}${line}\n${scene}`;
}

/** Anyone may have written it, so this throws an `Error` that says what is wrong. */
export function readMessage(message: string): Source {
  if (!message.startsWith(MARK)) return { text: message, hasAddress: true };
  const [line] = message.split("\n", 1);
  const { gallery, origin, start, speed = 1, replay }: Preface = Object(JSON.parse(line.slice(MARK.length)));
  const scene = message.slice(line.length + 1);

  const entry = ENTRIES.find(({ id }) => id === gallery);
  if (origin !== undefined) new World(String(origin)).free();
  const text = entry?.text ?? String(origin ?? scene);
  if (!(typeof speed === "number" && speed > 0 && speed <= FASTEST)) throw new Error(t("its speed is out of range"));
  if (!replay) {
    // The scene is all there, so a start that the gallery has lost is no reason to refuse it.
    const known = startsOf(entry || origin ? text : "").find((name) => name === start);
    return { text, entry, start: known, hasAddress: true, received: { scene, speed } };
  }

  const { rooms, steps, about } = replay;
  if (!entry) throw new Error(t("the gallery has no such scene"));
  if (!Number.isSafeInteger(steps) || steps < 0) throw new Error(t("its count of steps is not a whole number"));
  const areRooms = Array.isArray(rooms) && rooms.length <= MOST_ROOMS && rooms.every(isRoom);
  if (!areRooms) throw new Error(t("its window's size is out of range"));
  const received = { scene: startOf(text, start, rooms, about), speed, replay: { rooms, steps } };
  return { text, entry, start, hasAddress: true, received };
}

function isRoom(room: unknown): boolean {
  const isSide = (side: number): boolean => Number.isInteger(side) && side > 0 && side <= LARGEST_ROOM;
  return Array.isArray(room) && room.length === 2 && room.every(isSide);
}
