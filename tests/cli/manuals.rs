//! Help, man pages and completions.

use crate::common::run;

fn printed(args: &[&str]) -> String {
    let finished = run(args, "");
    assert_eq!(finished.code, Some(0), "{finished:?}");
    finished.lines.join("\n")
}

fn subcommands() -> Vec<String> {
    let help = printed(&["--help"]);
    let rows = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = rows.map_while(|row| row.split_whitespace().next());
    let names: Vec<_> = names.filter(|&name| name != "help").map(String::from).collect();
    assert!(names.len() > 10, "{help}");
    names
}

#[test]
fn every_subcommand_has_an_example_in_its_help_and_its_man_page() {
    let folder = tempfile::tempdir().unwrap();
    let pages = folder.path().join("man1");
    printed(&["man", pages.to_str().unwrap()]);
    let page = |name: &str| std::fs::read_to_string(pages.join(name)).unwrap();
    assert_eq!(page("sower.1").trim_end(), printed(&["man"]).trim_end());
    assert!(page("sower-tables-build.1").contains(r"\-\-max\-seeds"));
    for name in subcommands() {
        let example = format!("  sower {name}");
        assert!(printed(&[&name, "--help"]).contains(&example), "{name}");
        assert!(page(&format!("sower-{name}.1")).contains(&example), "{name}");
    }
}

#[test]
fn completions_know_the_flags_of_subcommands() {
    for shell in ["bash", "Zsh", "fish", "powershell", "elvish"] {
        assert!(printed(&["completions", shell]).contains("opening-moves"), "{shell}");
    }
    assert_eq!(run(&["completions", "cmd"], "").code, Some(2));
}
