//! SubRip and WebVTT. Each cue is a paragraph, and all around its text is kept.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

use super::content::{Code, Content, ContentBuilder, Role};
use super::decode::{declared_after, decode, line_end, lines};
use super::html::{add_tag, resolve_entities, starts_entity, tag_length};
use super::rendering::{Event, restore_order};
use super::splice::Splice;
use super::template::TemplateBuilder;
use super::{DocumentError, Format, Languages, Parsed};
use crate::text::Span;

/// A shorter line is not worth breaking.
const MIN_BROKEN_CHARS: usize = 24;
const MAX_WRAPPED_LINES: usize = 8;
const DASHES: [char; 3] = ['-', '–', '—'];

pub(super) fn read(
    name: &str,
    bytes: &[u8],
    format: Format,
    languages: &Languages,
) -> Result<Parsed, DocumentError> {
    let is_webvtt = format == Format::WebVtt;
    if is_webvtt && Encoding::for_bom(bytes).is_some_and(|(encoding, _)| encoding != UTF_8) {
        return Err(DocumentError::unusable(
            name,
            "this file is UTF-16, and WebVTT must be UTF-8; save it as UTF-8",
        ));
    }
    let (file, mut template) = (decode(name, bytes, None)?, TemplateBuilder::default());
    let text = file.text.as_str();
    if is_webvtt && !text.trim_start().starts_with("WEBVTT") {
        return Err(DocumentError::after(
            "",
            name,
            "this is not WebVTT, whose first line is `WEBVTT`; check the file",
        ));
    }
    let lines: Vec<_> = lines(text).collect();
    let cues = cues(text, &lines, is_webvtt).map_err(|line| {
        let point = if is_webvtt { '.' } else { ',' };
        let message =
            format!("this is not a cue's timing; write it as `00:00:01{point}000 --> 00:00:02{point}500`");
        DocumentError::after(&text[..line.start_byte], name, message)
    })?;
    let mut header = lines.iter().take_while(|line| is_webvtt && !line.range().is_empty());
    if let Some(line) = header.find(|line| line.of(text).starts_with("Language:")) {
        let tag = declared_after(":", line.of(text)).unwrap_or_default().shifted(line.start_byte);
        template.edits.push((tag, languages.target.tag().into()));
    }
    let (is_right_to_left, line_end) = (languages.target.is_right_to_left(), line_end(text));
    for cue in cues {
        let span = Span { end_byte: cue[cue.len() - 1].end_byte, ..cue[0] };
        let uses_entities = is_webvtt || resolve_entities(span.of(text)) != span.of(text);
        let writer = CueWriter { lines: cue.len(), is_webvtt, uses_entities, is_right_to_left, line_end };
        template.add(content(text, cue, languages), span, move |events, splice| writer.write(events, splice));
    }
    Ok(template.finish(file))
}

fn is_timing(line: &str) -> bool {
    let is_time =
        |time: &str| time.contains(':') && time.chars().all(|c| c.is_ascii_digit() || ":,.".contains(c));
    line.split_once("-->").is_some_and(|(start, rest)| {
        is_time(start.trim()) && rest.split_whitespace().next().is_some_and(is_time)
    })
}

/// The lines of text of each cue that has any, or else the line that should have been a timing.
fn cues<'a>(text: &str, lines: &'a [Span], is_webvtt: bool) -> Result<Vec<&'a [Span]>, Span> {
    let line = |index: usize| lines[index].of(text).trim();
    let is_number = |index: usize| line(index).parse::<u64>().is_ok();
    let is_broken = |&index: &usize| {
        let starts_with_time =
            line(index).split_once(':').is_some_and(|(hours, _)| hours.parse::<u8>().is_ok());
        starts_with_time && line(index).contains("->") && !is_timing(line(index))
    };
    let timings: Vec<_> = (0..lines.len()).filter(|&index| is_timing(line(index))).collect();
    let first_text =
        (0..lines.len()).find(|&index| !is_webvtt && timings.is_empty() && !line(index).is_empty());
    if let Some(index) = (0..lines.len()).find(is_broken).or(first_text) {
        return Err(lines[index]);
    }
    let cue = |(at, &timing): (usize, &usize)| {
        let (mut start, mut end) = (timing + 1, timings.get(at + 1).copied().unwrap_or(lines.len()));
        if is_webvtt {
            end = (start..end).find(|&index| lines[index].range().is_empty()).unwrap_or(end);
        } else if end < lines.len() && start < end && is_number(end - 1) {
            end -= 1;
        }
        start = (start..end).find(|&index| !line(index).is_empty())?;
        Some(&lines[start..=(start..end).rfind(|&index| !line(index).is_empty())?])
    };
    Ok(timings.iter().enumerate().filter_map(cue).collect())
}

