//! A line of JSON with a `fen`, as `solve`, `analyze`, `data` and `query board` write it, or with
//! the rows under their sides' names.

use serde::Deserialize;
use serde_json::Value;

use super::board::{Layout, Turn};
use super::context::Context;
use super::error::{Attempt, Unreadable, refuse};
use super::tokens::{Gap, Token};
use super::{command, moves};
use crate::rules::{RuleOption, Rules, StatedRules, Variant, excerpt, printable};

pub(super) fn read(text: &str, context: &Context) -> Attempt {
    // Python prints a dictionary with single quotes.
    let text = text.trim().trim_start_matches("fen ").replace('\'', "\"");
    let mut values = serde_json::Deserializer::from_str(&text).into_iter::<Value>();
    let Some(Ok(line)) = values.next().filter(|_| text.starts_with('{')) else { return Ok(None) };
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
    let context = named_rules(&line)?.map_or(*context, |named| context.naming(named));
    let mut game = command::read(&format!("fen {fen}"), &context)?;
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
    let token = |value: &Value| Token::new(Gap::Comma, value.to_string().trim_matches('"'));
    let mover = turn.as_ref().and_then(|turn| token(turn).side());
    if turn.is_some() && mover.is_none() {
        refuse!("expected south or north to move");
    }
    let [south, north] = [south, north].map(|row| Vec::from_iter(row.iter().map(token)));
    let [one, other] = stores.each_ref().map(token);
    let layout = Layout::new("the rows as labelled", [&south, &north], &[&one, &other]);
    Turn { mover, state: None }.read(&layout, context)
}

fn named_rules(line: &Value) -> Result<Option<StatedRules>, Unreadable> {
    let refusal = |cause: String| {
        let cause: String = printable(&cause).chars().take(200).collect();
        Unreadable::Other(format!("its rules cannot be read: {cause}"))
    };
    let named = match (&line["rules"], &line["variant"]) {
        (Value::Null, Value::Null) => return Ok(None),
        (Value::Null, variant) => {
            let variant = Variant::deserialize(variant).map_err(|it| refusal(it.to_string()))?;
            let limit = line["no_capture_limit"].as_u64().map(|n| n.try_into().unwrap_or(u32::MAX));
            StatedRules::of_variant(Some(variant)).with(RuleOption::NoCaptureLimit, limit)
        }
        (Value::String(text), _) => {
            let named = StatedRules::from_description(text).filter(|it| it.variant.is_some());
            named.ok_or_else(|| refusal(format!("'{text}'")))?
        }
        (rules, _) => {
            let mut fields = rules.as_object().into_iter().flat_map(|object| object.keys());
            if let Some(unknown) = fields.find(|field| !StatedRules::is_field(field)) {
                return Err(refusal(format!("'{}' is not a rule", excerpt(unknown))));
            }
            Rules::deserialize(rules).map_err(|error| refusal(error.to_string()))?.into()
        }
    };
    Ok(Some(named))
}
