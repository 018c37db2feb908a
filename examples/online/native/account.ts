import { defineNamespace, t } from 'moonstage';

/** The page's SDK. A headless run has none. */
const page = globalThis as { accountSdk?: { signIn(): Promise<string> } };

export const account = defineNamespace('studio.Account', "The publisher's accounts.").func(
  'signIn',
  'Asks who is playing, and calls back with a token for the server.',
  [t.callback([t.string])],
  t.none,
  (lua, callback) => {
    const token = page.accountSdk?.signIn() ?? Promise.resolve('guest:Tester');
    lua.engine.background.trackRequest(token.then(callback.queued()));
  },
);
