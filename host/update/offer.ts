/** Chooses, among a site's releases, the one that an install should move to. */

import type { BundledBuild } from './bundled-build.ts';
import type { InstallRecord, InstallState } from './install-state.ts';
import { UpdateRefusal } from './refusal.ts';
import { checkOrder, type SignedRelease } from './release-store.ts';
import { headPath, type Release, releasePath } from './release.ts';
import { isRejected, rejectedRefusal } from './trial-log.ts';

export interface OfferRequest {
  /** The number of the running release. */
  readonly running: number;
  readonly channel: string | undefined;
  readonly state: InstallState;
  readonly bundle: BundledBuild;
  /** Downloads and verifies a manifest. */
  readonly fetch: (path: string) => Promise<SignedRelease>;
}

const isExcluded = ({ rollout }: Release, { bucket }: InstallRecord): boolean => bucket >= rollout;

/** Whether an install in this channel may run a release. */
export const isVisible = (release: Pick<Release, 'channel'>, channel: string | undefined): boolean =>
  release.channel === undefined || release.channel === channel;

async function fetchHead({ fetch }: OfferRequest, channel: string | undefined): Promise<SignedRelease> {
  const head = await fetch(headPath(channel));
  const { sequence, expires } = head.release;
  if (head.release.channel !== channel) {
    throw new UpdateRefusal('manifest', `${headPath(channel)} holds release ${sequence}, which is of another channel`);
  }
  if (expires !== undefined && Date.parse(expires) <= Date.now()) {
    throw new UpdateRefusal('expired', `the manifest of release ${sequence} expired at ${expires}`);
  }
  return head;
}

/**
 * Stores what the head says of the bundled build, since a start with no network must know it too. A build that has a
 * release's files is no newer than the stored releases, and during a roll-out that leaves this install out, none is.
 */
async function noteHead({ state, bundle }: OfferRequest, head: Release): Promise<InstallRecord> {
  const edit = (record: InstallRecord): InstallRecord => {
    checkOrder(head.sequence, record);
    const over = bundle.fingerprint;
    const releases = head.lineage.includes(over) ? record.releases.map((each) => ({ ...each, over })) : record.releases;
    return { ...record, releases, held: isExcluded(head, record) || undefined };
  };
  const before = await state.read();
  if (JSON.stringify(edit(before)) !== JSON.stringify(before)) await state.change((each) => ({ state: edit(each) }));
  return state.read();
}

async function offerToAll(request: OfferRequest, head: SignedRelease): Promise<SignedRelease | undefined> {
  const { running, channel, fetch } = request;
  const state = await noteHead(request, head.release);
  const { sequence, fallback, previous = [] } = head.release;
  const isLeftOut = isExcluded(head.release, state);
  if (!isLeftOut && !isRejected(sequence, state)) return head;

  const [stored] = state.releases.filter((each) => isVisible(each, channel));
  const earlier = [fallback ?? 0, ...previous].find((each) => each > 0 && !isRejected(each, state)) ?? 0;
  if (earlier > running && earlier >= (stored?.sequence ?? 0)) {
    const offer = await fetch(releasePath(earlier));
    if (offer.release.sequence === earlier) return { ...offer, namedBy: sequence };
    throw new UpdateRefusal('manifest', `${releasePath(earlier)} holds release ${offer.release.sequence}`);
  }
  if (isLeftOut) return undefined;
  throw rejectedRefusal(sequence);
}

/** A tester gets the channel's release while it is the newest, and otherwise what everyone gets. */
export async function chooseOffer(request: OfferRequest): Promise<SignedRelease | undefined> {
  const { running, channel, state, bundle } = request;
  const [common, own] = await Promise.allSettled([
    fetchHead(request, undefined),
    channel === undefined ? undefined : fetchHead(request, channel),
  ]);
  // The roll-out bucket is random, so it must be stored before it is used.
  if ((await state.read()).revision === 0) await state.change((record) => ({ state: record }));
  const ifNewer = async (offer: SignedRelease | undefined): Promise<SignedRelease | undefined> =>
    offer && offer.release.sequence > running && !bundle.isNewerThan(offer.release, await state.read())
      ? offer
      : undefined;

  if (own.status === 'fulfilled' && own.value) {
    const [{ release }, record] = [own.value, await state.read()];
    const newest = Math.max(record.highest, common.status === 'fulfilled' ? common.value.release.sequence : 0);
    const isTaken = release.sequence > newest && !isExcluded(release, record) && !isRejected(release.sequence, record);
    if (isTaken) return ifNewer(own.value);
  }
  if (common.status === 'rejected') throw common.reason;
  const offer = await ifNewer(await offerToAll(request, common.value));
  // A site that answers for everyone and not for a channel has no release in it yet.
  if (!offer && own.status === 'rejected' && (own.reason as UpdateRefusal).code !== 'network') throw own.reason;
  return offer;
}
