//! A line of JSON with a `fen`, as `solve`, `analyze`, `data` and `query board` write it, or with
//! the rows under their sides' names.

use serde::Deserialize;
use serde_json::{Value, json};

use super::board::{Layout, Turn};
use super::context::Context;
use super::error::{Attempt, Unreadable, refuse};
use super::tokens::{Gap, Token};
use super::{command, moves};
use crate::rules::{Position, Rules, Side, StatedRules, Variant, excerpt, printable};

pub(super) fn read(text: &str, context: &Context) -> Attempt {
    // Python prints a dictionary with single quotes.
    let text = text.trim().trim_start_matches("fen ").replace('\'', "\"");
    let mut values = serde_json::Deserializer::from_str(&text).into_iter::<Value>();
    let Some(Ok(line)) = values.next().filter(|_| text.starts_with('{')) else { return Ok(None) };
    let line = tidied(&line);
    if !line["players"].is_null() {
        refuse!("this is a whole game's record or review");
    }
    let (fen, played) = match &line["unit"] {
        Value::Null => (&line["fen"], &line["moves"]),
        unit => (&unit["root"], &unit["moves"]),
    };
    let rest = text[values.byte_offset()..].trim_start_matches([' ', ',']);
    let Some(fen) = fen.as_str() else {
        let Some((game, how)) = labelled(&line, context)? else { return Ok(None) };
        return Ok(Some((moves::play_on(game, rest)?, how)));
    };
    let context = context.naming(named_rules(&line)?);
    let mut game = command::read(&format!("fen {fen}"), &context)?;
    if let Some(field) = contradicting_field(&line, game.position()) {
        refuse!("its '{field}' does not agree with its fen, which is {}", game.position());
    }
    // Objects are the values of the position's moves, and not moves to play.
    if !played.is_null() && !played[0].is_object() {
        game = moves::play_on(game, &played.to_string())?;
    }
    Ok(Some((moves::play_on(game, rest)?, "a line of JSON".into())))
}

fn labelled(line: &Value, context: &Context) -> Attempt {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Board {
        south: Vec<Value>,
        north: Vec<Value>,
        stores: [Value; 2],
        turn: Option<Value>,
    }
    let Ok(Board { south, north, stores, turn }) = Board::deserialize(line) else {
        refuse!("expected an object with a fen, or with just south, north, stores and turn");
    };
    let mover = turn.as_ref().and_then(|turn| token(turn).side());
    if turn.is_some() && mover.is_none() {
        refuse!("expected south or north to move");
    }
    let [south, north] = [south, north].map(|row| Vec::from_iter(row.iter().map(token)));
    let [one, other] = stores.each_ref().map(token);
    let layout = Layout::new("the rows as labelled", [&south, &north], &[&one, &other]);
    Turn { mover, state: None }.read(&layout, context)
}

/// A field that tells of the board too, and tells otherwise.
fn contradicting_field(line: &Value, position: &Position) -> Option<&'static str> {
    let rows = Side::BOTH.map(|side| json!(position.row(side)));
    let stores = Side::BOTH.map(|side| json!(position.store(side)));
    let is_pair = |value: &Value, pair: &[Value; 2]| {
        *value == json!(pair) || *value == json!({"south": pair[0], "north": pair[1]})
    };
    let fields = ["turn", "mover", "side", "to_move", "stores", "rows", "south", "north"];
    fields.into_iter().find(|&field| match (field, &line[field]) {
        (_, Value::Null) => false,
        ("stores", value) => !is_pair(value, &stores),
        ("rows", value) => !is_pair(value, &rows),
        ("south" | "north", row) => row.is_array() && *row != rows[usize::from(field == "north")],
        (_, side) => token(side).side() != Some(position.mover()),
    })
}

fn token(value: &Value) -> Token {
    Token::new(Gap::Comma, value.to_string().trim_matches('"'))
}

/// The rules in `rules`, and in fields of their own beside it.
fn named_rules(line: &Value) -> Result<StatedRules, Unreadable> {
    let refusal = |cause: String| {
        let cause: String = printable(&cause).chars().take(200).collect();
        Unreadable::Other(format!("its rules cannot be read: {cause}"))
    };
    let mut named = match &line["rules"] {
        Value::Null => StatedRules::default(),
        Value::String(text) => {
            let named = StatedRules::from_description(text).map_err(refusal)?;
            named.ok_or_else(|| refusal(format!("'{text}'")))?
        }
        rules => {
            let mut fields = rules.as_object().into_iter().flat_map(|object| object.keys());
            if let Some(unknown) = fields.find(|field| !StatedRules::is_field(field)) {
                return Err(refusal(format!("'{}' is not a rule", excerpt(unknown))));
            }
            Rules::deserialize(rules).map_err(|error| refusal(error.to_string()))?.into()
        }
    };
    // `pit_1` is a column of `data`, and `seed` is usually a random generator's.
    let is_plain =
        |field: &str| !field.contains(char::is_numeric) && !["pit", "seed"].contains(&field);
    for (field, value) in line.as_object().into_iter().flatten() {
        let agrees = if field.eq_ignore_ascii_case("variant") {
            let variant = Variant::deserialize(value).map_err(|it| refusal(it.to_string()))?;
            *named.variant.get_or_insert(variant) == variant
        } else if let Some(option) = StatedRules::option_named(field).filter(|_| is_plain(field)) {
            let number = value.as_bool().map(u32::from).or(u32::deserialize(value).ok());
            let number = number.ok_or_else(|| refusal(format!("'{field}' is {value}")))?;
            named = named.with(option, named.get(option).or(Some(number)));
            named.get(option) == Some(number)
        } else {
            true
        };
        if !agrees {
            return Err(refusal(format!("'{field}' contradicts 'rules'")));
        }
    }
    Ok(named)
}

/// Undoes what a data frame does to JSON: `1.0` for 1, and `null` for a field that is absent.
pub(crate) fn tidied(value: &Value) -> Value {
    /// Past this, a float no longer tells neighbouring integers apart.
    const EXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
    match (value, value.as_f64()) {
        (Value::Array(items), _) => items.iter().map(tidied).collect(),
        (Value::Object(fields), _) => {
            let present = fields.iter().filter(|(_, value)| !value.is_null());
            present.map(|(name, value)| (name.clone(), tidied(value))).collect()
        }
        (_, Some(number)) if number.fract() == 0.0 && number.abs() < EXACT => {
            (number as i64).into()
        }
        _ => value.clone(),
    }
}
