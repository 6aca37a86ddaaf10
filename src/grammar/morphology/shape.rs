//! Patterns over the letters of a word, such as `{a}ا{b}` and `{root*}ना`. One pattern both matches and builds.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::grammar::{Parsed, Problem};
use crate::text::{Folding, Text};

/// The letter sets that a morphology names, such as its vowels.
pub(super) type LetterSets = FxHashMap<Text, Vec<char>>;

const MAX_VARIABLES: usize = 10;
/// The variable that stands for the whole lemma.
const LEMMA: usize = 0;

#[derive(Clone, Debug, PartialEq)]
enum Piece {
    Letters(Text),
    /// One letter, out of `allowed` if that is not empty.
    Letter {
        variable: usize,
        allowed: Vec<char>,
    },
    /// One letter or more.
    Run {
        variable: usize,
    },
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Shape {
    pieces: Vec<Piece>,
}

/// What each variable of a shape matched.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Bindings<'a>([&'a str; MAX_VARIABLES]);

impl<'a> Bindings<'a> {
    pub fn with_lemma(mut self, lemma: &'a str) -> Self {
        self.0[LEMMA] = lemma;
        self
    }
}

/// The variables that the patterns of one line share.
pub(super) struct Scope<'a> {
    variables: Vec<(Text, Piece)>,
    letter_sets: &'a LetterSets,
    folding: &'a Folding,
}

impl<'a> Scope<'a> {
    pub fn new(letter_sets: &'a LetterSets, folding: &'a Folding) -> Self {
        Self { variables: vec![("lemma".into(), Piece::Run { variable: LEMMA })], letter_sets, folding }
    }

    /// A pattern that may bring in new variables.
    pub fn declare(&mut self, text: &str) -> Parsed<Shape> {
        let shape = self.parse(text, true)?;
        if shape.pieces.iter().filter(|piece| matches!(piece, Piece::Run { .. })).count() > 1 {
            return Err(Problem::new(text, "a shape can hold only one run of letters", "keep one {name*}"));
        }
        Ok(shape)
    }

    /// A pattern over the variables already declared.
    pub fn template(&mut self, text: &str) -> Parsed<Shape> {
        self.parse(text, false)
    }

    fn parse(&mut self, text: &str, may_declare: bool) -> Parsed<Shape> {
        let mut pieces = Vec::new();
        let mut rest = if text == "-" { "" } else { text };
        while !rest.is_empty() {
            if let Some(inside) = rest.strip_prefix('{') {
                let (variable, after) = inside
                    .split_once('}')
                    .ok_or_else(|| Problem::new(rest, "this { is never closed", "add }"))?;
                pieces.push(self.variable(variable, may_declare)?);
                rest = after;
            } else {
                let (letters, after) = rest.split_at(rest.find('{').unwrap_or(rest.len()));
                pieces.push(Piece::Letters(self.folding.lemma(letters)));
                rest = after;
            }
        }
        Ok(Shape { pieces })
    }

    fn variable(&mut self, text: &str, may_declare: bool) -> Parsed<Piece> {
        let (name, set) =
            text.trim_end_matches('*').split_once(':').unwrap_or((text.trim_end_matches('*'), ""));
        if let Some((_, piece)) = self.variables.iter().find(|(known, _)| known == name) {
            return Ok(piece.clone());
        }
        let variable = self.variables.len();
        if !may_declare {
            return Err(Problem::new(
                text,
                format!("{{{name}}} is not in the shape"),
                "use a name that the shape has",
            ));
        } else if variable == MAX_VARIABLES {
            return Err(Problem::new(
                text,
                "this shape has too many variables",
                "cover some with one {name*}",
            ));
        }
        let allowed = match self.letter_sets.get(set) {
            Some(letters) => letters.clone(),
            None if set.is_empty() => Vec::new(),
            None => {
                let remedy = format!("add `letters {set} = …` above");
                return Err(Problem::new(set, format!("there is no letter set `{set}`"), remedy));
            }
        };
        let piece =
            if text.ends_with('*') { Piece::Run { variable } } else { Piece::Letter { variable, allowed } };
        self.variables.push((name.into(), piece.clone()));
        Ok(piece)
    }

