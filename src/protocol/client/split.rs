//! An engine's command as its words.

/// Splits as a POSIX shell does. `None` if a quotation is left open.
pub(crate) fn split(command: &str) -> Option<Vec<String>> {
    shlex::split(&if cfg!(windows) { protect_windows_paths(command) } else { command.into() })
}

/// Escapes what is plain in a Windows path: a backslash, and an apostrophe inside a word.
///
/// Between single quotes a shell takes no escapes, so there a backslash must be left alone.
fn protect_windows_paths(command: &str) -> String {
    let (mut protected, mut quote) = (String::new(), None);
    for character in command.chars() {
        let starts_word = protected.is_empty() || protected.ends_with([' ', '\t', '=']);
        match (quote, character) {
            (None | Some('"'), '\\') => protected.push('\\'),
            (None, '\'') if !starts_word => protected.push('\\'),
            (None, '\'' | '"') => quote = Some(character),
            (Some(open), _) if open == character => quote = None,
            _ => {}
        }
        protected.push(character);
    }
    protected
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_path_keeps_its_backslashes_however_it_is_quoted() {
        for (command, words) in [
            (r"C:\bots\new.exe -t .\tables\", &[r"C:\bots\new.exe", "-t", r".\tables\"][..]),
            (r#""C:\My Bots\a.exe" "D:\x y\""#, &[r"C:\My Bots\a.exe", r"D:\x y\"]),
            (r"'\\host\My Share\a.exe' --in='C:\x y'", &[r"\\host\My Share\a.exe", r"--in=C:\x y"]),
            (r#"C:\O'Brien\a.exe "C:\it's\$x""#, &[r"C:\O'Brien\a.exe", r"C:\it's\$x"]),
        ] {
            assert_eq!(shlex::split(&protect_windows_paths(command)).unwrap(), words);
        }
    }
}
