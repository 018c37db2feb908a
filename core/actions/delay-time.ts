import { ActionInterval } from './action.ts';

export class DelayTime extends ActionInterval {
  clone(): DelayTime {
    return new DelayTime(this.duration);
  }

  override reverse(): DelayTime {
    return this.clone();
  }

  override planUpdate(): boolean {
    return true;
  }

  protected apply(): void {}
}