/// A line break stays where a speaker or a sentence changes. Any other is a wrap, and so a space.
fn content(text: &str, cue: &[Span], languages: &Languages) -> Content {
    let (mut content, mut previous) = (ContentBuilder::default(), None);
    for line in cue {
        let mut items = Vec::new();
        let (mut rest, mut visible) = (line.of(text), String::new());
        while !rest.is_empty() {
            let next =
                rest.match_indices(['<', '{']).find_map(|(at, _)| Some((at, markup_length(&rest[at..])?)));
            let (at, length) = next.unwrap_or((rest.len(), 0));
            // These would double the marks that we write.
            let words = resolve_entities(&rest[..at]).replace(['\u{200f}', '\u{202b}', '\u{202c}'], "");
            visible += &words;
            items.push((words, Span::from(at..at + length).shifted(line.end_byte - rest.len())));
            rest = &rest[at + length..];
        }
        let visible = visible.trim();
        if let Some(has_ended) = previous {
            let is_kept = has_ended || visible.starts_with(DASHES) || visible.starts_with(['[', '♪']);
            if is_kept { content.text("\n") } else { content.flowing_text(" ") }
        }
        let enders = &languages.source.manifest.sentences.enders;
        previous = Some(visible.ends_with(|c| enders.contains(c) || ":])♪".contains(c)));
        for (index, (words, markup)) in items.into_iter().enumerate() {
            let speech = words.trim_start_matches(DASHES).trim_start();
            let dash = &words[..words.len() - speech.len()];
            if index == 0 && words.starts_with(DASHES) && line.of(text).starts_with(dash) {
                content.code(Code::new(
                    Role::Anchor,
                    "",
                    dash,
                    line.start_byte..line.start_byte + dash.len(),
                ));
                content.flowing_text(speech);
            } else {
                content.flowing_text(&words);
            }
            match markup.of(text) {
                "" => {}
                tag if tag_length(tag).is_some() => add_tag(&mut content, tag, markup.range()),
                other => content.code(Code::new(Role::Anchor, "", other, markup.range())),
            }
        }
    }
    content.finish()
}

/// Of a tag, a timestamp or an override such as `{\an8}`.
fn markup_length(rest: &str) -> Option<usize> {
    let near = &rest[..rest.floor_char_boundary(256)];
    if near.starts_with("{\\") {
        return Some(near.find('}')? + 1);
    }
    let after_time =
        near.strip_prefix('<')?.trim_start_matches(|c: char| c.is_ascii_digit() || ":.".contains(c));
    let length = near.len() - after_time.len();
    tag_length(rest).or((after_time.starts_with('>') && near[..length].contains(':')).then_some(length + 1))
}

struct CueWriter {
    lines: usize,
    is_webvtt: bool,
    uses_entities: bool,
    is_right_to_left: bool,
    line_end: &'static str,
}

impl CueWriter {
    fn write(&self, events: &[Event], splice: &Splice) -> String {
        let mut events = events.to_vec();
        let is_timestamp =
            |label: &str| label.strip_prefix('<').is_some_and(|it| it.starts_with(char::is_numeric));
        restore_order(&mut events, |code| is_timestamp(&code.label));
        self.wrap(&mut events);
        let text = splice.write(&events, |text| self.escape(text));
        // WebVTT takes a line's direction from its first letter; players of SubRip assume left to right.
        let (before, after) = match (self.is_right_to_left, self.is_webvtt) {
            (false, _) => ("", ""),
            (true, true) => ("\u{200f}", ""),
            (true, false) => ("\u{202b}", "\u{202c}"),
        };
        // An empty line would end the cue.
        let lines = text.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty());
        lines.map(|line| [before, line, after].concat()).collect::<Vec<_>>().join(self.line_end)
    }

    /// Breaks the longest lines near their middles, until there are as many as the source had.
    fn wrap(&self, events: &mut [Event]) {
        let texts = events
            .iter_mut()
            .filter_map(|event| if let Event::Text(text) = event { Some(text) } else { None });
        let texts: Vec<_> = texts.collect();
        let mut letters: Vec<char> = texts.iter().flat_map(|text| text.chars()).collect();
        for _ in letters.split(|&c| c == '\n').count()..self.lines.min(MAX_WRAPPED_LINES) {
            let longest = letters.split_mut(|&c| c == '\n').max_by_key(|line| line.len()).unwrap_or_default();
            let spaces =
                (0..longest.len()).filter(|&at| longest[at] == ' ' && longest.len() >= MIN_BROKEN_CHARS);
            let Some(middle) = spaces.min_by_key(|at| at.abs_diff(longest.len() / 2)) else { break };
            longest[middle] = '\n';
        }
        let mut letters = letters.into_iter();
        for text in texts {
            *text = letters.by_ref().take(text.chars().count()).collect();
        }
    }

    fn escape<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let mut escaped = String::new();
        for (at, letter) in text.char_indices() {
            let rest = &text[at..];
            match letter {
                '&' if self.uses_entities || starts_entity(rest) => escaped += "&amp;",
                '<' if self.uses_entities || markup_length(rest).is_some() => escaped += "&lt;",
                '>' if self.uses_entities || text[..at].ends_with("--") => escaped += "&gt;",
                // SubRip has no escape for an override, but a word joiner disarms it unseen.
                '{' if !self.is_webvtt && rest.starts_with("{\\") => escaped += "{\u{2060}",
                _ => escaped.push(letter),
            }
        }
        escaped.into()
    }
}
