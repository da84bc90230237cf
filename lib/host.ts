/** What the engine's frame loop asks of a view, in the order in which it asks. See src/web/host.rs. */
export interface Host {
  beginFrame(): void;
  beforeStep(): void;
  afterStep(): void;
  needsSteps(): boolean;
  sheets(): (HTMLCanvasElement | undefined)[];
  sprite(medium: number, source: string, width: number, height: number, ink: number): HTMLCanvasElement;
}
