//! `sower report --html` and `--csv`.

use serde_json::{Value, json};

use crate::ratings::field;
use crate::report::{VERSION_1, game};
use crate::scratch::{run_line, succeeded};

const HOSTILE: [&str; 4] = ["=1+1", "<b>\"x\",</script>", " @SUM(A1)", "Zoë"];

fn printed(form: &str, records: &str) -> String {
    succeeded(run_line(&format!("report - {form}"), records)).lines.join("\n")
}

fn hostile_field() -> String {
    let [a, b, c, d] = HOSTILE;
    field(&[(a, b, [2, 0, 1]), (b, c, [2, 0, 1]), (c, d, [2, 0, 1])])
}

#[test]
fn names_stay_text_in_a_grade_book() {
    let text = printed("--csv", &hostile_field());
    let mut book = csv::Reader::from_reader(text.strip_prefix('\u{feff}').unwrap().as_bytes());
    assert_eq!(book.headers().unwrap().iter().take(3).collect::<Vec<_>>(), ["rank", "name", "elo"]);
    let rows: Vec<_> = book.records().map(Result::unwrap).collect();
    let names: Vec<_> = rows.iter().map(|row| &row[1]).collect();
    assert_eq!(names, ["'=1+1", HOSTILE[1], "'@SUM(A1)", "Zoë"]);
    assert_eq!((&rows[3][0], &rows[3][2]), ("4", "-180.6"));
}

#[test]
fn names_and_last_words_stay_text_in_a_page() {
    let mut crash = game(10, [HOSTILE[1], HOSTILE[0]], 0);
    crash["moves"] = json!([]);
    crash["stores"] = json!([0, 1]);
    crash["termination"] = json!("crash");
    crash["fault"] = json!({"reason": "<b>why", "last_lines": ["<b>words"]});
    let page = printed("--html", &format!("{}{crash}", hostile_field()));
    assert!(!page.contains("<b>") && !page.contains("\"x\""));
    assert_eq!(page.matches("</script>").count(), 1);
    for text in
        ["<td>&lt;b&gt;&quot;x&quot;,&lt;/script&gt;</td>", "&lt;b&gt;why", "&lt;b&gt;words"]
    {
        assert!(page.contains(text), "{text}");
    }
    assert_eq!([page.matches("<option").count(), page.matches("<circle").count()], [10, 4]);
    assert!(!page.contains("src=") && !page.contains("http:") && !page.contains("https:"));
}

#[test]
fn a_page_of_many_games_keeps_a_sample_and_the_forfeits_that_it_links_to() {
    let long = ["a", "b"].map(|name| name.repeat(1000));
    let records = field(&[(&long[0], &long[1], [1000, 0, 1000])]) + VERSION_1;
    let page = printed("--html", &records);
    assert!(page.len() < 5 << 20 && page.contains("of the 2007 games"), "{}", page.len());
    let is_time =
        |line: &&str| serde_json::from_str::<Value>(line).unwrap()["termination"] == "time";
    let late: Value = serde_json::from_str(VERSION_1.lines().find(is_time).unwrap()).unwrap();
    assert!(
        page.contains(&format!("(time): {}</option>", late["fault"]["reason"].as_str().unwrap()))
    );
}
