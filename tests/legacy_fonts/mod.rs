//! Legacy fonts: the built-in Kruti Dev table, a project's own font, and detection.

mod encoder;

use std::io::Cursor;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tarjuma::formats::input::Input;
use tarjuma::grammar::{Author, LegacyFont, Library, Pair, SourceFile};
use tarjuma::project::{Data, Project};
use unicode_normalization::{UnicodeNormalization, is_nfc};

use self::encoder::encode;

static LIBRARY: LazyLock<Library> = LazyLock::new(|| Data::Embedded.library().unwrap());
static PAIR: LazyLock<Pair> = LazyLock::new(|| Pair::compile(&LIBRARY, "hne-hin").unwrap());
static KRUTI: LazyLock<LegacyFont> = LazyLock::new(|| {
    let mut diagnostics = Vec::new();
    let font = LegacyFont::read(&LIBRARY, "KrutiDev", &mut diagnostics).unwrap();
    assert_eq!(diagnostics, []);
    font
});

fn check(keys: &str, expected: &str) {
    assert_eq!(KRUTI.convert(keys), expected.nfc().collect::<String>(), "{keys}");
}

/// The exit code, the output and the messages.
fn run(folder: &Path, args: &[&str]) -> (Option<i32>, String, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_tarjuma")).current_dir(folder).args(args).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code(), text(output.stdout), text(output.stderr))
}

#[test]
fn letters_and_conjuncts() {
    check("oks gk ?kj tkFksA", "वो हा घर जाथे।");
    check("vke bZ[k Åu ,d ,slk vksj vkSj vkWQ v‚Q _rq", "आम ईख ऊन एक ऐसा ओर और ऑफ ऑफ ऋतु");
    check("Hkk\"kk {kek y{eh Kku ;q) fo|k }kj Je i= pkSd", "भाषा क्षमा लक्ष्मी ज्ञान युद्ध विद्या द्वार श्रम पत्र चौक");
    check("NÙkhlx<+ Hkä vé", "छत्तीसगढ़ भक्त अन्न");
    check("czãk Ñik ân; xq# :i Øe jk\"Vª ukVî ºzkl txr~", "ब्रह्मा कृपा हृदय गुरु रूप क्रम राष्ट्र नाट्य ह्रास जगत्");
    check("t+:j [k+cj [+kqn T+;knk Ý+kal", "ज़रूर ख़बर ख़ुद ज़्यादा फ़्रांस");
}

#[test]
fn the_short_i_and_reph_move_to_their_places() {
    check("fdlku fLFkfr fiz; f{kfrt fpfM+;k fpV~Bh ifCyd", "किसान स्थिति प्रिय क्षितिज चिड़िया चिट्ठी पब्लिक");
    check(
        "/keZ dqlhZ dk;ks± o\"kks± dhfrZ ikf'oZd vkÆFkd xeÊ",
        "धर्म कुर्सी कार्यों वर्षों कीर्ति पार्श्विक आर्थिक गर्मी",
    );
    check("Çgnh ugÈ 'kÉenk xb± xbZa", "हिंदी नहीं शर्मिंदा गईं गईं");
}

#[test]
fn typing_that_looks_the_same_reads_the_same() {
    check("eas esa esas gaS gSaa", "में में में हैं हैं");
    check("o\"kZks o\"kkZs /keZZ cMh+ dqN dqqN xbaZ", "वर्षो वर्षो धर्म बड़ी कुछ कुछ गईं");
    check("falg LfFkfr gkWa gw¡ g¡w vkWa[k isze", "सिंह स्थिति हाँ हूँ हूँ आँख प्रेम");
    check("‘kgj vk’kk Hkk”kk “kV~", "शहर आशा भाषा षट्");
}

#[test]
fn digits_and_punctuation() {
    check(
        "¼ƒ„å½ 12-5] 10%30 nq%[k uke %& D;k\\ ^^gk¡** vkSj@;k AA",
        "(१२०) 12.5, 10:30 दुःख नाम :- क्या? “हाँ” और/या ॥",
    );
    check(" ?kj\t?kj\r\n\n", " घर\tघर\r\n\n");
}

#[test]
fn addresses_and_unicode_pass_through() {
    check(
        "ns[k https://example.org/a?b=1 vm asha@example.org] www.example.ke",
        "देख https://example.org/a?b=1 अउ asha@example.org, www.example.ke",
    );
    check("(asha@example.in). ¼example.org½", "(asha@example.in). (example.org)");
    check("x.kk/;{k firk@x.ks'k", "गणाध्यक्ष पिता/गणेश");
    check("(वो), gk ?kj 🙂\nवो ह NASA , म हे.", "(वो), हा घर 🙂\nवो ह NASA , म हे.");
}

#[test]
fn windows_1252_is_told_from_utf_8() {
    let text = "?kj\nÑ”.k\nØe Å¡pk";
    for bytes in [encoding_rs::WINDOWS_1252.encode(text).0.into_owned(), text.into()] {
        let lines = Input::from_reader("test", Cursor::new(bytes)).or_windows_1252();
        let converted: Vec<_> = lines.map(|line| KRUTI.convert(&line.unwrap())).collect();
        assert_eq!(converted, ["घर", "कृष्ण", "क्रम ऊँचा"]);
    }
}

