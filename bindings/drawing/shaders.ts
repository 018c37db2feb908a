import { glNameBindings } from './gl-names.ts';
import { programStateBindings } from './program-state.ts';
import { programBindings } from './programs.ts';

export const shaderBindings = [...programBindings, ...programStateBindings, ...glNameBindings];
