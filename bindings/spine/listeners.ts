import type { SkeletonAnimation } from '../../core/spine/skeleton-animation.ts';
import { TRACK_EVENTS, type TrackEntry, type TrackEvent, type TrackListener } from '../../core/spine/track-entry.ts';
import type { Binder } from '../tolua/binder.ts';
import type { Callback } from '../tolua/callbacks.ts';
import * as t from '../tolua/types.ts';

/** What `sp.EventType` has before Cocos2d-x 3.14. */
const LEGACY_EVENTS: readonly TrackEvent[] = ['start', 'end', 'complete', 'event'];

export const handler = t.callback([t.value]);
type Handler = Callback<[unknown], undefined>;

/**
 * Whether the game was written for a Cocos2d-x before 3.14. Its `cocos/` folder then replaces `sp.EventType` with the
 * shorter list, and its scripts count on that engine's numbers and on when it sends each event.
 */
export function isLegacyGame(lua: Binder): boolean {
  return lua.has('sp.EventType.ANIMATION_END') && !lua.has('sp.EventType.ANIMATION_INTERRUPT');
}

export function eventNumbered({ state }: SkeletonAnimation, number: number): TrackEvent {
  const events = state.isLegacy ? LEGACY_EVENTS : TRACK_EVENTS;
  if (events[number] === undefined) throw new Error(`${number} is not one of sp.EventType`);
  return events[number];
}

function listenerOf(node: SkeletonAnimation, fn: Handler, slot: string): TrackListener {
  const call = fn.ownedBy(node, slot);
  return (type, entry, key) =>
    call({
      type,
      trackIndex: entry.trackIndex,
      animation: entry.animation?.name ?? '<empty>',
      loopCount: !node.state.isLegacy ? entry.loopCount : type !== 'complete' ? 0 : entry.loop ? entry.loopCount : 1,
      eventData: key && {
        name: key.name,
        intValue: key.intValue,
        floatValue: key.floatValue,
        stringValue: key.stringValue,
      },
    });
}

export function setListener(node: SkeletonAnimation, type: TrackEvent, fn: Handler | undefined, lua: Binder): void {
  const slot = `spine ${type}`;
  lua.disown(node, slot);
  node.state.events.listeners[type] = fn && listenerOf(node, fn, slot);
}

/** The node owns the callback, until the entry is disposed of. */
export function setEntryListener(
  node: SkeletonAnimation,
  entry: TrackEntry,
  type: TrackEvent,
  fn: Handler | undefined,
  lua: Binder,
): void {
  if (entry.hasEnded) return;
  const slotOf = (event: TrackEvent): string => `spine ${event} ${entry.serial}`;
  lua.disown(node, slotOf(type));
  (entry.listeners ??= {})[type] = fn && listenerOf(node, fn, slotOf(type));
  entry.afterDispose = () => TRACK_EVENTS.forEach((event) => lua.disown(node, slotOf(event)));
}
