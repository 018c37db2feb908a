import { type Extension, prefixed } from '../extension.ts';

export const offscreen: Extension = {
  name: 'offscreen',
  title: 'render textures and images',
  loads: 'when-reachable',
  names: prefixed('cc.', 'RenderTexture Image IMAGE_FORMAT_* utils'),
  load: async () => ({ globals: (await import('./offscreen.ts')).offscreenBindings }),
};

export const shaders: Extension = {
  name: 'shaders',
  title: 'shaders',
  loads: 'unless-lean',
  classes: prefixed('cc.', 'GLProgram GLProgramCache GLProgramState'),
  names: [
    'gl',
    ...prefixed(
      'cc.',
      'ShaderCache Node.getGLProgram* Node.setGLProgram* Texture2D.getName ATTRIBUTE_* VERTEX_ATTRIB_* SHADER_* UNIFORM_*',
    ),
  ],
  load: async () => ({ globals: (await import('./shaders.ts')).shaderBindings }),
};