    /// The letters of each variable. `None` for one that allows any.
    fn letter_choices(&self) -> impl Iterator<Item = Option<&[char]>> {
        self.variables[1..].iter().map(|(_, piece)| match piece {
            Piece::Letter { allowed, .. } if !allowed.is_empty() => Some(&allowed[..]),
            _ => None,
        })
    }

    /// In how many ways the variables can be filled in. `None` if there is no end of them.
    pub fn spellings(&self) -> Option<usize> {
        self.letter_choices().try_fold(1_usize, |count, letters| count.checked_mul(letters?.len()))
    }

    /// The patterns in each of the [`spellings`](Self::spellings).
    pub fn spell_out<const N: usize>(&self, shapes: [&Shape; N]) -> Vec<[Text; N]> {
        let mut choices: Vec<SmallVec<[String; 4]>> = vec![SmallVec::new()];
        for allowed in self.letter_choices().flatten() {
            let extend = |choice: &SmallVec<_>, letter: &char| {
                choice.iter().cloned().chain([letter.to_string()]).collect()
            };
            choices = choices
                .iter()
                .flat_map(|choice| allowed.iter().map(move |letter| extend(choice, letter)))
                .collect();
        }
        let spell = |choice: &SmallVec<[String; 4]>| {
            let mut bindings = Bindings::default();
            bindings.0[1..].iter_mut().zip(choice).for_each(|(bound, letter)| *bound = letter);
            shapes.map(|shape| shape.build(&bindings))
        };
        choices.iter().map(spell).collect()
    }
}

impl Shape {
    pub fn matches<'w>(&self, word: &'w str) -> Option<Bindings<'w>> {
        let mut bindings = Bindings::default();
        let mut bind = |variable: usize, text: &'w str| {
            let bound = &mut bindings.0[variable];
            (!text.is_empty() && (bound.is_empty() || *bound == text)).then(|| *bound = text)
        };
        let run = self
            .pieces
            .iter()
            .position(|piece| matches!(piece, Piece::Run { .. }))
            .unwrap_or(self.pieces.len());
        let mut rest = word;
        for (index, piece) in self.pieces[..run].iter().chain(self.pieces[run..].iter().rev()).enumerate() {
            let from_start = index < run;
            rest = match piece {
                Piece::Letters(letters) if from_start => rest.strip_prefix(letters.as_str())?,
                Piece::Letters(letters) => rest.strip_suffix(letters.as_str())?,
                Piece::Letter { variable, allowed } => {
                    let letter = if from_start { rest.chars().next() } else { rest.chars().next_back() }?;
                    if !allowed.is_empty() && !allowed.contains(&letter) {
                        return None;
                    }
                    let (taken, left) = if from_start {
                        rest.split_at(letter.len_utf8())
                    } else {
                        let (left, taken) = rest.split_at(rest.len() - letter.len_utf8());
                        (taken, left)
                    };
                    bind(*variable, taken).map(|()| left)?
                }
                Piece::Run { variable } => bind(*variable, rest).map(|()| "")?,
            };
        }
        rest.is_empty().then_some(bindings)
    }

    pub fn build(&self, bindings: &Bindings) -> Text {
        let mut built = Text::default();
        for piece in &self.pieces {
            built.push_str(match piece {
                Piece::Letters(letters) => letters,
                Piece::Letter { variable, .. } | Piece::Run { variable } => bindings.0[*variable],
            });
        }
        built
    }

    /// The lemma of this shape whose stem `template` would build as `stem`.
    pub fn lemma_for(&self, template: &Shape, stem: &str) -> Option<Text> {
        let bindings = template.matches(stem)?;
        let lemma =
            if bindings.0[LEMMA].is_empty() { self.build(&bindings) } else { bindings.0[LEMMA].into() };
        self.matches(&lemma).is_some().then(|| lemma.clone())
    }
}
