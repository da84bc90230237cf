import { type Message, msg, t } from "../language";
import { amount, localNumber } from "../ui/format";
import type { Moment } from "./lesson";

const EVENTS: Record<string, Message> = {
  start: msg("start"),
  gate: msg("gate {number}"),
  impact: msg("impact {number}"),
  rebound: msg("rebound {number}"),
  peak: msg("peak {number}"),
};

/** Any moment but "now", as it is written within a sentence. */
export function momentName(moment: Moment): string {
  if (typeof moment === "number") return amount(localNumber(moment), "s");
  const [event, number] = moment.split(" ");
  return t(EVENTS[event], { number: Number(number) });
}
