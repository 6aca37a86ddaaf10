//! Target words as the search sees them, and the joining of clitics to their hosts.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Translator;
use crate::model::lm::WordId;
use crate::model::options::SourceKey;
use crate::text::{Text, TokenKind, WritingSystem};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct FormId(u32);

#[derive(Debug)]
pub(super) struct Surface {
    pub text: Text,
    pub kind: TokenKind,
    pub in_model: WordId,
    pub key: SourceKey,
    /// For a word that is written onto the next: what is written when there is none to join.
    alone: Option<FormId>,
    /// Whether it is a word in the target's script.
    pub is_host: bool,
}

/// A finished word, and whether the next follows it with no space.
#[derive(Clone, Copy, Debug)]
pub(super) struct Emitted {
    pub form: FormId,
    pub touches_next: bool,
}

pub(super) struct Forms<'t> {
    translator: &'t Translator,
    surfaces: Vec<Surface>,
    /// By text, and by whether the word may lean.
    ids: FxHashMap<(Text, bool), FormId>,
    joined: FxHashMap<(FormId, FormId), FormId>,
}

impl<'t> Forms<'t> {
    pub fn new(translator: &'t Translator) -> Self {
        Self { translator, surfaces: Vec::new(), ids: Default::default(), joined: Default::default() }
    }

    #[inline]
    pub fn get(&self, form: FormId) -> &Surface {
        &self.surfaces[form.0 as usize]
    }

    /// A word that stands as written, whatever it is.
    pub fn literal(&mut self, text: &str, kind: TokenKind) -> FormId {
        self.intern(text, kind, None)
    }

    /// A word of the target language, which leans if the language says that it does.
    pub fn word(&mut self, text: &str) -> FormId {
        let leaning =
            self.translator.pair().target.morphology.leaning.iter().find(|leaning| leaning.form == text);
        let kind = crate::text::tokenise(text).next().map_or(TokenKind::Word, |token| token.kind);
        let alone = leaning.map(|leaning| self.literal(&leaning.alone, kind));
        self.intern(text, kind, alone)
    }

    fn intern(&mut self, text: &str, kind: TokenKind, alone: Option<FormId>) -> FormId {
        *self.ids.entry((text.into(), alone.is_some())).or_insert_with(|| {
            let target = &self.translator.pair().target;
            let in_model = self
                .translator
                .language_model()
                .map_or(WordId::UNKNOWN, |model| model.word(&target.model_word(text, kind)));
            let is_host = kind == TokenKind::Word && WritingSystem::of(text) == Some(target.manifest.script);
            self.surfaces.push(Surface {
                text: text.into(),
                kind,
                in_model,
                key: SourceKey::token(&target.folding().loose(text)),
                alone,
                is_host,
            });
            FormId(self.surfaces.len() as u32 - 1)
        })
    }

    /// Takes in the next form, or `None` at the end. A leaning word waits in `pending` until its host comes.
    #[inline]
    pub fn feed(&mut self, pending: &mut Option<FormId>, next: Option<FormId>) -> SmallVec<[Emitted; 2]> {
        let mut emitted = SmallVec::new();
        let next = match (pending.take(), next) {
            (Some(clitic), Some(host)) if self.get(host).is_host => Some(self.join(clitic, host)),
            (Some(clitic), next) => {
                emitted.extend(self.get(clitic).alone.map(|form| Emitted { form, touches_next: true }));
                next
            }
            (None, next) => next,
        };
        match next {
            Some(form) if self.get(form).alone.is_some() => *pending = next,
            Some(form) => emitted.push(Emitted { form, touches_next: false }),
            None => {}
        }
        emitted
    }

    fn join(&mut self, clitic: FormId, host: FormId) -> FormId {
        if let Some(&joined) = self.joined.get(&(clitic, host)) {
            return joined;
        }
        let joins = &self.translator.pair().target.morphology.word_joins;
        let (left, right) = (self.get(clitic).text.clone(), self.get(host).text.clone());
        let (changed, plain) = (joins.join(&left, &right), left.clone() + &right);
        // Letters that only look like those of a join stay, if that is the spelling attested.
        let frequency = |text: &str| self.translator.frequency(text).unwrap_or(-1.0);
        let text = if changed != plain && frequency(&plain) > frequency(&changed) { plain } else { changed };
        let alone = self.get(host).alone.map(|alone| left + &self.get(alone).text);
        let alone = alone.map(|text| self.literal(&text, TokenKind::Word));
        let joined = self.intern(&text, TokenKind::Word, alone);
        self.joined.insert((clitic, host), joined);
        joined
    }
}
