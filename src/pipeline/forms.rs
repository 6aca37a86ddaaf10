//! Target words as the search sees them, the joining of clitics to their hosts, and sandhi between words.

use std::cell::OnceCell;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Translator;
use super::classifier::Sighted;
use crate::grammar::{Factor, Factored, Features};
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
    waits: Option<Wait>,
    /// Whether it is a word in the target's script.
    pub is_host: bool,
    /// Worked out when a factor model first needs it.
    factored: OnceCell<Box<FactoredForm>>,
}

#[derive(Debug)]
pub(super) struct FactoredForm {
    pub word: Factored,
    units: [OnceCell<SmallVec<[WordId; 4]>>; Factor::ALL.len()],
    sighted: OnceCell<Arc<Sighted>>,
}

/// Why a word cannot be written until the next is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Wait {
    /// It is written onto the next, or as `alone` when there is none to join.
    Leans { alone: FormId },
    /// The next may change its end, by the language's sandhi of this index.
    Sandhi(usize),
}

impl Surface {
    /// What a word that leans is written as, when it has no host.
    fn alone(&self) -> Option<FormId> {
        match self.waits {
            Some(Wait::Leans { alone }) => Some(alone),
            _ => None,
        }
    }

    pub fn leans(&self) -> bool {
        self.alone().is_some()
    }
}

/// A finished word, and whether the next follows it with no space.
#[derive(Clone, Copy, Debug)]
pub(super) struct Emitted {
    pub form: FormId,
    pub touches_next: bool,
    /// Whether it is the word that was waiting, with nothing of the one after in it.
    pub has_waited: bool,
}

pub(super) struct Forms<'t> {
    translator: &'t Translator,
    surfaces: Vec<Surface>,
    /// By text, and by what the word waits for.
    ids: FxHashMap<(Text, Option<Wait>), FormId>,
    /// What a word that waited becomes, by the word that came.
    joined: FxHashMap<(FormId, FormId), FormId>,
    /// What each word that sandhi changed was before.
    bare: FxHashMap<FormId, FormId>,
}

impl<'t> Forms<'t> {
    pub fn new(translator: &'t Translator) -> Self {
        Self {
            translator,
            surfaces: Vec::new(),
            ids: Default::default(),
            joined: Default::default(),
            bare: Default::default(),
        }
    }

    #[inline]
    pub fn get(&self, form: FormId) -> &Surface {
        &self.surfaces[form.0 as usize]
    }

    #[inline]
    pub fn factored(&self, form: FormId) -> &FactoredForm {
        let Surface { text, kind, factored, .. } = self.get(form);
        factored.get_or_init(|| {
            let word = self.translator.pair().target.factored(text, *kind);
            Box::new(FactoredForm { word, units: Default::default(), sighted: OnceCell::new() })
        })
    }

    /// The word as a factor's model knows it. Never empty if there is such a model.
    #[inline]
    pub fn units(&self, form: FormId, factor: Factor) -> &[WordId] {
        let FactoredForm { word, units, .. } = self.factored(form);
        units[factor as usize].get_or_init(|| {
            let (pair, model) = (self.translator.pair(), self.translator.factor_model(factor));
            let units = word.units(factor, &pair.target, &pair.inventory);
            units.iter().filter_map(|unit| Some(model?.word(unit))).collect()
        })
    }

    pub fn sighted(&self, form: FormId) -> Arc<Sighted> {
        let FactoredForm { word, sighted, .. } = self.factored(form);
        sighted.get_or_init(|| Sighted::new(word, self.translator.pair()).into()).clone()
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
        let leans = leaning.map(|leaning| Wait::Leans { alone: self.literal(&leaning.alone, kind) });
        self.intern(text, kind, leans.or_else(|| self.sandhi(text, &Features::default())))
    }

