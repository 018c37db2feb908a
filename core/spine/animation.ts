import type { Attachment } from './attachments.ts';
import type { Deform, DeformKey } from './deform.ts';
import { type DrawOrderKey, SETUP_ORDER } from './draw-order.ts';
import { type Cursor, Header, HEADER_LENGTH, type KeyTable } from './key-table.ts';
import type { Pose } from './pose.ts';
import { type EventData, Mixing } from './skeleton-data.ts';
import type { Skeleton } from './skeleton.ts';

export interface EventKey extends EventData {
  readonly time: number;
}

export interface Timelines {
  /** A target is a place in a pose, and the values are those that the pose takes. */
  readonly values: KeyTable;
  /** A target is a slot, and a value a placeholder. */
  readonly attachments: KeyTable;
  /** A target is an attachment, and a value an index in `deformKeys`. */
  readonly deforms: KeyTable;
  readonly deformKeys: readonly DeformKey[];
  /** At most one timeline, whose values are indices in `drawOrderKeys`. */
  readonly drawOrder: KeyTable;
  readonly drawOrderKeys: readonly DrawOrderKey[];
  readonly events: readonly EventKey[];
}

/** What a timeline does before its first key: show the setup pose, nothing, or keep the loop before's last attachment or flip. */
export type BeforeKeys = 'setup' | 'nothing' | 'last';

/** It changes only what it has keys for. */
export class Animation {
  constructor(
    readonly name: string,
    readonly duration: number,
    readonly timelines: Timelines,
  ) {}

  /** Sets what cannot be mixed: the attachments and the draw order. */
  applyStepped(skeleton: Skeleton, cursor: Cursor, before: BeforeKeys): void {
    const { attachments, drawOrder, drawOrderKeys } = this.timelines;
    const { headers, values } = attachments;
    for (let timeline = 0; timeline < headers.length; timeline += HEADER_LENGTH) {
      const slot = headers[timeline + Header.Target];
      const key = attachments.seek(timeline, cursor);
      if (key >= 0) skeleton.show(slot, values[key] | 0);
      else if (before === 'setup') skeleton.show(slot, skeleton.data.slots[slot].placeholder);
      else if (before === 'last') skeleton.show(slot, attachments.lastValue(timeline) | 0);
      // In the older runtimes, a key for the attachment is what ends an earlier animation's deform.
      if (key >= 0 && before !== 'setup') skeleton.pose.deforms[slot]?.clear();
    }
    if (drawOrderKeys.length === 0) return;
    const key = drawOrder.seek(0, cursor);
    if (key >= 0) skeleton.drawOrderKey = drawOrderKeys[drawOrder.values[key] | 0];
    else if (before === 'setup') skeleton.drawOrderKey = SETUP_ORDER;
  }

  /** @param shown The attachment of each slot, since a deform key is for one attachment. */
  applyMixable(pose: Pose, shown: readonly (Attachment | undefined)[], cursor: Cursor, before: BeforeKeys): void {
    const table = this.timelines.values;
    const { headers, values: keys } = table;
    const { values } = pose;
    const { setup, mixing } = pose.data;
    for (let timeline = 0; timeline < headers.length; timeline += HEADER_LENGTH) {
      let at = headers[timeline + Header.Target];
      const width = headers[timeline + Header.Width];
      const end = at + width;
      let key = table.seek(timeline, cursor);
      const { fraction } = cursor;
      if (key < 0) {
        if (before === 'setup') for (; at < end; at++) values[at] = setup[at];
        else if (before === 'last' && width === 1 && mixing[at] === Mixing.Stepped)
          values[at] = table.lastValue(timeline);
      } else if (fraction === 0) {
        while (at < end) values[at++] = keys[key++];
      } else {
        for (; at < end; at++, key++) values[at] = keys[key] + (keys[key + width] - keys[key]) * fraction;
      }
    }
    if (this.timelines.deformKeys.length > 0) this.applyDeforms(pose, shown, cursor, before);
  }

  /** Puts all that it has keys for in the setup pose. */
  undo(skeleton: Skeleton, cursor: Cursor): void {
    cursor.time = -Infinity;
    this.applyStepped(skeleton, cursor, 'setup');
    this.applyMixable(skeleton.pose, skeleton.attachments, cursor, 'setup');
  }

  private applyDeforms(
    pose: Pose,
    shown: readonly (Attachment | undefined)[],
    cursor: Cursor,
    before: BeforeKeys,
  ): void {
    const { deforms: table, deformKeys } = this.timelines;
    const { headers, values } = table;
    for (let timeline = 0; timeline < headers.length; timeline += HEADER_LENGTH) {
      const { index, slot } = pose.data.attachments[headers[timeline + Header.Target]];
      const attachment = shown[slot];
      if (attachment === undefined || (attachment.index !== index && attachment.deformedLike !== index)) continue;
      const deform = pose.deforms[slot] as Deform;
      const key = table.seek(timeline, cursor);
      if (key >= 0) {
        deform.from = deformKeys[values[key] | 0];
        deform.to = cursor.fraction === 0 ? deform.from : deformKeys[values[key + 1] | 0];
        deform.fraction = cursor.fraction;
      } else if (before === 'setup') {
        deform.clear();
      }
    }
  }
}
