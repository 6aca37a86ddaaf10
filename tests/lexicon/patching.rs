//! An edit compiles only what it changed, and must give what a whole compile does.

use tarjuma::grammar::{Author, EntryFields, EntryRow, Library, Pair, SourceFile, Status};
use tarjuma::project::{OWN_FILE, RowChange};

use super::Bench;
use crate::noun;

const WORDS: [&str; 5] = ["ba", "baki", "ko", "ko ba", "mu"];

fn describe(pair: &Pair) -> Vec<String> {
    let dictionary = &pair.dictionary;
    let entry = |it: &tarjuma::grammar::Entry| {
        format!("{:?} {} {}", dictionary.row_of(it), pair.inventory.pos_name(it.pos), dictionary.location(it))
    };
    let mut lines: Vec<_> = dictionary.entries().map(entry).collect();
    lines.extend(pair.diagnostics.iter().map(ToString::to_string));
    for word in WORDS {
        let key = pair.source.folding().key(word);
        lines.extend(dictionary.with_lemma(word).chain(dictionary.starting_with(key)).map(entry));
        lines.extend(dictionary.bans_on(key).map(|ban| format!("{ban:?}")));
        let readings = pair.source.analyse(word, None).into_iter();
        lines.extend(
            readings
                .map(|it| format!("{word} {} {}", it.lexeme.lemma, pair.inventory.pos_name(it.lexeme.pos))),
        );
    }
    lines
}

