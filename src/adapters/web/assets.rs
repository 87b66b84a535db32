//! The page's files, built into the binary.

use std::borrow::Cow;
use std::sync::LazyLock;

use pulldown_cmark::{Options, Parser, html};

pub(crate) const DEFAULT_PORT: u16 = 7654;

#[derive(rust_embed::Embed)]
#[folder = "gui-adapters/web/page"]
struct PageFiles;

static LESSON: LazyLock<String> = LazyLock::new(|| {
    let plan = Parser::new_ext(include_str!("../../../docs/lesson.md"), Options::ENABLE_TABLES);
    let mut body = String::new();
    html::push_html(&mut body, plan);
    // The plan's links suit a reader of docs/. Here they must lead to wherever this server is.
    let body = body.replace(&format!("http://127.0.0.1:{DEFAULT_PORT}/#"), "./#");
    include_str!("../../../gui-adapters/web/page/lesson.html").replace("<!-- lesson -->", &body)
});

/// The media type and the content at a URL's path.
pub(super) fn find(path: &str) -> Option<(String, Cow<'static, [u8]>)> {
    let name = match path.strip_prefix('/')? {
        "" => "index.html",
        "lesson" => "lesson.html",
        name => name,
    };
    let file = PageFiles::get(name)?;
    let media_type = match file.metadata.mimetype() {
        text if text.starts_with("text/") => format!("{text}; charset=utf-8"),
        other => other.into(),
    };
    Some((media_type, if name == "lesson.html" { LESSON.as_bytes().into() } else { file.data }))
}
