import type { Sandbox } from "../sandbox";

/** Marks the stage while the scene's walls follow the window: a caption that took room would then hide part of it. */
export function markFilling(sandbox: Sandbox): void {
  const { stage } = sandbox.layout;
  const mark = (): void => {
    stage.classList.toggle("filled", sandbox.view.world.about().view?.boundsFollowWindow === true);
    // The last scene's line may have faded out, and this one's has yet to be read.
    for (const animation of stage.getAnimations({ subtree: true })) animation.currentTime = 0;
  };
  for (const event of ["load", "switch"]) sandbox.addEventListener(event, mark);
  mark();
}
