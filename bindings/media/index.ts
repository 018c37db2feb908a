import { VIDEO_EVENTS, VideoPlayer } from '../../core/media/video-player.ts';
import { WebView } from '../../core/media/web-view.ts';
import { defineClass, defineNamespace, numbered } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

const pageHandler = t.callback([t.object(WebView), t.string]);
const videoEvent = t.enumeration('video event', VIDEO_EVENTS);

const webViewClass = defineClass('ccexp.WebView', WebView, 'ccui.Widget', 'A web page, in front of the canvas.')
  .constructs('create', 'An empty view.', [], ({ engine }) => new WebView(engine))
  .constructs('new', 'As create.', [], ({ engine }) => new WebView(engine))
  .method('loadURL', 'Shows the page at an address.', [t.string], (view, url) => view.loadUrl(url))
  .external()
  .method(
    'loadHTMLString',
    'Shows some HTML. The address only names it.',
    [t.string, t.optional(t.string, '')],
    (view, html, url) => view.loadHtml(html, url),
  )
  .external()
  .method('loadFile', 'Shows an HTML file.', [t.string], (view, name) => view.loadFile(name))
  .external()
  .method('stopLoading', 'Gives up the page that is loading.', [], (view) => view.stop())
  .method('reload', 'Loads the page again.', [], (view) => view.go(0))
  .external()
  .query('canGoBack', 'Whether a script loaded a page before this one.', [], t.boolean, (view) => view.canGo(-1))
  .query('canGoForward', 'Whether goBack has left a page.', [], t.boolean, (view) => view.canGo(1))
  .method('goBack', 'Shows the previous page that a script loaded.', [], (view) => view.go(-1))
  .external()
  .method('goForward', 'Undoes goBack.', [], (view) => view.go(1))
  .external()
  .method('evaluateJS', 'Posts code to the page, which may choose to run it.', [t.string], (view, code) =>
    view.evaluate(code),
  )
  .external()
  .property('OpacityWebView', 'From 0 to 1.', t.number, 'pageOpacity')
  .method('setBackgroundTransparent', 'Lets the game show through the page.', [], (view) => (view.transparent = true))
  .method(
    'setOnShouldStartLoading',
    'The handler gets the view and an address, and may return false to refuse it.',
    [t.callback([t.object(WebView), t.string], t.raw)],
    (view, handler) => {
      const ask = handler.ownedBy(view, 'start');
      view.onShouldStart = (url) => ask(view, url) !== false;
    },
  )
  .method('setOnDidFinishLoading', 'The handler gets the view and the address.', [pageHandler], (view, handler) => {
    const tell = handler.ownedBy(view, 'finish');
    view.onFinish = (url) => tell(view, url);
  })
  .method('setOnDidFailLoading', 'The handler gets the view and the address.', [pageHandler], (view, handler) => {
    const tell = handler.ownedBy(view, 'fail');
    view.onFail = (url) => tell(view, url);
  })
  .inert('setScalesPageToFit', 'A page is laid out at the size of the view.')
  .inert('setBounces', 'The browser decides how a page scrolls.')
  .method(
    'setJavascriptInterfaceScheme',
    "Sets the scheme of the posted addresses that go to setOnJSCallback's handler.",
    [t.string],
    (view, scheme) => (view.scheme = scheme),
  )
  .method('setOnJSCallback', 'The handler gets the view and such an address.', [pageHandler], (view, handler) => {
    const tell = handler.ownedBy(view, 'callback');
    view.onCallback = (url) => tell(view, url);
  });

const videoPlayerClass = defineClass(
  'ccexp.VideoPlayer',
  VideoPlayer,
  'ccui.Widget',
  'A video, in front of the canvas.',
)
  .constructs('create', 'With no video.', [], ({ engine }) => new VideoPlayer(engine))
  .constructs('new', 'As create.', [], ({ engine }) => new VideoPlayer(engine))
  .property('FileName', 'The file to play.', t.string, 'fileName')
  .property('URL', 'The address to play.', t.string, 'url')
  .property('KeepAspectRatioEnabled', 'Whether the picture keeps its shape.', t.boolean, 'keepsAspectRatio')
  .property('FullScreenEnabled', 'Whether it covers the page.', t.boolean, 'fullScreen')
  .property('Looping', 'Whether it starts again at its end.', t.boolean, 'looping')
  .property('UserInputEnabled', 'Whether the player can control it.', t.boolean, 'takesInput')
  .getter('Playing', 'Whether it is playing.', t.boolean, 'playing')
  .method(
    'setStyle',
    "0 shows the browser's controls, and 1 none.",
    [t.integer],
    (player, style) => (player.showsControls = style === 0),
  )
  .method('play', 'Plays it.', [], (player) => player.play())
  .external()
  .method('pause', 'Pauses the video.', [], (player) => player.pauseVideo())
  .external()
  .method('resume', 'Goes on after pause.', [], (player) => player.resumeVideo())
  .external()
  .method('stop', 'Stops it, and goes back to its start.', [], (player) => player.stop())
  .external()
  .method('seekTo', 'Goes to a time, in seconds.', [t.number], (player, seconds) => player.seek(seconds))
  .method('onPlayEvent', 'Sends an event, as the platform would.', [videoEvent], (player, event) =>
    player.report(event),
  )
  .external()
  .method(
    'addEventListener',
    'The handler gets the player and a ccexp.VideoPlayerEvent.',
    [t.callback([t.object(VideoPlayer), videoEvent])],
    (player, handler) => {
      const tell = handler.ownedBy(player, 'video');
      player.onVideoEvent = (event) => tell(player, event);
    },
  );

export const mediaBindings = [
  webViewClass,
  videoPlayerClass,
  defineNamespace('ccexp.VideoPlayerEvent', 'What a video player tells its listener.').constants(
    numbered('PLAYING PAUSED STOPPED COMPLETED'),
  ),
];
