//! The cells that a format has no place for. They travel in a note, so that an export comes back whole.

use std::collections::BTreeMap;

use super::contents::{Sense, items};
use crate::grammar::EntryRow;
use crate::text::Text;

const LEAD: &str = "tarjuma:";
/// Any quote inside the JSON is escaped, so this cannot start a second time.
const START: &str = "tarjuma:{\"";

/// A target as other programs should see it: `{غرفة Definite=Cons} نوم` as its two words.
pub fn plain_target(target: &str) -> Text {
    let (mut plain, mut rest) = (Text::default(), target);
    while let Some((before, (inside, after))) =
        rest.split_once('{').and_then(|(before, open)| Some((before, open.split_once('}')?)))
    {
        plain.extend([before, inside.split_whitespace().next().unwrap_or_default()]);
        rest = after;
    }
    plain + rest
}

/// An entry's note, followed by its details if the words, the note and `told` would not give it back.
/// `told` is the part of speech and the features as they would be read.
pub fn note_with_details(row: &EntryRow, told: [&str; 2]) -> String {
    let (fields, plain) = (&row.fields, plain_target(&row.fields.target));
    let is_told = |(column, cell): &(&str, &str)| match *column {
        "source" | "note" => true,
        "target" => **cell == plain,
        "pos" => *cell == told[0],
        "features" => *cell == told[1],
        _ => cell.is_empty(),
    };
    let cells = EntryRow::COLUMNS.into_iter().zip(row.cells());
    let mut details: BTreeMap<_, _> = cells.filter(|cell| !is_told(cell)).collect();
    let would_be_cut = [&fields.source, &plain].into_iter().any(|text| items(text) != [text.as_str()]);
    if details.is_empty() && !would_be_cut && !fields.note.contains(LEAD) {
        return fields.note.to_string();
    }
    details.extend([("pos", &*fields.pos), ("features", &*fields.features)]);
    let details = serde_json::Value::from_iter(details);
    format!("{} {LEAD}{details}", fields.note).trim_start().into()
}

impl Sense {
    /// Sets the note and, if we wrote it, all that its details say. Call it once the terms are in place.
    pub(super) fn take_note(&mut self, note: &str) {
        let parsed = note.rfind(START).and_then(|start| {
            let details: BTreeMap<Text, Text> = serde_json::from_str(&note[start + LEAD.len()..]).ok()?;
            let cells = EntryRow::COLUMNS.map(|column| details.get(column).map_or("", Text::as_str));
            Some((note[..start].trim_end(), EntryRow::from_cells(cells).ok()?))
        });
        let Some((note, row)) = parsed else { return self.row.fields.note = note.into() };
        (self.row, self.has_lists) = (row, false);
        self.row.fields.note = note.into();
        self.terms.iter_mut().for_each(|term| (term.pos, term.features) = Default::default());
    }
}
