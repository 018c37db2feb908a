// @ts-check
// What each NPC says. The words are in the chunks of dialogs/, and a chunk's choice is the only way past a talk step.
import { quests } from './content.js';
import { advance, stepOf } from './progress.js';

/**
 * @param {import('./session.js').Session} session
 * @param {string} npc
 * @returns {import('moonstage/server').Handler<import('./progress.js').State>}
 */
export const conversation =
  (session, npc) =>
  ({ state }) => {
    const step = stepOf(state);
    const quest = step?.kind === 'talk' && step.target === npc ? quests[state.quests].id : undefined;
    return {
      dialog: npc,
      args: { language: session.language, quest, finished: state.quests },
      choices: {
        accept: quest !== undefined && ((turn) => advance(turn, 'talk', npc)),
        shop: npc === 'merchant' && (() => session.send({ type: 'shop' })),
      },
    };
  };
