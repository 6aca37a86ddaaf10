//! The pairs under test, and the checks that several modules share.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use tarjuma::grammar::{Author, Inventory, Language, Library, Pair, SourceFile};
use tarjuma::pipeline::Translator;
use tarjuma::project::Data;

pub static DARIJA: LazyLock<Translator> =
    LazyLock::new(|| Data::Embedded.translator(&Data::Embedded.library().unwrap(), "ary-arb", None).unwrap());

/// The examples that name a file in the reference pages, by path.
pub static DOCUMENTED: LazyLock<BTreeMap<&str, &str>> = LazyLock::new(|| {
    let pages = [
        include_str!("../../docs/morphology.md"),
        include_str!("../../docs/dictionary.md"),
        include_str!("../../docs/rules.md"),
        include_str!("../../docs/manifests.md"),
    ];
    let blocks = pages.into_iter().flat_map(|page| page.split("```").skip(1).step_by(2));
    let named = |block: &'static str| {
        let (heading, text) = block.split_once('\n')?;
        Some((heading.trim().split_once(' ')?.1, text))
    };
    blocks.filter_map(named).collect()
});

/// The English to Hindi pair of the reference pages, with a test's own files laid over it.
#[derive(Clone)]
pub struct Toy(pub Library);

impl Toy {
    pub fn documented() -> Self {
        Self::of(|_| true)
    }

    /// With no rules, so that it translates word by word.
    pub fn bare() -> Self {
        Self::of(|path| !path.ends_with(".rules"))
    }

    fn of(is_wanted: impl Fn(&str) -> bool) -> Self {
        let files = DOCUMENTED.iter().filter(|(path, _)| is_wanted(path));
        files.fold(Self(Library::default()), |toy, (path, text)| toy.file(Author::BuiltIn, path, text))
    }

    pub fn file(mut self, author: Author, path: &str, text: &str) -> Self {
        self.0.insert(path, SourceFile::new(path, text.to_owned(), author));
        self
    }

    /// Dictionary rows, with `;` between the cells.
    pub fn entries(self, author: Author, rows: &str) -> Self {
        let header = "source;target;pos;features;when;weight;note;status";
        self.file(author, "pairs/eng-hin/dictionary/test.tsv", &format!("{header}\n{rows}"))
    }

    pub fn rules(self, author: Author, text: &str) -> Self {
        self.file(author, "pairs/eng-hin/transfer/test.rules", text)
    }

    pub fn with_faults(&self) -> Translator {
        Translator::new(Pair::compile(&self.0, "eng-hin").unwrap(), Default::default())
    }

    #[track_caller]
    pub fn translator(&self) -> Translator {
        let translator = self.with_faults();
        assert_eq!(translator.pair().diagnostics, []);
        translator
    }
}

#[track_caller]
pub fn check(translator: &Translator, input: &str, expect: &str) {
    assert_eq!(translator.worker().translate(input), expect, "translating {input}");
}

pub fn candidates(translator: &Translator, input: &str, count: usize) -> Vec<String> {
    translator.worker().candidates(input, count).into_iter().map(|candidate| candidate.text).collect()
}

/// One language, driven by strings.
pub struct Grammar {
    pub language: Language,
    pub inventory: Inventory,
}

impl Grammar {
    #[track_caller]
    pub fn compile(library: &Library, code: &str) -> Self {
        let (mut inventory, mut diagnostics) = (Inventory::default(), Vec::new());
        let language = Language::compile(library, code, &mut inventory, &mut diagnostics).unwrap();
        assert_eq!(diagnostics, []);
        Self { language, inventory }
    }

    /// The usual form first.
    pub fn forms(&mut self, lemma: &str, pos: &str, features: &str) -> Vec<String> {
        let features = self.inventory.parse_features(features).unwrap();
        let lexeme = self.language.lexeme(lemma, self.inventory.pos(pos).unwrap(), &features);
        self.language
            .morphology
            .generate(&lexeme, &features)
            .iter()
            .map(|form| form.text.to_string())
            .collect()
    }

    /// Each reading as `lemma features`, sorted.
    pub fn readings(&self, word: &str) -> Vec<String> {
        let found = self.language.analyse(word, None).into_iter();
        let mut readings: Vec<_> = found
            .map(|it| format!("{} {}", it.lexeme.lemma, self.inventory.describe(&it.features)))
            .collect();
        readings.sort();
        readings
    }

    /// The forms of every `step`th listed word that are not read back, or whose reading does not give them again.
    pub fn round_trip_failures(&self, step: usize) -> Vec<String> {
        let (language, mut failures) = (&self.language, Vec::new());
        assert!(language.lexicon.iter().next().is_some());
        for lexeme in language.lexicon.iter().step_by(step) {
            for form in language.morphology.all_forms(lexeme) {
                let is_read = language
                    .analyse(&form.text, None)
                    .iter()
                    .any(|it| it.is_exact && it.lexeme.lemma == lexeme.lemma && it.features == form.features);
                let again = language.morphology.generate(lexeme, &form.features);
                if !is_read || again.iter().all(|again| again.text != form.text) {
                    let features = self.inventory.describe(&form.features);
                    failures.push(format!("{} of {} {features} (read: {is_read})", form.text, lexeme.lemma));
                }
            }
        }
        failures
    }
}

/// One of the first `within` candidates is `pattern`, nukta and final punctuation aside.
#[track_caller]
pub fn check_among(translator: &Translator, input: &str, pattern: &str, within: usize) {
    let bare = |text: &str| text.replace('\u{93c}', "");
    let pattern = regex::Regex::new(&format!("^({})[ ।۔?.]*$", bare(pattern))).unwrap();
    let found = candidates(translator, input, within);
    assert!(found.iter().any(|text| pattern.is_match(&bare(text))), "{input}: {found:?}");
}
