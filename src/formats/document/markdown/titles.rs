//! The titles of links and pictures, which a browser shows as tooltips.

use pulldown_cmark::{Event, LinkType, RefDefs, Tag};

use super::Events;
use crate::formats::document::content::Content;
use crate::formats::document::html::starts_entity;
use crate::formats::document::template::TemplateBuilder;
use crate::text::Span;

/// Each title's text, and what ends with it: a definition, or a link less its last bracket.
pub(super) type Titles = Vec<(String, Span)>;

pub(super) fn defined(definitions: &RefDefs) -> Titles {
    let titles = definitions.iter().map(|(_, definition)| definition);
    titles.filter_map(|it| Some((it.title.as_ref()?.to_string(), it.span.clone().into()))).collect()
}

pub(super) fn add(text: &str, events: &Events, mut titles: Titles, template: &mut TemplateBuilder) {
    titles.extend(events.iter().filter_map(|(event, bytes)| match event {
        Event::Start(
            Tag::Link { link_type: LinkType::Inline, title, .. }
            | Tag::Image { link_type: LinkType::Inline, title, .. },
        ) if !title.is_empty() => Some((title.to_string(), (bytes.start..bytes.end - 1).into())),
        _ => None,
    }));
    titles.sort_by_key(|(_, holder)| holder.end_byte);
    template.begin_appendix();
    for (title, holder) in titles {
        let Some(span) = quoted_at_end(holder.of(text)) else { continue };
        let content = Content::plain(&title.split_whitespace().collect::<Vec<_>>().join(" "));
        template.add(content, span.shifted(holder.start_byte), |events, splice| {
            format!("\"{}\"", splice.write(events, |text| escape(text).into()))
        });
    }
}

/// With its quotes or brackets.
fn quoted_at_end(text: &str) -> Option<Span> {
    let text = text.trim_ascii_end();
    let opener = match text.chars().next_back()? {
        ')' => '(',
        quote @ ('"' | '\'') => quote,
        _ => return None,
    };
    // One inside it follows a backslash.
    let mut openers = text[..text.len() - 1].rmatch_indices(opener).map(|(byte, _)| byte);
    Some((openers.find(|&byte| !text[..byte].ends_with('\\'))?..text.len()).into())
}

fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for (at, letter) in text.char_indices() {
        let is_markup = matches!(letter, '\\' | '"' | '|') || starts_entity(&text[at..]);
        escaped.extend(is_markup.then_some('\\'));
        escaped.push(if matches!(letter, '\r' | '\n') { ' ' } else { letter });
    }
    escaped
}
