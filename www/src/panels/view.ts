import "./view.css";
import viewIcon from "lucide-static/icons/eye.svg";
import fitIcon from "lucide-static/icons/scan.svg";
import zoomInIcon from "lucide-static/icons/zoom-in.svg";
import zoomOutIcon from "lucide-static/icons/zoom-out.svg";
import { msg, t, translated } from "../language";
import type { Sandbox, Status } from "../sandbox";
import { choice, command, note, toggle } from "../ui/controls";
import { h } from "../ui/dom";
import { soundSwitch } from "./sound";

const ZOOM_STEP = 1.25;
/** How far each key moves the picture, in pixels. */
const PANS = {
  Left: [msg("Look left"), 60, 0],
  Right: [msg("Look right"), -60, 0],
  Up: [msg("Look up"), 0, 60],
  Down: [msg("Look down"), 0, -60],
} as const;

const COLORINGS = { ball: msg("Ball"), speed: msg("Speed"), mass: msg("Mass") };
const NEXT_COLORING = { ball: "speed", speed: "mass", mass: "ball" } as const;

const isFollowing = ({ following, followingBody }: Status): boolean => (following ?? followingBody) !== null;

/** Where the camera looks, what colours show, sound and trails. */
export function addViewPanel(sandbox: Sandbox): void {
  const { runner, keys } = sandbox;
  const zoomIn = (): void => runner.zoom(ZOOM_STEP);
  const zoomOut = (): void => runner.zoom(1 / ZOOM_STEP);
  const camera = h(
    "div",
    { class: "camera" },
    command(keys, { label: t("Zoom out"), icon: zoomOutIcon, key: "-", repeats: true, run: zoomOut }),
    command(keys, { label: t("Zoom in"), icon: zoomInIcon, key: "+", repeats: true, run: zoomIn }),
    command(keys, { label: t("Fit"), icon: fitIcon, key: "0", repeats: true, run: () => runner.fit() }),
  );
  keys.bind({ key: "=", label: t("Zoom in"), repeats: true, run: zoomIn });
  for (const [side, [label, x, y]] of Object.entries(PANS)) {
    keys.bind({ key: `Shift+Arrow${side}`, label: t(label), repeats: true, run: () => runner.pan(x, y) });
  }

  const follow = toggle(t("Follow"), (on) => runner.follow(on));
  const showTrails = (trails: boolean): void => sandbox.view.world.setAbout({ view: { trails } });
  const trails = toggle(t("Trails"), showTrails);
  keys.bind({ key: "F", label: t("Follow a ball or a body"), run: () => runner.follow(!isFollowing(sandbox.status)) });
  keys.bind({ key: "T", label: t("Trails"), run: () => showTrails(!sandbox.status.trails) });
  const colorBy = (colorBy: Status["colorBy"]): void => sandbox.view.world.setAbout({ view: { colorBy } });
  const coloring = choice(t("Colour by"), translated(COLORINGS), colorBy);
  keys.bind({
    key: "C",
    label: t("Colour by ball, speed or mass"),
    run: () => colorBy(NEXT_COLORING[sandbox.status.colorBy]),
  });
  sandbox.watch((status) => {
    coloring.show(status.colorBy);
    follow.show(isFollowing(status));
    trails.show(status.trails);
  });

  const content = h(
    "div",
    {},
    camera,
    note(t("Scroll or pinch to zoom. Drag with two fingers, or with the right button, to look around.")),
    h("hr"),
    coloring.element,
    soundSwitch(sandbox),
    trails.element,
    follow.element,
    note(t("Follows what is selected, or else the ball that you last touched, or your car.")),
  );
  sandbox.panels.add({ label: msg("View"), icon: viewIcon, key: "V", content });
}
