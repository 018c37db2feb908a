import type { Engine } from '../../core/engine.ts';
import type { Node } from '../../core/scene/node.ts';
import { nodesAt } from '../nodes.ts';
import { button, el } from './dom.ts';
import type { CanvasCoordinates } from './canvas-coordinates.ts';

/** While it is active, an overlay takes the pointer events, so that the game does not receive them. */
export class Picker {
  readonly overlay = el('div', { className: 'picking', hidden: true });
  readonly button = button('Pick', 'Pick a node on screen; the wheel goes to those behind it', () =>
    this.setActive(!this.active),
  );
  /** How many nodes in front to pass over. */
  private skipped = 0;

  constructor(
    engine: Engine,
    coordinates: CanvasCoordinates,
    onHover: (node: Node | undefined) => void,
    onPick: (node: Node) => void,
  ) {
    const under = (event: MouseEvent): Node | undefined => {
      const found = nodesAt(engine, coordinates.toDesign(event));
      this.skipped = Math.max(0, Math.min(this.skipped, found.length - 1));
      return found[this.skipped];
    };
    this.button.ariaPressed = 'false';
    this.overlay.onpointermove = (event) => onHover(under(event));
    this.overlay.onpointerleave = () => onHover(undefined);
    this.overlay.onwheel = (event) => {
      this.skipped += Math.sign(event.deltaY);
      onHover(under(event));
    };
    this.overlay.onclick = (event) => {
      const node = under(event);
      this.setActive(false);
      onHover(undefined);
      if (node) onPick(node);
    };
  }

  get active(): boolean {
    return !this.overlay.hidden;
  }

  setActive(on: boolean): void {
    this.skipped = 0;
    this.overlay.hidden = !on;
    this.button.ariaPressed = String(on);
  }
}
