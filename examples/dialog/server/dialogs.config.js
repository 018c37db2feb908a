// The example's dialog server, which `moonstage dev` runs. Edit a file in dialogs/, and the next talk shows the change.

/** @typedef {{ coins: number, lantern?: string }} State */
/** @typedef {import('moonstage/server').Handler<State>} Handler */

const FLAMES = ['amber', 'ice', 'rose'];
const GIFT_COINS = 25;

/** @type {Handler} */
const greet = ({ state }) => ({
  dialog: 'greeting',
  args: { lantern: state.lantern },
  choices: { lantern: offerFlames },
});

/** @type {Handler} */
function offerFlames({ state }) {
  const flames = FLAMES.filter((flame) => flame !== state.lantern);
  return {
    dialog: 'flames',
    args: { flames },
    choices: Object.fromEntries(flames.map((flame) => [flame, light(flame)])),
  };
}

/** @type {(flame: string) => Handler} */
const light =
  (flame) =>
  ({ state, grant }) => {
    const coins = state.lantern ? 0 : GIFT_COINS;
    if (coins) grant({ item: 'lantern', coins });
    state.coins += coins;
    state.lantern = flame;
    return { dialog: 'farewell', args: { flame, coins } };
  };

/** @type {import('moonstage/server').DialogServerOptions<State>} */
export default {
  dialogs: new URL('dialogs', import.meta.url),
  npcs: { keeper: greet },
  newState: () => ({ coins: 0 }),
  profile: (state) => state,
};
