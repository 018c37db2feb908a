import type { Node } from '../scene/node.ts';
import { ActionInstant } from './action.ts';

export class CallFunc extends ActionInstant {
  constructor(public callback: ((target: Node | undefined) => void) | undefined) {
    super();
  }

  clone(): CallFunc {
    return new CallFunc(this.callback);
  }

  protected apply(target: Node): void {
    this.callback?.(target);
  }
}
