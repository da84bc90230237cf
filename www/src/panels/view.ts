import "./view.css";
import viewIcon from "lucide-static/icons/eye.svg";
import fitIcon from "lucide-static/icons/scan.svg";
import zoomInIcon from "lucide-static/icons/zoom-in.svg";
import zoomOutIcon from "lucide-static/icons/zoom-out.svg";
import type { Sandbox, Status } from "../sandbox";
import { choice, command, note, toggle } from "../ui/controls";
import { h } from "../ui/dom";

const ZOOM_STEP = 1.25;
/** How far each key moves the picture, in pixels. */
const PANS = { Left: [60, 0], Right: [-60, 0], Up: [0, 60], Down: [0, -60] } as const;

const COLORINGS = { ball: "Ball", speed: "Speed", mass: "Mass" };
const NEXT_COLORING = { ball: "speed", speed: "mass", mass: "ball" } as const;

const isFollowing = ({ following, followingBody }: Status): boolean => (following ?? followingBody) !== null;

/** Where the camera looks, what colours show, and trails. */
export function addViewPanel(sandbox: Sandbox): void {
  const { runner, keys } = sandbox;
  const zoomIn = (): void => runner.zoom(ZOOM_STEP);
  const zoomOut = (): void => runner.zoom(1 / ZOOM_STEP);
  const camera = h(
    "div",
    { class: "camera" },
    command(keys, { label: "Zoom out", icon: zoomOutIcon, key: "-", repeats: true, run: zoomOut }),
    command(keys, { label: "Zoom in", icon: zoomInIcon, key: "+", repeats: true, run: zoomIn }),
    command(keys, { label: "Fit", icon: fitIcon, key: "0", repeats: true, run: () => runner.fit() }),
  );
  keys.bind({ key: "=", label: "Zoom in", repeats: true, run: zoomIn });
  for (const [side, [x, y]] of Object.entries(PANS)) {
    const label = `Look ${side.toLowerCase()}`;
    keys.bind({ key: `Shift+Arrow${side}`, label, repeats: true, run: () => runner.pan(x, y) });
  }

  const follow = toggle("Follow", (on) => runner.follow(on));
  const showTrails = (trails: boolean): void => sandbox.view.world.setAbout({ view: { trails } });
  const trails = toggle("Trails", showTrails);
  keys.bind({ key: "F", label: "Follow a ball or a body", run: () => runner.follow(!isFollowing(sandbox.status)) });
  keys.bind({ key: "T", label: "Trails", run: () => showTrails(!sandbox.status.trails) });
  const colorBy = (colorBy: Status["colorBy"]): void => sandbox.view.world.setAbout({ view: { colorBy } });
  const coloring = choice("Colour by", COLORINGS, colorBy);
  keys.bind({
    key: "C",
    label: "Colour by ball, speed or mass",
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
    note("Scroll or pinch to zoom. Drag with two fingers, or with the right button, to look around."),
    h("hr"),
    coloring.element,
    trails.element,
    follow.element,
    note("Follows what is selected, or else the ball that you last touched, or your car."),
  );
  sandbox.panels.add({ label: "View", icon: viewIcon, key: "V", content });
}
