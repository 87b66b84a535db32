//! The page's files, built into the binary.

use std::sync::LazyLock;

use pulldown_cmark::{Options, Parser, html};

use super::DEFAULT_PORT;

macro_rules! page_file {
    ($path:literal) => {
        include_str!(concat!("../../../gui-adapters/web/page/", $path))
    };
}

macro_rules! page_files {
    ($($path:literal),* $(,)?) => {
        &[$(($path, page_file!($path))),*]
    };
}

const FILES: &[(&str, &str)] = page_files![
    "css/base.css",
    "css/board.css",
    "css/dialogs.css",
    "css/layout.css",
    "css/lesson.css",
    "css/panels.css",
    "images/grain.svg",
    "images/icon.svg",
    "js/board-view.js",
    "js/controls.js",
    "js/counts-view.js",
    "js/dom.js",
    "js/editor.js",
    "js/evaluation-view.js",
    "js/game.js",
    "js/graph.js",
    "js/hints.js",
    "js/keyboard.js",
    "js/lesson.js",
    "js/link.js",
    "js/main.js",
    "js/memory.js",
    "js/messages.js",
    "js/move-list.js",
    "js/new-game.js",
    "js/places.js",
    "js/rules-help.js",
    "js/seats.js",
    "js/seeds.js",
    "js/server.js",
    "js/setup.js",
    "js/share.js",
    "js/sowing.js",
    "js/stage.js",
    "js/table.js",
    "js/teaching.js",
    "js/tree-view.js",
    "js/types.js",
    "js/words.js",
];

static LESSON: LazyLock<String> = LazyLock::new(|| {
    let plan = Parser::new_ext(include_str!("../../../docs/lesson.md"), Options::ENABLE_TABLES);
    let mut body = String::new();
    html::push_html(&mut body, plan);
    // The plan's links suit a reader of docs/. Here they must lead to wherever this server is.
    let body = body.replace(&format!("http://127.0.0.1:{DEFAULT_PORT}/#"), "./#");
    page_file!("lesson.html").replace("<!-- lesson -->", &body)
});

/// The media type and the text at a URL's path.
pub(super) fn find(path: &str) -> Option<(&'static str, &'static str)> {
    const HTML: &str = "text/html; charset=utf-8";
    match path.strip_prefix('/')? {
        "" => Some((HTML, page_file!("index.html"))),
        "lesson" => Some((HTML, &LESSON)),
        wanted => {
            let (name, text) = FILES.iter().find(|(name, _)| *name == wanted)?;
            let media_type = match name.rsplit_once('.')?.1 {
                "css" => "text/css; charset=utf-8",
                "svg" => "image/svg+xml",
                _ => "text/javascript; charset=utf-8",
            };
            Some((media_type, text))
        }
    }
}
