export { createCompiledVm } from './create.ts';
export { reflectOnCompiled } from './reflection.ts';
