//! Pairing up markup as a reader meets it.

use super::{Code, Content, Markup, Role};

/// Loose pairs that nest deeper are kept as two anchors.
const MAX_NESTING: usize = 64;

enum Item {
    Text(String),
    /// A pair's code is an anchor until it is closed.
    Code {
        code: Code,
        is_closed: bool,
    },
    Close,
}

/// Takes markup as it comes. What does not pair up is kept as anchors.
#[derive(Default)]
pub struct ContentBuilder {
    items: Vec<Item>,
    /// Indexes of items.
    open: Vec<usize>,
    /// How much of `open` no loose markup may close.
    first_loose: usize,
    ends_in_space: bool,
}

impl ContentBuilder {
    pub fn text(&mut self, text: &str) {
        if !text.is_empty() {
            self.ends_in_space = text.ends_with(' ');
            self.items.push(Item::Text(text.into()));
        }
    }

    /// Text in which any run of spaces and line ends means one space.
    pub fn flowing_text(&mut self, text: &str) {
        let (mut flowed, mut is_after_space) = (String::with_capacity(text.len()), self.ends_in_space);
        for letter in text.chars() {
            let is_space = letter.is_ascii_whitespace();
            if !(is_space && is_after_space) {
                flowed.push(if is_space { ' ' } else { letter });
            }
            is_after_space = is_space;
        }
        self.text(&flowed);
    }

    /// Opens a pair, or adds a code that stands alone.
    pub fn code(&mut self, code: Code) {
        if code.role.is_pair() && self.open.len() < MAX_NESTING {
            self.open.push(self.items.len());
        }
        self.ends_in_space &= code.role.is_pair() || code.role == Role::Anchor;
        self.items.push(Item::Code { code, is_closed: false });
    }

    pub fn close(&mut self, key: &str, label: &str, markup: Markup) {
        let has_key = |&depth: &usize| matches!(&self.items[self.open[depth]], Item::Code { code, .. } if code.key == key);
        match (self.first_loose..self.open.len()).rfind(has_key) {
            Some(depth) => self.close_at(depth, markup),
            None => self.code(Code::new(Role::Anchor, &format!("/{key}"), label, markup)),
        }
    }

    /// A pair that holds whatever loose markup `fill` adds, as an XML element must.
    pub fn enclose<T>(&mut self, code: Code, close: Markup, fill: impl FnOnce(&mut Self) -> T) -> T {
        let depth = self.open.len();
        self.open.push(self.items.len());
        self.items.push(Item::Code { code, is_closed: false });
        let outer = std::mem::replace(&mut self.first_loose, depth + 1);
        let filled = fill(self);
        self.first_loose = outer;
        self.close_at(depth, close);
        filled
    }

    /// An empty pair stays one anchor.
    fn close_at(&mut self, depth: usize, markup: Markup) {
        let is_empty = self.open[depth] + 1 == self.items.len();
        if let Item::Code { code, is_closed } = &mut self.items[self.open[depth]] {
            (code.close, *is_closed) = (markup, !is_empty);
        }
        self.items.extend((!is_empty).then_some(Item::Close));
        self.open.truncate(depth);
    }

    pub fn is_inside_pair(&self) -> bool {
        !self.open.is_empty()
    }

    pub fn finish(self) -> Content {
        let (mut content, mut open) = (Content::default(), Vec::new());
        for item in self.items {
            match item {
                Item::Text(text) => content.text += &text,
                Item::Code { mut code, is_closed } => {
                    (code.parent, code.span.start_byte) = (open.last().copied(), content.text.len());
                    if is_closed {
                        open.push(content.codes.len());
                    } else {
                        code.role = if code.role.is_pair() { Role::Anchor } else { code.role };
                        content.text.push(code.role.stand_in());
                        code.span.end_byte = content.text.len();
                    }
                    content.codes.push(code);
                }
                Item::Close => {
                    if let Some(index) = open.pop() {
                        content.codes[index].span.end_byte = content.text.len();
                    }
                }
            }
        }
        content
    }
}