#[test]
fn any_run_of_edits_gives_what_a_whole_compile_does() {
    let bench = Bench::new("xxa-xxb");
    let (mut library, mut random) = (bench.project.library().clone(), fastrand::Rng::with_seed(7));
    let names = [
        "pairs/xxa-xxb/dictionary/a.tsv",
        "pairs/xxa-xxb/dictionary/b.tsv",
        "languages/xxa/words/a.tsv",
        "languages/xxb/words/a.tsv",
    ];
    let mut files: [Vec<String>; 4] = Default::default();
    let mut pair = bench.pair();
    for step in 0..400 {
        let mut pick = |options: &[&'static str]| options[random.usize(..options.len())];
        let (source, target, pos) = (pick(&WORDS), pick(&WORDS), pick(&["NOUN", "VERB", "", ""]));
        let (weight, status) = (pick(&["", "", "0.5", "bad"]), pick(&["", "", "", "suggested", "deleted"]));
        let file = [0, 0, 0, 1, 2, 3][random.usize(..6)];
        let (header, row) = match file {
            ..2 => (
                "source\ttarget\tpos\tweight\tstatus",
                format!("{source}\t{target}\t{pos}\t{weight}\t{status}"),
            ),
            _ => ("lemma\tpos", format!("{source}\t{pos}")),
        };
        let rows = &mut files[file];
        match random.usize(..12) < rows.len() * (1 + file) {
            true => drop(rows.swap_remove(random.usize(..rows.len()))),
            false => rows.insert(random.usize(..=rows.len()), row),
        }
        library.insert(
            names[file],
            SourceFile::new(names[file], format!("{header}\n{}", rows.join("\n")), Author::User),
        );
        let whole = Pair::compile(&library, "xxa-xxb").unwrap();
        pair = pair.recompile(&library).unwrap();
        assert_eq!(describe(&pair), describe(&whole), "step {step}");
        if step % 25 == 0 {
            pair = whole;
        }
    }
}

#[test]
fn an_entry_that_an_edit_leaves_alone_is_not_compiled_again() {
    let mut bench = Bench::new("xxa-xxb");
    bench.project.add_entry(&noun("m", "kept")).unwrap();
    let before = bench.pair();
    let after = before.recompile(bench.project.add_entry(&noun("a", "new")).unwrap()).unwrap();
    let [old, new] = [&before, &after].map(|pair| pair.dictionary.find(&noun("m", "kept")).unwrap());
    assert!(std::ptr::eq(old, new));
    assert_eq!(after.dictionary.location(new).line, before.dictionary.location(old).line + 1);
}

#[test]
fn the_inverse_of_a_bulk_change_gives_back_the_file() {
    let mut bench = Bench::new("xxa-xxb");
    let text = "source,target,pos,heard in\nz,a,NOUN,Fes\n# mine\ny,a,NOUN,Rabat\nx,a,NOUN\n";
    let path = bench.file("p/lexicons/pairs/xxa-xxb/dictionary/user.tsv", text);
    bench.project.reload().unwrap();
    let plain = |source, target| EntryRow::new(noun(source, target), Status::Plain);
    let mut changes = [("z", plain("q", "a")), ("y", plain("y", "b"))]
        .map(|(old, new)| RowChange::replacing(&noun(old, "a"), new, false))
        .concat();
    changes.push(RowChange::putting(plain("n", "a")));
    let inverse = RowChange::inverse(&changes, &bench.pair().dictionary);
    bench.project.change_rows(&changes, OWN_FILE).unwrap();
    assert_eq!(bench.listed(), ["n|a|NOUN", "q|a|NOUN", "x|a|NOUN", "y|b|NOUN"]);
    bench.project.change_rows(&inverse, OWN_FILE).unwrap();
    assert_eq!(crate::read(path), text);
}

#[test]
fn checking_a_built_in_entry_leaves_it_built_in() {
    let mut bench = Bench::on_built_in("hne-hin");
    let before = bench.pair();
    let senses = |pair: &Pair| {
        Vec::from_iter(pair.dictionary.with_lemma("लइका").map(|it| (it.fields.clone(), it.author)))
    };
    let sense: EntryFields = senses(&before)[0].0.clone();
    let mut pair = bench.pair();
    for name in ["Asha", ""] {
        let change = RowChange::checking(&pair.dictionary, &sense, name);
        pair = pair.recompile(bench.project.change_rows(&[change], OWN_FILE).unwrap()).unwrap();
        assert_eq!(pair.dictionary.checked_by(pair.dictionary.find(&sense).unwrap()), name);
        assert_eq!(senses(&pair), senses(&before));
    }
    assert_eq!(pair.dictionary.own_row(&sense), None);
}

#[test]
fn any_run_of_edits_to_classes_gives_the_words_that_a_whole_compile_does() {
    const LINES: [&str; 12] = [
        "class a",
        "class b",
        "paradigm q\n  stems base long\nclass q",
        "  pos NOUN",
        "  pos VERB",
        "  paradigm p",
        "  features Gender=Fem",
        "  when Gender=Masc",
        "  shape {x*}a",
        "  shape {x*}u long={x}o",
        "  shape {x*}a long={x}u",
        "  shape ko",
    ];
    let (mut library, mut random) =
        (Bench::new("xxa-xxb").project.library().clone(), fastrand::Rng::with_seed(3));
    let put = |library: &mut Library, author, path: &str, text: String| {
        library.insert(path, SourceFile::new(path, text, author));
    };
    for (author, list, entries) in [
        (Author::BuiltIn, "ba\tNOUN\t\tGender=Masc\nmu\tVERB\nko\tNOUN", "da\tx\tNOUN\nsu\tx\tNOUN"),
        (Author::User, "ta\tNOUN\ta", "ta\tx\tNOUN\nlu\tx\tVERB\nra\tx\tNOUN\nmu\tx\tNOUN"),
    ] {
        let [words, dictionary] =
            ["languages/xxa/words", "pairs/xxa-xxb/dictionary"].map(|it| format!("{it}/{author:?}.tsv"));
        put(&mut library, author, &words, format!("lemma\tpos\tclass\tfeatures\n{list}"));
        put(&mut library, author, &dictionary, format!("source\ttarget\tpos\n{entries}"));
    }
    let words = |pair: &Pair| {
        let (source, mut lines) =
            (&pair.source, Vec::from_iter(pair.diagnostics.iter().map(ToString::to_string)));
        for word in ["ba", "bu", "mu", "mo", "ko", "da", "du", "su", "so", "ta", "tu", "lu", "lo", "ra", "ru"]
        {
            lines.extend(source.analyse(word, None).iter().map(|it| {
                let (lexeme, features) = (&it.lexeme, pair.inventory.describe(&it.features));
                let mut features: Vec<_> = features.split('|').collect();
                features.sort();
                format!("{word} {} {:?} {features:?}", lexeme.lemma, source.morphology.parts_of(lexeme))
            }));
        }
        lines.sort();
        lines
    };
    let (mut pair, mut lines) = (Pair::compile(&library, "xxa-xxb").unwrap(), Vec::new());
    for step in 0..400 {
        match random.usize(..16) < lines.len() {
            true => drop(lines.remove(random.usize(..lines.len()))),
            false => lines.insert(random.usize(..=lines.len()), LINES[random.usize(..LINES.len())]),
        }
        let head = "slot s\n  - Stem=base\n  - Stem=long\nparadigm p\n  template STEM s\n  stems base long\nclass c\n  paradigm p";
        put(
            &mut library,
            Author::User,
            "languages/xxa/morphology/user.morph",
            format!("{head}\n{}", lines.join("\n")),
        );
        pair = pair.recompile(&library).unwrap();
        assert_eq!(words(&pair), words(&Pair::compile(&library, "xxa-xxb").unwrap()), "step {step}");
    }
}
