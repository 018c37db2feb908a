import type { Point } from '../math/geometry.ts';
import type { Node } from '../scene/node.ts';
import { ActionInstant } from './action.ts';

export class Place extends ActionInstant {
  constructor(readonly position: Point) {
    super();
  }

  clone(): Place {
    return new Place(this.position);
  }

  protected apply(target: Node): void {
    target.setPosition(this.position.x, this.position.y);
  }
}