    /// Lets the next word change the end of the last of these. With no features, as in a learned phrase, it is
    /// analysed, and loses the change that it was learned with.
    pub fn open_to_sandhi(&mut self, words: &mut [FormId], features: Option<&Features>) {
        let target = &self.translator.pair().target;
        let Some(last) = words.last_mut().filter(|_| !target.morphology.sandhi.is_empty()) else { return };
        let Surface { text, kind, is_host: true, waits: None, .. } = self.get(*last) else { return };
        let (text, features) = match features {
            Some(features) => (text.clone(), *features),
            None => {
                let bare = target.without_sandhi(text);
                let reading = target.likely_readings(&bare).into_iter().next();
                (bare, reading.map(|reading| reading.features).unwrap_or_default())
            }
        };
        *last = self.intern(&text, *kind, self.sandhi(&text, &features));
    }

    fn sandhi(&self, text: &str, features: &Features) -> Option<Wait> {
        let all = &self.translator.pair().target.morphology.sandhi;
        all.iter().position(|sandhi| sandhi.applies_to(text, features)).map(Wait::Sandhi)
    }

    fn intern(&mut self, text: &str, kind: TokenKind, waits: Option<Wait>) -> FormId {
        *self.ids.entry((text.into(), waits)).or_insert_with(|| {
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
                waits,
                is_host,
                factored: OnceCell::new(),
            });
            FormId(self.surfaces.len() as u32 - 1)
        })
    }

    /// Takes in the next form, or `None` at the end. A word that depends on the next waits in `pending`.
    #[inline]
    pub fn feed(&mut self, pending: &mut Option<FormId>, next: Option<FormId>) -> SmallVec<[Emitted; 2]> {
        let mut emitted = SmallVec::new();
        let next = match (pending.take(), next) {
            (Some(clitic), Some(host)) if self.get(clitic).leans() && self.get(host).is_host => {
                Some(self.join(clitic, host))
            }
            (Some(word), next) => {
                let alone = self.get(word).alone();
                let form = alone.unwrap_or_else(|| next.map_or(word, |next| self.before(word, next)));
                emitted.push(Emitted { form, touches_next: alone.is_some(), has_waited: true });
                next
            }
            (None, next) => next,
        };
        match next {
            Some(form) if self.get(form).waits.is_some() => *pending = next,
            Some(form) => emitted.push(Emitted { form, touches_next: false, has_waited: false }),
            None => {}
        }
        emitted
    }

    /// A finished word as it is written before another than it was finished for, or before none.
    pub fn rejoined(&mut self, word: FormId, next: Option<FormId>) -> FormId {
        let bare = self.bare.get(&word).copied().unwrap_or(word);
        next.map_or(bare, |next| self.before(bare, next))
    }

    fn before(&mut self, word: FormId, next: FormId) -> FormId {
        let Surface { text, in_model, waits: Some(Wait::Sandhi(index)), .. } = self.get(word) else {
            return word;
        };
        if let Some(&changed) = self.joined.get(&(word, next)) {
            return changed;
        }
        let (sandhi, bare) = (&self.translator.pair().target.morphology.sandhi[*index], *in_model);
        let text = sandhi.before(text, &self.get(next).text);
        let changed = text.map_or(word, |text| self.intern(&text, TokenKind::Word, self.get(word).waits));
        // A corpus seldom has a word before every letter, and it is no less a word for that.
        let in_model = &mut self.surfaces[changed.0 as usize].in_model;
        if *in_model == WordId::UNKNOWN {
            *in_model = bare;
        }
        self.joined.insert((word, next), changed);
        self.bare.insert(changed, word);
        changed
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
        let alone = self.get(host).alone().map(|alone| left + &self.get(alone).text);
        let leans = alone.map(|text| Wait::Leans { alone: self.literal(&text, TokenKind::Word) });
        let joined = self.intern(&text, TokenKind::Word, leans.or(self.get(host).waits));
        self.joined.insert((clitic, host), joined);
        joined
    }
}
