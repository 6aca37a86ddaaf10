//! Turning paragraphs, tables and sections to the target's direction. Lists and indents follow their paragraph.

use super::prefix;
use crate::formats::document::Languages;
use crate::formats::document::splice::{Edit, insertion};
use crate::formats::xml::Element;

/// The property that means right to left, in the element that holds it.
struct Switch {
    holder: &'static str,
    name: &'static str,
    /// The properties that the schema puts after it.
    later: &'static str,
}

const PARAGRAPH: Switch = Switch {
    holder: "pPr",
    name: "bidi",
    later: "adjustRightInd snapToGrid spacing ind contextualSpacing mirrorIndents suppressOverlap jc textDirection \
            textAlignment textboxTightWrap outlineLvl divId cnfStyle rPr sectPr pPrChange",
};
const TABLE: Switch = Switch {
    holder: "tblPr",
    name: "bidiVisual",
    later: "tblStyleRowBandSize tblStyleColBandSize tblW jc tblCellSpacing tblInd tblBorders shd tblLayout \
            tblCellMar tblLook tblCaption tblDescription tblPrChange",
};
const SECTION: Switch =
    Switch { holder: "sectPr", name: "bidi", later: "rtlGutter docGrid printerSettings sectPrChange" };

/// For a paragraph, a table or the body.
pub(super) fn mark(element: &Element, languages: &Languages, edits: &mut Vec<Edit>) {
    let value = match (languages.source.is_right_to_left(), languages.target.is_right_to_left()) {
        (false, false) => return,
        (_, true) => String::new(),
        (true, false) => format!(r#" {}val="0""#, prefix(element)),
    };
    let (switch, section) = match element.local_name() {
        "p" => (Some(PARAGRAPH), element.child("pPr").and_then(|it| it.child("sectPr"))),
        "tbl" => (Some(TABLE), None),
        _ => (None, element.child("sectPr")),
    };
    let w = prefix(element);
    let property = |switch: &Switch| format!("<{w}{}{value}/>", switch.name);
    edits.extend(switch.map(|switch| match element.child(switch.holder) {
        Some(holder) => set(holder, &switch, property(&switch)),
        None => {
            let holder = format!("<{w}{0}>{1}</{w}{0}>", switch.holder, property(&switch));
            insert(element, element.content.start_byte, holder)
        }
    }));
    edits.extend(section.map(|section| set(section, &SECTION, property(&SECTION))));
}

fn set(holder: &Element, switch: &Switch, property: String) -> Edit {
    if let Some(old) = holder.child(switch.name) {
        return (old.span, property);
    }
    let next = holder.elements().find(|child| switch.later.split(' ').any(|name| name == child.local_name()));
    insert(holder, next.map_or(holder.content.end_byte, |next| next.span.start_byte), property)
}

fn insert(parent: &Element, byte: usize, child: String) -> Edit {
    let end = parent.span.end_byte;
    if parent.content.end_byte == end {
        return ((end - "/>".len()..end).into(), format!(">{child}</{}>", parent.name));
    }
    insertion(byte, child)
}
