//! The folders of `src/` depend on each other as `docs/architecture.md` says.

use std::collections::{BTreeMap, BTreeSet};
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
    // In `bin`, `crate` is a binary of its own.
    for (folder, allowed) in allowed_edges().into_iter().filter(|(folder, _)| *folder != "bin") {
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

/// Each name that a file imports, as a path below `src`, and whether it only passes that name on.
fn imports(module: &Path, code: &str) -> Vec<(PathBuf, bool)> {
    let outside_tests = code.split("mod tests {").next().unwrap();
    let mut found = Vec::new();
    for (at, keyword) in outside_tests.match_indices("use ") {
        let before = outside_tests[..at].rsplit('\n').next().unwrap().trim();
        let is_export = before.starts_with("pub") && !before.contains(' ');
        let statement = outside_tests[at + keyword.len()..].split(';').next().unwrap();
        let (stem, group) = statement.split_once("::{").unwrap_or((statement, ""));
        let leaves = group.split([',', '}']).map(str::trim);
        for leaf in leaves.filter(|it| it.is_empty() == group.is_empty()) {
            let mut path = module.to_owned();
            for part in stem.split("::").chain([leaf]).filter(|&it| !it.is_empty() && it != "self")
            {
                match part {
                    "crate" => path.clear(),
                    "super" => drop(path.pop()),
                    _ => path.push(part.rsplit(' ').next().unwrap()),
                }
            }
            found.extend((is_export || before.is_empty()).then_some((path, is_export)));
        }
    }
    found
}

#[test]
fn no_folders_files_form_a_circle() {
    let (root, mut files) = (at("src"), BTreeMap::new());
    for (file, code) in sources(&root).iter().filter(|(file, _)| !file.ends_with("tests.rs")) {
        let module = file.strip_prefix(&root).unwrap().with_extension("");
        let module = if module.ends_with("mod") { module.parent().unwrap() } else { &module };
        files.insert(module.to_owned(), imports(module, code));
    }
    // The file that defines a name, behind any `mod.rs` that passes it on.
    let home = |name: PathBuf| {
        let file_of = |name: &Path| {
            Some(files.get_key_value(name.ancestors().find(|it| files.contains_key(*it))?)?.0)
        };
        let step = |name: &PathBuf| {
            let file = file_of(name).filter(|&file| file != name)?;
            let exports =
                files[file].iter().filter(|(_, is_export)| *is_export).map(|(path, _)| path);
            exports
                .filter(|path| path.file_name() == name.file_name())
                .find(|path| file_of(path) != Some(file))
                .cloned()
        };
        file_of(&std::iter::successors(Some(name), step).take(8).last()?).cloned()
    };
    let mut left = BTreeMap::new();
    for (file, names) in &files {
        let used = names.iter().filter(|(_, is_export)| !is_export);
        let used = used.filter_map(|(name, _)| home(name.clone())).filter(|used| used != file);
        left.insert(file.clone(), used.collect::<BTreeSet<_>>());
    }
    assert!(left[Path::new("solver/solve")].contains(Path::new("search/request")));
    // Whatever uses nothing that is left, or is used by nothing that is left, lies on no circle.
    while let Some(end) = left.keys().find(|&file| {
        left[file].iter().all(|used| !left.contains_key(used))
            || left.values().all(|used| !used.contains(file))
    }) {
        left.remove(&end.clone());
    }
    assert!(left.is_empty(), "a circle lies among {:#?}", left.keys());
}

#[test]
fn only_the_games_themselves_and_the_benchmark_name_a_game() {
    for (path, code) in sources(&at("src")) {
        let exempt =
            ["bin", "games", "games.rs", "fast", "auale.rs", "fuzz", "tests.rs", "bench.rs"];
        let outside_tests = code.split("mod tests {").next().unwrap();
        let names_one = names_after(outside_tests, "Variant::")
            .any(|name| ["Avalanche", "Kiothi", "Oware"].contains(&name));
        assert!(
            !names_one || path.iter().any(|part| exempt.iter().any(|it| part == *it)),
            "{path:?}"
        );
    }
}

#[test]
fn the_checker_of_certificates_uses_nothing_of_the_engine() {
    let code: String = sources(&at("src/bin")).into_values().collect();
    assert!(code.contains("#![forbid(unsafe_code)]"));
    assert!(["sower::", "use sower", "#[path", "include"].iter().all(|it| !code.contains(it)));
}
