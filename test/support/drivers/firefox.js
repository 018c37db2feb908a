import { once } from 'node:events';
import { join } from 'node:path';
import { WebSocket } from 'ws';
import { writeFiles } from '../files.js';
import { clickActions, keyActions, openDesktop, outputOf } from './desktop.js';

const OFF = `app.update.auto app.normandy.enabled app.shield.optoutstudies.enabled extensions.update.enabled
  extensions.systemAddon.update.enabled extensions.getAddons.cache.enabled media.gmp-manager.updateEnabled
  browser.search.update browser.region.update.enabled toolkit.telemetry.enabled toolkit.telemetry.unified
  datareporting.healthreport.uploadEnabled datareporting.policy.dataSubmissionEnabled datareporting.usage.uploadEnabled
  network.captive-portal-service.enabled network.connectivity-service.enabled network.proxy.failover_direct
  network.proxy.allow_bypass dom.push.connection.enabled browser.safebrowsing.malware.enabled
  browser.safebrowsing.phishing.enabled browser.newtabpage.enabled browser.newtab.preload dom.ipc.processPrelaunch.enabled
  browser.shell.checkDefaultBrowser`.split(/\s+/);

const preferences = (proxy) => ({
  ...Object.fromEntries(OFF.map((name) => [name, false])),
  'app.update.disabledForTesting': true,
  // It would stop a handler at a random point as a tab closes. A test of saves does that at a known point.
  'dom.abort_script_on_child_shutdown': false,
  'webgl.force-enabled': true,
  'gfx.webrender.software': true,
  'network.dns.disabled': true,
  'network.trr.mode': 5,
  'network.proxy.type': 1,
  'network.proxy.http': '127.0.0.1',
  'network.proxy.http_port': proxy,
  'network.proxy.ssl': '127.0.0.1',
  'network.proxy.ssl_port': proxy,
});

/** Drives Firefox over WebDriver BiDi. */
export async function launchFirefox(program, more = {}) {
  const desktop = await openDesktop();
  const lines = Object.entries({ ...preferences(desktop.proxy), ...more }).map(
    ([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});`,
  );
  writeFiles(desktop.home, { 'profile/user.js': lines.join('\n') });
  const [answers, flags] = [
    [],
    ['--no-remote', '--remote-debugging-port', '0', '--profile', join(desktop.home, 'profile')],
  ];
  let socket;
  const send = (method, params) =>
    new Promise((resolve, reject) => {
      const id =
        answers.push(({ error, message, result }) => (error ? reject(new Error(message)) : resolve(result))) - 1;
      socket.send(JSON.stringify({ id, method, params }));
    });
  await desktop.starting(async () => {
    const child = desktop.run(program, [...flags, 'about:blank'], { MOZ_CRASHREPORTER_DISABLE: '1' });
    socket = new WebSocket(`${await outputOf(child, child.stderr, /BiDi listening on (\S+)\s/)}/session`);
    socket.on('message', (data) => {
      const message = JSON.parse(data);
      answers[message.id]?.(message);
    });
    await once(socket, 'open');
    await send('session.new', { capabilities: {} });
  });

  async function newTab() {
    const { context } = await send('browsingContext.create', { type: 'tab' });
    const act = (actions) => send('input.performActions', { context, actions });
    return {
      goto: (url) => send('browsingContext.navigate', { context, url, wait: 'complete' }),
      async evaluate(expression) {
        const answer = await send('script.evaluate', { expression, target: { context }, awaitPromise: true });
        if (answer.exceptionDetails) throw new Error(answer.exceptionDetails.text);
        return answer.result.value;
      },
      click: (x, y) => act(clickActions(x, y)),
      type: (text) => act(keyActions(text)),
      close: () => send('browsingContext.close', { context }),
    };
  }
  return { newTab, close: () => (socket.terminate(), desktop.close()) };
}
