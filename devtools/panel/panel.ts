import type { BrowserPlatform } from '../../core/platform/browser.ts';
import type { Runtime } from '../../host/runtime.ts';
import type { Recorder } from '../recorder.ts';
import { ConsoleView } from './console-view.ts';
import { Dock } from './dock.ts';
import { button, el, setText, type View } from './dom.ts';
import { FramesView } from './frames-view.ts';
import { LogView } from './log-view.ts';
import { NodesView } from './nodes-view.ts';
import STYLE from './panel.css?inline';
import { ProfileView } from './profile-view.ts';
import { RedDotsView } from './red-dots-view.ts';
import type { Settings } from './settings.ts';
import { CanvasCoordinates } from './canvas-coordinates.ts';

const REFRESH_MS = 200;
/** A refresh waits at least this many times its own length, so that a huge tree takes little from the game. */
const IDLE_RATIO = 20;

/** The dev panel. While it is closed it has no element, timer or hook in the page or the game. */
export class Panel {
  private readonly host = el('moonstage-devtools' as 'div');
  private readonly frame: HTMLElement;
  private readonly body = el('div', { className: 'view', role: 'tabpanel' });
  private readonly tabs = new Map<string, HTMLButtonElement>();
  private readonly views: Readonly<Record<string, View>>;
  private readonly profile: ProfileView;
  private readonly dock: Dock;
  private readonly canvas: HTMLCanvasElement;
  private readonly pause = button('Pause', 'Stop and start the frames', () => this.setPaused(!this.paused));
  private readonly step = button('Step', 'Run one frame', () => this.stepOnce());
  private current: View | undefined = undefined;
  private paused = false;
  private timer = 0;

  /** @param launcher Is hidden while the panel is open. */
  constructor(
    private readonly runtime: Runtime,
    recorder: Recorder,
    private readonly settings: Settings,
    private readonly launcher: HTMLElement,
  ) {
    const { lua, engine } = runtime;
    this.canvas = (engine.platform as BrowserPlatform).canvas;
    this.dock = new Dock(this.host, settings);
    this.profile = new ProfileView(lua);
    const nodes = new NodesView(lua, new CanvasCoordinates(engine, this.canvas));
    this.views = {
      Nodes: nodes,
      Console: new ConsoleView(lua, recorder.output, settings, () => nodes.selected),
      Frames: new FramesView(engine),
      Profile: this.profile,
      'Red dots': new RedDotsView(lua),
      Dialogs: new LogView(recorder.dialogs, 'Each step of each dialog'),
      Reloads: new LogView(recorder.reloads, 'Saved files and live updates'),
    };
    for (const name of Object.keys(this.views)) {
      this.tabs.set(
        name,
        Object.assign(
          button(name, '', () => this.showView(name)),
          { role: 'tab' },
        ),
      );
    }
    const close = Object.assign(
      button('×', 'Close (Ctrl+`)', () => this.toggle()),
      { ariaLabel: 'Close the panel' },
    );
    const header = el('header', {}, el('strong', {}, 'Moonstage'), this.pause, this.step, close);
    const tabs = el('nav', { role: 'tablist' }, ...this.tabs.values());
    // The game receives keys while nothing has the focus, so a click anywhere here must take it.
    this.frame = el('aside', { tabIndex: -1, ariaLabel: 'Dev panel' }, this.dock.grip, header, tabs, this.body);
    this.host.attachShadow({ mode: 'open' }).append(el('style', {}, STYLE), ...nodes.overlays, this.frame);
  }

  toggle(): void {
    const open = !this.host.isConnected;
    this.settings.change({ open });
    this.launcher.hidden = open;
    if (open) this.open();
    else this.close();
  }

  private open(): void {
    document.documentElement.append(this.host);
    this.dock.open();
    const { view } = this.settings.values;
    this.showView(view in this.views ? view : 'Nodes');
  }

  private close(): void {
    clearTimeout(this.timer);
    this.current?.hide?.();
    this.current = undefined;
    this.profile.stop();
    this.setPaused(false);
    this.host.remove();
    this.dock.close();
    this.canvas.focus();
  }

  private showView(name: string): void {
    this.current?.hide?.();
    const view = (this.current = this.views[name]);
    this.settings.change({ view: name });
    for (const [each, tab] of this.tabs) tab.ariaSelected = String(each === name);
    this.body.replaceChildren(view.element);
    this.tabs.get(name)?.focus();
    view.show?.();
    this.refresh();
  }

  private refresh(): void {
    clearTimeout(this.timer);
    const { engine } = this.runtime;
    if (this.paused && !engine.ended) {
      // Edits and a new size show although no frame runs.
      engine.platform.poll();
      engine.draw();
    }
    const [start, hadFocus] = [performance.now(), document.activeElement === this.host];
    try {
      this.current?.refresh();
    } finally {
      if (hadFocus && document.activeElement !== this.host) this.frame.focus();
      this.timer = window.setTimeout(
        () => this.refresh(),
        Math.max(REFRESH_MS, IDLE_RATIO * (performance.now() - start)),
      );
    }
  }

  private setPaused(paused: boolean): void {
    if (paused === this.paused) return;
    this.paused = paused;
    if (paused) this.runtime.stop();
    else this.runtime.start();
    setText(this.pause, paused ? 'Resume' : 'Pause');
    this.pause.ariaPressed = String(paused);
  }

  private stepOnce(): void {
    this.setPaused(true);
    this.runtime.step();
    this.refresh();
  }
}
