//! Which games the page can draw.

use crate::rules::{Rules, Variant};

#[derive(Debug, thiserror::Error)]
#[error("the board cannot show {0}, only {names}: use 'sower play' or 'sower review'", names = Variant::names_where(is_drawn))]
pub(crate) struct NotDrawn(Variant);

fn is_drawn(variant: Variant) -> bool {
    match variant {
        Variant::Kalah | Variant::Avalanche | Variant::Kiothi | Variant::Oware => true,
        Variant::Togyzkumalak | Variant::Mangala => false,
    }
}

/// The same rules, if the page can draw their game.
pub(crate) fn drawn(rules: Rules) -> Result<Rules, NotDrawn> {
    if is_drawn(rules.variant()) { Ok(rules) } else { Err(NotDrawn(rules.variant())) }
}
