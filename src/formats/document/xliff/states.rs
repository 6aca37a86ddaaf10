//! Each version's words for how far a translation has come.

use crate::formats::document::State;
use crate::formats::xml::Element;

/// In XLIFF 1.2.
pub fn read_state(unit: &Element, target: &Element) -> State {
    match target.attribute("state") {
        Some("final" | "signed-off") => State::Reviewed,
        Some(state) if state == "new" || state.starts_with("needs-") => State::Draft,
        _ if unit.attribute("approved") == Some("yes") => State::Reviewed,
        Some("translated") => State::Confirmed,
        _ => State::Draft,
    }
}

pub fn state_name(state: State) -> &'static str {
    match state {
        State::Draft => "needs-review-translation",
        State::Confirmed => "translated",
        State::Reviewed => "signed-off",
    }
}

/// In XLIFF 2.
pub(super) fn read_segment_state(segment: &Element) -> State {
    match segment.attribute("state") {
        Some("reviewed" | "final") => State::Reviewed,
        Some("translated") => State::Confirmed,
        _ => State::Draft,
    }
}

pub(super) fn segment_state_name(state: State) -> &'static str {
    match state {
        State::Draft => "initial",
        State::Confirmed => "translated",
        State::Reviewed => "reviewed",
    }
}

/// In Trados's `sdl:seg`.
pub(super) fn read_confirmation(definition: &Element) -> State {
    match definition.attribute("conf") {
        Some("ApprovedTranslation" | "ApprovedSignOff") => State::Reviewed,
        Some("Translated") => State::Confirmed,
        _ => State::Draft,
    }
}

pub(super) fn confirmation_name(state: State) -> &'static str {
    match state {
        State::Draft => "Draft",
        State::Confirmed => "Translated",
        State::Reviewed => "ApprovedTranslation",
    }
}
