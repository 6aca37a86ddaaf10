//! An XML tree.

use std::borrow::Cow;

use crate::text::{Span, Text};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Node {
    Element(Element),
    /// With references resolved, CDATA opened and line ends as `\n`. Comments are left out.
    Text(String),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Element {
    /// As written, with any prefix.
    pub name: Text,
    pub attributes: Vec<(Text, Text)>,
    pub children: Vec<Node>,
    /// Where it starts, from 1.
    pub line: usize,
    /// Its place in [`Xml::text`](super::Xml::text), tags and all, for copying it unchanged.
    pub span: Span,
    /// What stands between its tags. For `<a/>`, an empty span at the end of `span`.
    pub content: Span,
}

impl Element {
    /// The name without its prefix.
    pub fn local_name(&self) -> &str {
        local(&self.name)
    }

    /// `lang` finds `lang` and then `xml:lang`; `xml:lang` finds only itself.
    pub fn attribute(&self, name: &str) -> Option<&str> {
        let exact = self.attributes.iter().find(|(key, _)| key == name);
        let found = exact.or_else(|| self.attributes.iter().find(|(key, _)| local(key) == name));
        found.map(|(_, value)| value.as_str())
    }

    pub fn elements(&self) -> impl Iterator<Item = &Self> {
        self.children.iter().filter_map(|node| match node {
            Node::Element(element) => Some(element),
            Node::Text(_) => None,
        })
    }

    /// The children with this local name.
    pub fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Self> {
        self.elements().filter(move |element| element.local_name() == name)
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.elements().find(|element| element.local_name() == name)
    }

    /// Every element inside this one, in the order of the file.
    pub fn descendants(&self) -> impl Iterator<Item = &Self> {
        let mut levels = vec![self.elements()];
        std::iter::from_fn(move || {
            loop {
                if let Some(element) = levels.last_mut()?.next() {
                    levels.push(element.elements());
                    return Some(element);
                }
                levels.pop();
            }
        })
    }

    /// All the text inside, without tags.
    pub fn text(&self) -> String {
        let pieces = self.children.iter().map(|node| match node {
            Node::Element(element) => Cow::from(element.text()),
            Node::Text(text) => text.into(),
        });
        pieces.collect()
    }

    pub(super) fn push_text(&mut self, more: &str) {
        match self.children.last_mut() {
            Some(Node::Text(text)) => *text += more,
            _ => self.push(Node::Text(more.into())),
        }
    }

    pub(super) fn push(&mut self, child: Node) {
        // Most elements have one child, and a vector would make room for four.
        self.children.reserve_exact(usize::from(self.children.is_empty()));
        self.children.push(child);
    }

    /// For keeping its tags once its tree has gone.
    pub fn childless(&self) -> Self {
        Self { name: self.name.clone(), attributes: self.attributes.clone(), children: Vec::new(), ..*self }
    }
}

fn local(name: &str) -> &str {
    name.rsplit_once(':').map_or(name, |(_, local)| local)
}
