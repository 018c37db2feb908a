import type { Engine } from '../../core/engine.ts';
import type { Node } from '../../core/scene/node.ts';
import { nodesAt } from '../nodes.ts';
import { button, el } from './dom.ts';
import type { Stage } from './stage.ts';

/** While it is on, a sheet over the game takes the pointer, so that the game hears nothing of a pick. */
export class Picker {
  readonly sheet = el('div', { className: 'picking', hidden: true });
  readonly button = button('Pick', 'Pick a node on screen; the wheel goes to those behind it', () =>
    this.turn(!this.on),
  );
  /** How many nodes in front to pass over. */
  private skipped = 0;

  constructor(engine: Engine, stage: Stage, onHover: (node: Node | undefined) => void, onPick: (node: Node) => void) {
    const under = (event: MouseEvent): Node | undefined => {
      const found = nodesAt(engine, stage.toDesign(event));
      this.skipped = Math.max(0, Math.min(this.skipped, found.length - 1));
      return found[this.skipped];
    };
    this.button.ariaPressed = 'false';
    this.sheet.onpointermove = (event) => onHover(under(event));
    this.sheet.onpointerleave = () => onHover(undefined);
    this.sheet.onwheel = (event) => {
      this.skipped += Math.sign(event.deltaY);
      onHover(under(event));
    };
    this.sheet.onclick = (event) => {
      const node = under(event);
      this.turn(false);
      onHover(undefined);
      if (node) onPick(node);
    };
  }

  get on(): boolean {
    return !this.sheet.hidden;
  }

  turn(on: boolean): void {
    this.skipped = 0;
    this.sheet.hidden = !on;
    this.button.ariaPressed = String(on);
  }
}
