//! The syntax of a gettext catalogue.

use crate::formats::document::decode::lines;
use crate::formats::document::{DocumentError, MAX_SEGMENTS};
use crate::text::Span;

const ESCAPES: [(char, char); 9] = [
    ('n', '\n'),
    ('t', '\t'),
    ('r', '\r'),
    ('"', '"'),
    ('\\', '\\'),
    ('a', '\u{7}'),
    ('b', '\u{8}'),
    ('f', '\u{c}'),
    ('v', '\u{b}'),
];

#[derive(Default)]
pub(super) struct Entry {
    pub comments: Vec<String>,
    pub flags: Vec<String>,
    /// The lines of flags with their ends. With none, the place for one.
    pub flag_lines: Vec<Span>,
    pub context: Option<String>,
    pub id: Option<String>,
    pub plural: Option<String>,
    pub strings: Vec<String>,
    /// From the first `msgstr` to the end of the last.
    pub strings_span: Span,
}

impl Entry {
    pub fn is_header(&self) -> bool {
        self.context.is_none() && self.id.as_deref() == Some("")
    }

    fn last_string(&mut self) -> Option<&mut String> {
        self.strings.last_mut().or(self.plural.as_mut()).or(self.id.as_mut()).or(self.context.as_mut())
    }

    fn read_line(&mut self, line: &str, span: Span, with_end: Span) -> Result<(), &'static str> {
        if self.flag_lines.is_empty() && (line.starts_with("#|") || !line.starts_with('#')) {
            self.flag_lines.push(Span { end_byte: span.start_byte, ..span });
        }
        if let Some(comment) = line.strip_prefix('#') {
            if let Some(flags) = comment.strip_prefix(',') {
                self.flags
                    .extend(flags.split(',').map(str::trim).filter(|it| !it.is_empty()).map(String::from));
                self.flag_lines.push(with_end);
            } else if !comment.starts_with([':', '|']) {
                let comment = comment.strip_prefix('.').unwrap_or(comment).trim();
                self.comments.extend((!comment.is_empty()).then(|| comment.into()));
            }
            return Ok(());
        }
        let (keyword, quoted) = line.split_at(line.find('"').ok_or(NOT_PO)?);
        let string = unquote(quoted)?;
        let is_first_string = self.strings.is_empty();
        match keyword.trim_end() {
            "" => *self.last_string().ok_or(NOT_PO)? += &string,
            "msgctxt" if self.id.is_none() => self.context = Some(string),
            "msgid" if self.id.is_none() => self.id = Some(string),
            "msgid" | "msgctxt" => return Err(NO_STRING),
            "msgid_plural" if self.id.is_some() && is_first_string => self.plural = Some(string),
            name if name.starts_with("msgstr") && self.id.is_some() => self.strings.push(string),
            _ => return Err(NOT_PO),
        }
        self.strings_span =
            if is_first_string { span } else { Span { end_byte: span.end_byte, ..self.strings_span } };
        Ok(())
    }
}

const NOT_PO: &str =
    "this line is out of place; write a comment, or msgid and then msgstr, each with a quoted string";
const NO_STRING: &str = "the msgid before this has no msgstr; add `msgstr \"\"`";

/// Obsolete entries are left out.
pub(super) fn parse(name: &str, text: &str) -> Result<Vec<Entry>, DocumentError> {
    let (mut entries, mut entry, mut lines) = (Vec::new(), Entry::default(), lines(text).peekable());
    while let Some(span) = lines.next() {
        let line = span.of(text).trim();
        if !entry.strings.is_empty() && ["#", "msgid", "msgctxt"].iter().any(|start| line.starts_with(start))
        {
            if entries.len() > MAX_SEGMENTS {
                return Err(DocumentError::too_long(name));
            }
            entries.push(std::mem::take(&mut entry));
        }
        if line.starts_with("#~") {
            entry = Entry::default();
        } else if !line.is_empty() {
            let with_end = Span { end_byte: lines.peek().map_or(text.len(), |next| next.start_byte), ..span };
            let fault = |message| DocumentError::after(&text[..span.start_byte], name, message);
            entry.read_line(line, span, with_end).map_err(fault)?;
        }
    }
    if entry.id.is_some() && entry.strings.is_empty() {
        return Err(DocumentError::after(
            text.trim_end(),
            name,
            "the last msgid has no msgstr; add `msgstr \"\"`",
        ));
    }
    entries.extend(entry.id.is_some().then_some(entry));
    Ok(entries)
}

fn unquote(quoted: &str) -> Result<String, &'static str> {
    let (mut bytes, mut rest) = (Vec::new(), &quoted[1..]);
    loop {
        let stop = rest.find(['"', '\\']).ok_or("this string is never closed; end it with a quote")?;
        bytes.extend(&rest.as_bytes()[..stop]);
        let after = &rest[stop + 1..];
        if rest[stop..].starts_with('"') {
            match after.trim_start().strip_prefix('"') {
                Some(more) => rest = more,
                None if after.is_empty() => return Ok(String::from_utf8_lossy(&bytes).into()),
                None => return Err("text follows the string; write a quote inside it as \\\""),
            }
        } else if let Some(&(_, letter)) = ESCAPES.iter().find(|(name, _)| after.starts_with(*name)) {
            bytes.push(letter as u8);
            rest = &after[1..];
        } else {
            let (digits, radix, most) = after.strip_prefix('x').map_or((after, 8, 3), |hex| (hex, 16, 2));
            let length = digits.chars().take(most).take_while(|c| c.is_digit(radix)).count();
            let byte = u8::from_str_radix(&digits[..length], radix);
            bytes.push(byte.map_err(|_| "this escape is unknown; write a backslash as \\\\")?);
            rest = &digits[length..];
        }
    }
}

/// A keyword and its string, which is broken after each line end as gettext does.
pub(super) fn write_string(keyword: &str, string: &str, line_end: &str) -> String {
    let quote = |line: &str| {
        let mut quoted = String::from('"');
        for letter in line.chars().filter(|&letter| letter != '\0') {
            match ESCAPES.iter().find(|(_, escaped)| *escaped == letter) {
                Some(&(name, _)) => quoted.extend(['\\', name]),
                None => quoted.push(letter),
            }
        }
        quoted + "\""
    };
    let mut lines: Vec<_> = string.split_inclusive('\n').map(quote).collect();
    if lines.len() != 1 {
        lines.insert(0, quote(""));
    }
    format!("{keyword} {}", lines.join(line_end))
}
