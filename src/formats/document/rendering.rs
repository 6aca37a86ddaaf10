//! A paragraph with its translations in place, as well-nested events for a format to write.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::content::{Code, Content, Excerpt, Role};
use super::{State, Translation};
use crate::text::{Piece, Span, TagKind, TaggedText};

#[derive(Clone)]
pub(super) enum Event<'a> {
    Text(String),
    Open(&'a Code),
    Close(&'a Code),
    Alone(&'a Code),
}

pub(super) struct Rendering<'a> {
    pub events: Vec<Event<'a>>,
    /// The least of its segments'.
    pub state: State,
}

/// Puts some of the codes that stand alone back in the order of the file, in the places that they now have.
pub(super) fn restore_order<'a>(events: &mut [Event<'a>], is_ordered: impl Fn(&Code) -> bool) {
    let mut places: Vec<&mut &'a Code> = Vec::new();
    for event in events {
        if let Event::Alone(code) = event
            && is_ordered(code)
        {
            places.push(code);
        }
    }
    let mut codes: Vec<_> = places.iter().map(|code| **code).collect();
    codes.sort_by_key(|code| code.open.start);
    places.into_iter().zip(codes).for_each(|(place, code)| *place = code);
}

type Pairs = SmallVec<[usize; 4]>;

struct Run<'a> {
    event: Option<Event<'a>>,
    /// The pairs that apply to it.
    within: Pairs,
}

pub(super) struct Renderer<'a> {
    content: &'a Content,
    runs: Vec<Run<'a>>,
}

impl<'a> Renderer<'a> {
    pub fn new(content: &'a Content) -> Self {
        Self { content, runs: Vec::new() }
    }

    /// `None` if nothing is translated.
    pub fn render(mut self, translated: &[(Span, &Translation)]) -> Option<Rendering<'a>> {
        let (state, mut done_bytes) = (translated.iter().map(|(_, it)| it.state).min()?, 0);
        for (span, translation) in translated {
            self.keep((done_bytes..span.start_byte).into());
            self.push(&self.content.excerpt(*span), &translation.text);
            done_bytes = span.end_byte;
        }
        self.keep((done_bytes..self.content.text().len()).into());
        self.join_wrappers();
        Some(Rendering { events: self.events(), state })
    }

    fn keep(&mut self, span: Span) {
        if !span.range().is_empty() {
            let excerpt = self.content.excerpt(span);
            self.push(&excerpt, &excerpt.text);
        }
    }

    fn push(&mut self, excerpt: &Excerpt, text: &TaggedText) {
        let content = self.content;
        let (mut within, mut written) = (Pairs::from_slice(&excerpt.around), FxHashSet::default());
        for piece in text.pieces() {
            let event = match piece {
                Piece::Text(text) => Event::Text(text.into()),
                Piece::Tag(tag) => {
                    let Some(index) = excerpt.code(tag.number) else { continue };
                    let code = content.code(index);
                    if !code.role.is_pair() && written.insert(index) {
                        Event::Alone(code)
                    } else {
                        within.retain(|open| *open != index);
                        within.extend((tag.kind == TagKind::Open && code.role.is_pair()).then_some(index));
                        continue;
                    }
                }
            };
            written.extend(within.iter().copied());
            self.runs.push(Run { event: Some(event), within: within.clone() });
        }
        let missing = excerpt.codes.iter().filter(|index| !written.contains(*index));
        for (&index, code) in missing.map(|at| (at, content.code(*at))).filter(|(_, code)| code.is_required())
        {
            let mut within = Pairs::from_slice(&excerpt.around);
            if code.role == Role::Word {
                self.runs.push(Run { event: Some(Event::Text(" ".into())), within: within.clone() });
            }
            within.extend(code.role.is_pair().then_some(index));
            self.runs.push(Run { event: (!code.role.is_pair()).then_some(Event::Alone(code)), within });
        }
    }

    /// Stretches each wrapper from its first run to its last, so that it is written once.
    fn join_wrappers(&mut self) {
        let mut last_runs = FxHashMap::default();
        for at in 0..self.runs.len() {
            for index in self.runs[at].within.clone() {
                if self.content.code(index).role == Role::Wrapper
                    && let Some(last) = last_runs.insert(index, at)
                {
                    self.runs[last + 1..at].iter_mut().for_each(|run| run.within.push(index));
                }
            }
        }
    }

    fn events(self) -> Vec<Event<'a>> {
        let (mut events, mut open) = (Vec::new(), Pairs::new());
        for Run { event, mut within } in
            self.runs.into_iter().chain([Run { event: None, within: Pairs::new() }])
        {
            // What is open stays outside what starts here, and an outer code has the lower index.
            within
                .sort_by_key(|index| (open.iter().position(|it| it == index).unwrap_or(usize::MAX), *index));
            let kept = open.iter().zip(&within).take_while(|(old, new)| old == new).count();
            events.extend(open[kept..].iter().rev().map(|&index| Event::Close(self.content.code(index))));
            events.extend(within[kept..].iter().map(|&index| Event::Open(self.content.code(index))));
            open = within;
            match (events.last_mut(), event) {
                (Some(Event::Text(text)), Some(Event::Text(more))) => *text += &more,
                (_, event) => events.extend(event),
            }
        }
        events
    }
}
