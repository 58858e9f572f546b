//! The page's files, which are part of the executable.

pub(super) struct Asset {
    pub path: &'static str,
    pub text: &'static str,
}

macro_rules! assets {
    ($($path:literal),* $(,)?) => {
        &[$(Asset { path: $path, text: include_str!(concat!("page/", $path)) }),*]
    };
}

/// What shows a game. A saved page holds all of these.
pub(super) const VIEWER: &[Asset] = assets![
    "board/arrows.js",
    "board/board.js",
    "board/gestures.js",
    "board/pieces.js",
    "board/sfen.js",
    "common/dialog.js",
    "common/dom.js",
    "common/icons.js",
    "common/labels.js",
    "common/language.js",
    "common/masthead.js",
    "common/settings.js",
    "study/graph.js",
    "study/lines.js",
    "study/moves.js",
    "study/saved.js",
    "study/tree.js",
    "study/verdicts.js",
    "study/viewer.js",
    "style/base.css",
    "style/board.css",
    "style/stage.css",
];

/// What needs the server.
pub(super) const APP: &[Asset] = assets![
    "app/advice.js",
    "app/api.js",
    "app/download.js",
    "app/editor.js",
    "app/formations.js",
    "app/game.js",
    "app/main.js",
    "app/open.js",
    "app/plates.js",
    "app/prompt.js",
    "app/shelf.js",
    "app/sound.js",
    "app/start.js",
    "app/study.js",
    "app/terms.js",
    "board/moving.js",
    "board/picture.js",
    "icon.svg",
    "index.html",
    "style/pages.css",
];

impl Asset {
    pub fn media_type(&self) -> &'static str {
        match self.path.rsplit('.').next() {
            Some("js") => "text/javascript; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => "text/html; charset=utf-8",
        }
    }
}
