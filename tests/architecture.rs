//! The folders of `src/` depend on each other as `docs/architecture.md` says.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

fn at(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The page's table, in its order: each folder with those that it may use.
fn allowed_edges() -> Vec<(&'static str, Vec<&'static str>)> {
    let page = include_str!("../docs/architecture.md").lines();
    let rows = page.skip_while(|line| !line.starts_with("| folder |")).skip(2);
    let names = |cell: &'static str| cell.split('`').skip(1).step_by(2).collect::<Vec<_>>();
    let edge = |row: &'static str| {
        let cells: Vec<_> = row.split('|').collect();
        (names(cells[1])[0], names(cells[3]))
    };
    rows.take_while(|line| line.starts_with('|')).map(edge).collect()
}

/// The code of each Rust file below a folder, without its comment lines.
fn sources(folder: &Path) -> BTreeMap<PathBuf, String> {
    let mut found = BTreeMap::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            found.extend(sources(&path));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = fs::read_to_string(&path).unwrap();
            let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
            found.insert(path, code.collect::<Vec<_>>().join("\n"));
        }
    }
    found
}

/// The name after each `prefix`. It is empty for a group in braces or a `*`.
fn names_after<'a>(code: &'a str, prefix: &'a str) -> impl Iterator<Item = &'a str> {
    let name = |rest: &'a str| rest.split(|c: char| !c.is_alphanumeric() && c != '_').next();
    code.split(prefix).skip(1).filter_map(name)
}

#[test]
fn the_table_names_every_folder_and_points_one_way() {
    let mut earlier = Vec::new();
    for (folder, allowed) in allowed_edges() {
        assert!(allowed.iter().all(|used| earlier.contains(used)), "{folder} uses a later folder");
        earlier.push(folder);
    }
    earlier.extend(["lib.rs", "main.rs"]);
    earlier.sort_unstable();
    let entries = fs::read_dir(at("src")).unwrap().map(|entry| entry.unwrap().file_name());
    let mut entries: Vec<_> = entries.collect();
    entries.sort();
    assert_eq!(entries, earlier);
}

#[test]
fn a_folder_uses_only_those_beside_it_in_the_table() {
    for (folder, allowed) in allowed_edges() {
        let root = at("src").join(folder);
        for (path, code) in sources(&root) {
            for used in names_after(&code, "crate::") {
                assert!(used == folder || allowed.contains(&used), "{path:?} uses '{used}'");
            }
            // Enough `super`s would reach another folder unseen.
            let depth = path.strip_prefix(&root).unwrap().iter().count();
            let to_crate = "super::".repeat(depth + usize::from(!path.ends_with("mod.rs")));
            let outside_tests = code.split("mod tests {").next().unwrap();
            assert!(!outside_tests.contains(&to_crate), "{path:?} leaves its folder by super");
        }
    }
}

#[test]
fn the_adapters_use_only_the_records_of_the_referee() {
    let code: String = sources(&at("src/adapters")).into_values().collect();
    let mut used: Vec<_> = names_after(&code, "referee::").collect();
    used.dedup();
    assert_eq!(used, ["records"]);
}

/// A name that is added here is kept for good.
#[test]
fn the_library_exports_only_these_names() {
    let sources = sources(&at("src"));
    let exports = |file: &str| {
        let items = sources[&at("src").join(file)].split("\npub ").skip(1);
        let names = items.map(|item| item.split(';').next().unwrap().rsplit("::").next().unwrap());
        let mut names: Vec<_> = names.flat_map(|names| names.split(['{', ',', '}'])).collect();
        names.retain(|name| !name.trim().is_empty());
        names.into_iter().map(str::trim).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(exports("lib.rs"), "mod protocol mod rules mod fuzz main");
    assert_eq!(
        exports("rules/mod.rs"),
        "FenError Move ParseMoveError Pit Setup Rules RulesError Variant IllegalMove Phase \
         Position Outcome Side EndReason Place Step Trace"
    );
    assert_eq!(
        exports("protocol/mod.rs"),
        "ClientError Engine Launch Received Sender Bound Dialect Info OptionKind OptionSpec \
         ParseReplyError Reply Score"
    );
}
