import type { Runtime } from '../host/runtime.ts';
import type { Panel } from './panel/panel.ts';
import { Settings } from './panel/settings.ts';
import type { Recorder } from './recorder.ts';

const STYLE =
  'position:fixed;left:0;top:50%;translate:0 -50%;z-index:8;writing-mode:vertical-rl;padding:9px 2px;cursor:pointer;' +
  'border:0;border-radius:0 6px 6px 0;background:#181c27b0;color:#c9d1e3;font:600 11px system-ui,sans-serif';

/** Puts the panel's tab and its shortcut on the page. The panel itself is downloaded when it is first opened. */
export function addPanelLauncher(runtime: Runtime, recorder: Recorder): void {
  const settings = new Settings();
  const tab = Object.assign(document.createElement('button'), {
    textContent: 'dev',
    title: 'Dev panel (Ctrl+`)',
    style: STYLE,
  });
  let panel: Promise<Panel> | undefined;

  async function toggle(): Promise<void> {
    panel ??= import('./panel/panel.ts').then(({ Panel }) => new Panel(runtime, recorder, settings, tab));
    (await panel).toggle();
  }

  tab.onclick = () => void toggle();
  // Tab is a key of the game's, and must not move the focus here.
  tab.tabIndex = -1;
  document.body.append(tab);
  const onKey = (event: KeyboardEvent): void => {
    if (!event.ctrlKey || event.code !== 'Backquote') return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (!event.repeat) void toggle();
  };
  addEventListener('keydown', onKey, { capture: true });
  if (settings.values.open) void toggle();
}
