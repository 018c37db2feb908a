import { fileURLToPath } from 'node:url';

const MAX_COINS = 3;

function take({ state }) {
  state.coins += 1;
}

/** The options of the dialog server that `moonstage dev` runs. */
export default {
  dialogs: fileURLToPath(new URL('dialogs', import.meta.url)),
  newState: () => ({ coins: 0 }),
  profile: (state) => state,
  npcs: {
    keeper: ({ state }) => ({
      dialog: 'keeper',
      args: { left: MAX_COINS - state.coins },
      choices: { take: state.coins < MAX_COINS && take },
    }),
  },
};
