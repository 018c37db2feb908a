import type { Engine } from '../engine.ts';
import { Layer } from '../scene/layer.ts';
import type { Node } from '../scene/node.ts';

/** Owns several layers, and has one of them as its child at a time. */
export class LayerMultiplex extends Layer {
  private readonly layers: (Node | undefined)[] = [];
  private shownIndex = 0;

  constructor(engine: Engine, layers: readonly Node[] = []) {
    super(engine);
    for (const layer of layers) this.addLayer(layer);
  }

  /** The first is shown at once. */
  addLayer(layer: Node): void {
    if (this.layers.length === 0) this.addChild(layer);
    this.layers.push(layer.retain());
  }

  switchTo(index: number, cleanup = true): void {
    const [outgoing, incoming] = [this.layers[this.shownIndex], this.layers[index]];
    if (!incoming) {
      const reason = index in this.layers ? 'it has been released' : `there are ${this.layers.length}, counted from 0`;
      throw new RangeError(`cannot switch to layer ${index}: ${reason}`);
    }
    this.shownIndex = index;
    if (outgoing) this.removeChild(outgoing, cleanup);
    // A handler of the outgoing layer may have switched again.
    if (this.shownIndex === index && !this.dead && incoming.parent !== this) this.addChild(incoming);
  }

  /** Switches, and lets go of the layer that was shown. */
  switchAndRelease(index: number): void {
    const outgoing = this.shownIndex;
    this.switchTo(index);
    if (outgoing === this.shownIndex) return;
    this.layers[outgoing]?.release('its LayerMultiplex released it');
    this.layers[outgoing] = undefined;
  }

  protected override dispose(): void {
    super.dispose();
    for (const layer of this.layers.splice(0)) layer?.release('its LayerMultiplex was destroyed');
  }
}
