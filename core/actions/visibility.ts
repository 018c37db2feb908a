import type { Node } from '../scene/node.ts';
import { ActionInstant } from './action.ts';

export class Show extends ActionInstant {
  clone(): Show {
    return new Show();
  }

  override reverse(): Hide {
    return new Hide();
  }

  protected apply(target: Node): void {
    target.visible = true;
  }
}

export class Hide extends ActionInstant {
  clone(): Hide {
    return new Hide();
  }

  override reverse(): Show {
    return new Show();
  }

  protected apply(target: Node): void {
    target.visible = false;
  }
}

export class ToggleVisibility extends ActionInstant {
  clone(): ToggleVisibility {
    return new ToggleVisibility();
  }

  protected apply(target: Node): void {
    target.visible = !target.visible;
  }
}