#[test]
fn only_text_in_the_font_is_detected() {
    for text in ["oks gk ?kj tkFksA", "eksj uk¡o jkew vk;A", "xk¡o ds ybdk eu jkst rfj;k e ugkFksaA"] {
        assert_eq!(LegacyFont::detect(&LIBRARY, &PAIR, text).unwrap().title(), "Kruti Dev 010");
    }
    for text in [
        "",
        "is",
        "The farmer is in his field.",
        "it is in us",
        "main kal ghar ja raha hoon",
        "wach nta bikhir a sa7bi",
        "for (i = 0; i < n; i++) { x[i] = y; }",
        "वो हा घर जाथे।",
        "https://example.org 2027",
    ] {
        assert!(!KRUTI.looks_like(text, &PAIR), "{text}");
    }
    assert!(LegacyFont::suited_to(&LIBRARY, &Pair::compile(&LIBRARY, "ary-arb").unwrap().source).is_empty());
}

#[test]
fn a_table_alone_adds_a_font_and_its_bad_rows_are_reported() {
    let table = "\u{feff}Keys;Unicode;Role;Typed\r\nf;க;letter\r\n\r\nn;ெ;vowel;before\r\nh;ா;vowel\r\n\
        f;ப;letter\r\ng;ப;leter\r\ng;ப ு;letter\r\ng;ப;half\r\ng;ப;letter;under\r\n;ப;letter\r\n";
    let (mut library, mut diagnostics) = (Library::default(), Vec::new());
    library.insert("fonts/mine.tsv", SourceFile::new("mine.tsv", table, Author::User));
    let font = LegacyFont::read(&library, "mine", &mut diagnostics).unwrap();
    assert_eq!(font.convert("nf nfh g"), "கெ கொ g");
    assert_eq!(diagnostics.iter().map(|fault| fault.location.line).collect::<Vec<_>>(), [6, 7, 8, 9, 10, 11]);
}

#[test]
fn commands_translate_from_a_font() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    Project::create(&folder.join("p"), "hne-hin", Data::Embedded).unwrap();
    std::fs::create_dir_all(folder.join("p/lexicons/fonts")).unwrap();
    std::fs::write(folder.join("p/lexicons/fonts/mine.tsv"), "keys,unicode,role\nG,घ,letter\nr,र,letter")
        .unwrap();
    std::fs::write(folder.join("typed.txt"), b"oks gk xk\xa1o tkFksA\r\n").unwrap();
    std::fs::write(folder.join("plain.txt"), "वो हा गाँव जाथे।\n").unwrap();

    let translated = run(folder, &["translate", "hne-hin", "--from", "krutidev", "typed.txt"]);
    assert!(translated.1.contains("जा"), "{translated:?}");
    assert_eq!(translated, run(folder, &["translate", "hne-hin", "plain.txt"]));
    let (_, traced, _) = run(folder, &["trace", "hne-hin", "--project", "p", "--from", "mine", "Gr"]);
    assert!(traced.starts_with("Source       घर\n"), "{traced}");
    for (pair, font, remedy) in
        [("hne-hin", "x", "one of: krutidev"), ("ary-arb", "krutidev", "another font")]
    {
        let (code, _, message) = run(folder, &["trace", pair, "--from", font, "a"]);
        assert!(code == Some(1) && message.contains(remedy), "{message}");
    }
}

const WORDS: &str = "(([अआइईउऊएऐओऔ]|(र्)?([कखगघचजटडणतथदधनपबभमलवशषसह]्){0,2}\
    ([क-नप-रलव-ह]|[कखगजडढफ]़)[ािीुूृेैोौ]?)[ँं]?){1,4}[।,?]?";

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Default::default() })]

    #[test]
    fn what_a_typist_types_reads_back(word in WORDS) {
        prop_assert_eq!(KRUTI.convert(&encode(&word)), word.nfc().collect::<String>(), "{}", encode(&word));
    }

    #[test]
    fn any_keys_give_nfc_with_the_same_words(keys in "([!-~¡-ÿ ]|://|\\.org|[क़ि]){0,30}") {
        let text = KRUTI.convert(&keys);
        prop_assert!(is_nfc(&text));
        prop_assert_eq!(text.split_whitespace().count(), keys.split_whitespace().count());
    }
}

/// Prints the figures of docs/legacy-fonts.md.
#[test]
#[ignore = "reads the corpora in the folder that CORPORA names"]
fn corpora_read_back_and_are_told_apart() {
    let Some(corpora) = std::env::var_os("CORPORA") else { return println!("skipped: CORPORA is not set") };
    let lines =
        |name| Input::open(Some(&Path::new(&corpora).join(name))).unwrap().map(Result::unwrap).take(20_000);
    for name in ["mono/hne/nllb-seed.txt.gz", "mono/hne/kde.txt.gz"] {
        let (mut words, mut same, mut all, mut detected) = (0, 0, 0, 0);
        for line in lines(name) {
            // The font has no Latin letters.
            let is_typable =
                |word: &&str| word.chars().all(|c| ('ँ'..='॰').contains(&c) || ",.?-()".contains(c));
            let line: Vec<_> = line.split_whitespace().filter(is_typable).collect();
            words += line.len();
            same += line.iter().filter(|word| KRUTI.convert(&encode(word)).chars().eq(word.nfc())).count();
            if line.len() >= 3 {
                all += 1;
                detected += usize::from(KRUTI.looks_like(&encode(&line.join(" ")), &PAIR));
            }
        }
        println!("{name}: {same} of {words} words read back; {detected} of {all} lines detected");
        assert!(same * 100 > words * 99);
    }
    for name in [
        "eng-hin/parallel/tatoeba.tsv.gz",
        "hne-eng/parallel/kde.tsv.gz",
        "ary-eng/parallel/doda-arabizi.tsv.gz",
    ] {
        let (mut all, mut detected) = (0, 0);
        for line in lines(name) {
            for cell in line.split('\t').filter(|cell| cell.is_ascii()) {
                all += 1;
                detected += usize::from(KRUTI.looks_like(cell, &PAIR));
            }
        }
        println!("{name}: {detected} of {all} Latin texts detected");
        assert!(detected * 100 < all);
    }
}
