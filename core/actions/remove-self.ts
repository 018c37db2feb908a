import type { Node } from '../scene/node.ts';
import { ActionInstant } from './action.ts';

export class RemoveSelf extends ActionInstant {
  constructor(public cleansUp = true) {
    super();
  }

  clone(): RemoveSelf {
    return new RemoveSelf(this.cleansUp);
  }

  protected apply(target: Node): void {
    target.removeFromParent(this.cleansUp);
  }
}
