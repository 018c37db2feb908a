/** Loaded only by a game whose `moonstage.json` has `sentry`. */

import { BrowserClient, makeFetchTransport, Scope } from '@sentry/browser';
import { closeSession, makeSession, type Session, type SessionStatus } from '@sentry/core';
import { version } from '../../package.json';
import type { Project } from '../../core/assets/project.ts';
import { Network } from '../../core/net/network.ts';
import { decodeText } from '../../vm/strings.ts';
import type { Reporter } from '../lua/reporter.ts';
import type { Runtime } from '../runtime.ts';
import type { Incident } from '../update/incidents.ts';
import { dialogEvent, errorEvent, type GroupedEvent, incidentEvent } from './events.ts';
import { redacted, releaseName, stoppedEvent } from './events.ts';

/** Of different events in one session. An error that is raised in every frame is sent once. */
const MAX_EVENTS = 30;
const REQUEST_MS = 5000;
/** How long a restart waits for its report. */
const FLUSH_MS = 1000;

/** A service whose `dispose` runs when the engine is disposed. */
class SentryCleanup {
  dispose = (): void => undefined;
}

/** Reports one game. It has a client and a scope of its own, so it leaves alone a Sentry that the page has set up. */
class Monitor {
  private readonly client: BrowserClient;
  private readonly scope = new Scope();
  private readonly sent = new Set<string>();
  private session: Session;

  constructor(
    private readonly runtime: Runtime,
    dsn: string,
    private readonly isDevelopment: boolean,
  ) {
    const { transport, policy } = runtime.engine.service(Network);
    const send = async (url: string | URL | Request, init?: RequestInit): Promise<Response> => {
      if (!transport) throw new Error('there is no network');
      return transport.fetch(new URL(url as string), { ...init, signal: AbortSignal.timeout(REQUEST_MS) }, policy);
    };
    this.client = new BrowserClient({
      dsn,
      transport: (options) => makeFetchTransport(options, send),
      stackParser: () => [],
      integrations: [],
      sendClientReports: false,
      dataCollection: { userInfo: false },
    });
    this.scope.setClient(this.client);
    this.scope.setTag('engine', version);
    this.client.init();
    this.session = this.openSession();
  }

  get project(): Project {
    return this.runtime.engine.files.project;
  }

  capture(given: GroupedEvent | undefined): void {
    const event = given && redacted(given);
    const key = JSON.stringify([event?.release, event?.fingerprint]);
    if (!event || this.sent.has(key) || (event.exception && this.sent.size >= MAX_EVENTS)) return;
    this.sent.add(key);
    const { release, environment } = this.session;
    const request = globalThis.document && { headers: { 'User-Agent': navigator.userAgent } };
    this.scope.captureEvent({ platform: 'other', release, environment, request, ...event });
  }

  async addIncident(incident: Incident): Promise<void> {
    if (incident.kind === 'swapped') {
      this.close();
      this.sent.clear();
      this.session = this.openSession();
      return;
    }
    this.capture(incidentEvent(incident, this.project));
    if (incident.kind === 'rolled-back') {
      // A release that failed before it was played is reported by the version that starts in its place.
      const { environment } = this.session;
      const release = releaseName(incident.release, this.project);
      this.close('crashed', release === this.session.release ? this.session : makeSession({ release, environment }));
    }
    await this.client.flush(FLUSH_MS);
  }

  dispose(): void {
    this.close();
    void this.client.close(FLUSH_MS);
  }

  private close(status: Exclude<SessionStatus, 'ok'> = 'exited', session = this.session): void {
    if (session.status !== 'ok') return;
    closeSession(session, status);
    this.client.captureSession(session);
  }

  private openSession(): Session {
    const { updater } = this.runtime;
    const session = makeSession({
      release: releaseName(updater?.current ?? { sequence: 0 }, this.project),
      environment: this.isDevelopment ? 'development' : (updater?.channel ?? 'production'),
    });
    this.scope.setSession(session);
    this.client.captureSession(session);
    return session;
  }
}

/** Call it before the entry script runs. A run that is held to loopback sends nothing to another host. */
export function reportToSentry(runtime: Runtime, reporter: Reporter, dsn: string, isDevelopment: boolean): void {
  const { engine, updater } = runtime;
  if (!engine.service(Network).allows(dsn)) return;
  const monitor = new Monitor(runtime, dsn, isDevelopment);
  reporter.events.on('error', (error) => monitor.capture(errorEvent(error, monitor.project)));
  reporter.events.on('dialog', ([step, name, error]) => {
    const text = (value: unknown): string => (typeof value === 'string' ? decodeText(value) : '');
    if (step === 'failed') monitor.capture(dialogEvent(text(name), text(error), monitor.project));
  });
  engine.events.on('end', () => runtime.failure && monitor.capture(stoppedEvent(runtime.failure)));
  updater?.incidents.listen((incident) => monitor.addIncident(incident));
  engine.service(SentryCleanup).dispose = () => {
    updater?.incidents.listen(undefined);
    monitor.dispose();
  };
}
