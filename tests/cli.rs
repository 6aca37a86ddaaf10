//! The commands, run as a user runs them.

#[path = "cli/checking.rs"]
mod checking;
#[path = "cli/pipes.rs"]
mod pipes;
#[path = "cli/tutorial.rs"]
mod tutorial;

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use tarjuma::formats::input::Input;
use tarjuma::project::{Data, Project, Segment};
use tempfile::TempDir;

const RULES: &str = "p/lexicons/pairs/xxa-xxb/transfer/user.rules";
const DICTIONARY: &str = "p/lexicons/pairs/xxa-xxb/dictionary/user.tsv";

/// An empty folder to run in.
struct Desk(TempDir);

struct Run {
    code: Option<i32>,
    out: String,
    err: String,
}

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With the skeleton of a new pair in the project `p`.
    fn with_skeleton() -> Self {
        let desk = Self::new();
        desk.ok("new p --pair xxa-xxb", "");
        desk
    }

    fn start(&self, command: &str, input: Stdio) -> Child {
        let mut tarjuma = Command::new(env!("CARGO_BIN_EXE_tarjuma"));
        tarjuma.args(command.split(' ')).current_dir(&self.0).env("LC_ALL", "C");
        tarjuma.stdin(input).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    fn run(&self, command: &str, input: impl AsRef<[u8]>) -> Run {
        let path = self.0.path().join("input");
        fs::write(&path, input).unwrap();
        let output = self.start(command, fs::File::open(path).unwrap().into()).wait_with_output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { code: output.status.code(), out, err }
    }

    #[track_caller]
    fn ok(&self, command: &str, input: &str) -> String {
        let run = self.run(command, input);
        assert_eq!(run.code, Some(0), "{command}: {}{}", run.out, run.err);
        run.out
    }

    fn append(&self, name: &str, text: impl AsRef<[u8]>) {
        let file = fs::File::options().create(true).append(true).open(self.0.path().join(name));
        file.unwrap().write_all(text.as_ref()).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn confirm(&self, source: &str, translation: &str) {
        let mut project = Project::open(&self.0.path().join("p"), Data::Embedded).unwrap();
        let mut segment = Segment::new(source);
        segment.confirm(translation);
        project.segments_mut().push(segment);
        project.save().unwrap();
    }
}

#[track_caller]
fn assert_has(text: &str, wanted: &str) {
    let spaced = text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(spaced.contains(wanted), "no `{wanted}` in:\n{text}");
}

#[test]
fn each_line_gets_one_line_in_order_on_any_number_of_threads() {
    let texts =
        ["بغيت نمشي للدار", "", "asha@example.org", "ma3ndich lflous. فين غادي؟", " \t", "مزيان 👍 بزاف"];
    let lines: Vec<_> = (0..900).map(|n| texts[n % 6].replace("بزاف", &format!("بزاف {n}"))).collect();
    let translator = Data::Embedded.translator(&Data::Embedded.library().unwrap(), "ary-arb", None).unwrap();
    let mut worker = translator.worker();
    let expected: String = lines.iter().map(|line| worker.translate(line) + "\n").collect();
    for threads in [1, 5] {
        assert_eq!(
            Desk::new().ok(&format!("translate ary-arb --threads {threads}"), &lines.join("\n")),
            expected
        );
    }
    assert_eq!(Desk::new().ok("translate ary-arb", ""), "");
}

#[test]
fn a_line_is_answered_before_the_next_is_typed() {
    let desk = Desk::with_skeleton();
    let mut child = desk.start("translate xxa-xxb --project p", Stdio::piped());
    let (mut typed, answers) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
    let (send, received) = mpsc::channel();
    std::thread::spawn(move || answers.lines().try_for_each(|line| send.send(line.unwrap())));
    for (text, answer) in [("1\n", "1"), ("miko\nlun ", "tavu"), ("miko\n", "tavu sera")] {
        typed.write_all(text.as_bytes()).unwrap();
        assert_eq!(received.recv_timeout(Duration::from_secs(120)).unwrap(), answer);
    }
    drop(typed);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_bad_line_is_reported_after_the_lines_before_it_and_spares_the_output_file() {
    let (desk, text) = (Desk::with_skeleton(), b"miko\nlun\n\xff\nmiko\n");
    desk.append("in.txt", text);
    let run = desk.run("translate xxa-xxb in.txt --project p", "");
    assert_eq!((run.code, run.out.as_str()), (Some(1), "tavu\nsera\n"));
    assert_has(&run.err, "in.txt:3: this line is not UTF-8");
    desk.append("old.txt", "old");
    assert_eq!(desk.run("translate xxa-xxb in.txt -o old.txt --project p", "").err, run.err);
    assert_eq!(desk.read("old.txt"), b"old");
}

#[test]
fn the_output_may_be_gzipped_but_never_the_input() {
    let desk = Desk::with_skeleton();
    desk.append("in.txt", "\u{feff}miko\r\nlun");
    let run = desk.run("translate xxa-xxb in.txt -o p/../in.txt --project p", "");
    assert_has(&run.err, "it is the file being translated");
    assert_eq!(desk.ok("translate xxa-xxb in.txt -o out.txt --project p", ""), "");
    assert_eq!(desk.read("out.txt"), b"tavu\nsera\n");
    desk.ok("translate xxa-xxb -o out.gz --project p", "miko");
    let lines: Vec<_> =
        Input::open(Some(&desk.0.path().join("out.gz"))).unwrap().map(Result::unwrap).collect();
    assert_eq!(lines, ["tavu"]);
}

#[test]
fn a_document_gives_a_document_with_what_the_project_confirmed() {
    let desk = Desk::with_skeleton();
    desk.confirm("lun", "mine");
    desk.append("in.HTML", "<p><b>miko</b> lun</p><p><i>lun</i></p>");
    desk.ok("translate xxa-xxb in.HTML -o out.html --project p", "");
    assert_eq!(desk.read("out.html"), b"<p><b>tavu</b> sera</p><p><i>mine</i></p>");
    assert_eq!(desk.ok("translate xxa-xxb --column b --project p", "a;b\nmiko;miko\n"), "a;b\nmiko;tavu\n");
    let catalogue = "msgid \"miko\"\nmsgstr \"\"\n\nmsgid \"miko lun\"\nmsgstr \"kept\"\n";
    let out = desk.ok("translate xxa-xxb --format po --confirm --project p", catalogue);
    assert!(out.ends_with(&format!("\n\n{}", catalogue.replace("\"\"", "\"tavu\""))), "{out}");

    desk.append("bad.docx", "PK");
    let run = desk.run("translate xxa-xxb bad.docx -o out.html --project p", "");
    assert_eq!(run.code, Some(1));
    assert_has(&run.err, "bad.docx is damaged");
    assert!(desk.read("out.html").starts_with(b"<p>"));
}

#[test]
fn nbest_has_four_columns_and_starts_with_the_translation() {
    let desk = Desk::with_skeleton();
    desk.append(DICTIONARY, "miko\tpelu\tNOUN\t\t\t0.1\n");
    let out = desk.ok("translate xxa-xxb --nbest 3 --project p", "miko\t7\n\n");
    let rows: Vec<Vec<_>> = out.lines().map(|line| line.split('\t').collect()).collect();
    assert_eq!(
        rows.iter().map(|row| &row[..2]).collect::<Vec<_>>(),
        [["1", "tavu 7"], ["1", "pelu 7"], ["2", ""]]
    );
    assert!(rows.iter().all(|row| row.len() == 4));
    assert!(rows[0][2].parse::<f32>().unwrap() > rows[1][2].parse().unwrap());
}

#[test]
fn a_confirmed_segment_wins_and_fails_no_check() {
    let desk = Desk::with_skeleton();
    desk.confirm("lun  miko.", "Mine,\nall mine.");
    desk.confirm("lun. lun.", "Twice.");
    assert_eq!(
        desk.ok("translate xxa-xxb --project p", "lun miko.\nmiko. lun miko. lun. lun. lun.\n"),
        "Mine, all mine.\ntavu. Mine, all mine. Twice. sera.\n"
    );
    assert!(
        desk.ok("translate xxa-xxb --project p --nbest 2", "lun miko.").starts_with("1\tMine, all mine.\t")
    );
    assert_has(&desk.ok("check xxa-xxb --project p", ""), "agrees with 0 of 2 confirmed");
}

#[test]
fn check_reports_faulty_lines_and_failing_examples() {
    let desk = Desk::with_skeleton();
    desk.append(DICTIONARY, "miko\tpelu\tNOUN\t\t\t0.1\n");
    desk.append(RULES, "  offers lun miko => pelu  sera\n");
    assert_has(&desk.ok("check xxa-xxb --project p", ""), "2 of 2 examples pass");
    desk.append(RULES, "  example lun miko => pelu sera\n");
    desk.append(DICTIONARY, "broken\n");
    let run = desk.run("check xxa-xxb --project p", "");
    assert_eq!(run.code, Some(1));
    assert_has(&run.out, "user.rules:10: an example of `adjective-after-noun` fails");
    assert_has(&run.out, "user.tsv:6:1: this row has no target");
    let run = desk.run("translate xxa-xxb --project p", "miko");
    assert_eq!((run.code, run.out.as_str()), (Some(0), "tavu\n"));
    assert_has(&run.err, "user.tsv:6:1");
}

#[test]
fn check_disregards_vowel_marks() {
    let desk = Desk::new();
    desk.ok("new p --pair xxa-arb", "");
    desk.append("p/lexicons/pairs/xxa-arb/dictionary/user.tsv", "biro\tمعلّم\tNOUN\n");
    desk.append("p/lexicons/pairs/xxa-arb/transfer/user.rules", "  example biro => مُعَلم\n");
    assert_has(&desk.ok("check xxa-arb --project p", ""), "2 of 2 examples pass");
}

#[test]
fn coverage_counts_words_and_its_summary_shows_none() {
    let (desk, text) = (Desk::with_skeleton(), "miko zork blat.\nzork 12 mikoki\n");
    let full = desk.ok("coverage xxa-xxb --project p", text);
    assert_has(&full, "Known to the lexicons 2 40.00%");
    assert_has(&full, "2 zork 1 blat Rules that never fired adjective-after-noun");
    let summary = desk.ok("coverage xxa-xxb --project p --summary", text);
    assert!(full.starts_with(&summary) && !summary.contains("zork"));
    assert_has(&desk.ok("coverage xxa-xxb --project p", "lun miko"), "Rules fired 1 of 1");
}

#[test]
fn trace_shows_readings_links_rules_and_candidates() {
    let desk = Desk::with_skeleton();
    let text = desk.ok("trace xxa-xxb lun mikoki --project p", "");
    for wanted in ["100% miko NOUN Number=Plur miko+ki", "2 mikoki => tavuki", "user.rules:4", "tavuki sera"]
    {
        assert_has(&text, wanted);
    }
    let json: serde_json::Value =
        serde_json::from_str(&desk.ok("trace xxa-xxb miko --json --project p", "")).unwrap();
    assert_eq!(json["candidates"][0]["words"][0]["entry"]["target"], "tavu");
}

#[test]
fn analyse_ranks_the_typed_spelling_first_and_answers_every_word() {
    let desk = Desk::with_skeleton();
    assert!(desk.ok("analyse arb", "سأل").starts_with("سأل\tسأل\tVERB\t"));
    assert!(desk.ok("analyse arb", "سال").starts_with("سال\tسال\tVERB\t"));
    assert_eq!(
        desk.ok("analyse xxa --project p", " mikoki\r\n\r\nzork"),
        "mikoki\tmiko\tNOUN\tNumber=Plur\nzork\tzork\tX\t_\n"
    );
}

#[test]
fn generate_gives_back_what_was_analysed() {
    let desk = Desk::new();
    for (language, words) in
        [("arb", "كتابها\nيقولون\nوالمدارس\n"), ("ary", "كنكتبو\nمالقاتش\nكايكتبوا\nالطوموبيلات\n")]
    {
        let readings = desk.ok(&format!("analyse {language}"), words);
        let forms = desk.ok(&format!("generate {language}"), &readings);
        assert_eq!(forms.lines().count(), readings.lines().count());
        for word in words.lines() {
            let (_, forms) =
                readings.lines().zip(forms.lines()).find(|(line, _)| line.starts_with(word)).unwrap();
            assert!(forms.replace('\u{651}', "").split('\t').any(|form| form == word), "{word}: {forms}");
        }
    }
}

#[test]
fn generate_takes_three_columns_and_reports_a_bad_line() {
    let run =
        Desk::with_skeleton().run("generate xxb --project p", "pelu\tNOUN\tNumber=Plur\n\npelu noun\npelu\n");
    assert_eq!((run.code, run.out.as_str()), (Some(1), "peluki\n\npelu\n"));
    assert_has(&run.err, "standard input:4: this line has no part of speech");
}

#[test]
fn new_never_overwrites_and_pairs_lists_what_it_made() {
    let desk = Desk::with_skeleton();
    let before = desk.read("p/project.ron");
    assert_has(&desk.run("new p --pair ary-arb", "").err, "exists already");
    assert_eq!(desk.read("p/project.ron"), before);
    assert_eq!(desk.run("new q --pair ../x-y", "").code, Some(1));
    assert!(!desk.0.path().join("q").exists());
    let pairs = desk.ok("pairs --project p", "");
    assert_has(&pairs, "ary-arb Darija → Standard Arabic");
    assert_has(&pairs, "xxa-xxb xxa → Boro 2 entries 1 transfer rules");
}

#[test]
fn a_project_reads_alike_with_any_line_ends() {
    for line_end in ["\r\n", "\r"] {
        let desk = Desk::with_skeleton();
        let files = walkdir::WalkDir::new(desk.0.path()).into_iter().map(|entry| entry.unwrap().into_path());
        for path in files.filter(|path| path.is_file()) {
            let text = fs::read_to_string(&path).unwrap().replace('\n', line_end);
            fs::write(path, format!("\u{feff}{text}")).unwrap();
        }
        assert_eq!(desk.ok("translate xxa-xxb --project p", "lun mikoki"), "tavuki sera\n");
    }
}

#[test]
fn a_skeleton_works_beside_built_in_languages() {
    for pair in ["ary-xxb", "arb-ary"] {
        let desk = Desk::new();
        desk.ok(&format!("new p --pair {pair}"), "");
        assert_eq!(desk.ok(&format!("translate {pair} --project p"), "lun miko"), "tavu sera\n");
    }
}

#[test]
fn score_matches_stems_when_given_a_language() {
    let desk = Desk::with_skeleton();
    desk.append("ref", "lun miko\n");
    assert_has(&desk.ok("score ref", "lun mikoki"), "METEOR 25.00 exact matches only");
    assert_has(&desk.ok("score ref --language xxa --project p", "lun mikoki"), "METEOR 93.75 exact and stem");
}

#[test]
fn failures_and_wrong_usage_have_their_exit_codes() {
    for (command, code, message) in [
        ("translate xx-yy", 1, "choose one of: ary-arb"),
        ("translate ary-arb missing.txt", 1, "cannot read missing.txt"),
        ("analyse xx", 1, "there is no language `xx`"),
        ("pairs --project nowhere", 1, "nowhere is not a project"),
        ("translate ary-arb --nbest 0", 2, "--nbest"),
    ] {
        let run = Desk::new().run(command, "");
        assert_eq!((run.code, run.out.as_str()), (Some(code), ""), "{command}");
        assert_has(&run.err, message);
    }
}

#[test]
fn parse_prints_conllu_and_keeps_given_tokens() {
    let desk = Desk::new();
    let parsed = desk.ok("parse eng", "Dogs don't sing.\n\n");
    assert!(
        parsed.contains("1\tDogs\tdog\tNOUN\tNNS\tNumber=Plur\t4\tnsubj\t_\tChunk=B-NP|Clause=1\n"),
        "{parsed}"
    );
    assert_eq!(desk.ok("parse eng --conllu", &parsed), parsed);
    assert!(
        desk.run("parse eng --conllu", "Dogs sing.").err.contains("standard input:1: this line has 1 cells")
    );
    assert!(desk.run("parse hin", "").err.contains("`hin` has no tagger and parser"));
}

#[test]
fn a_new_language_learns_the_same_parser_twice_from_a_treebank() {
    let desk = Desk::with_skeleton();
    let sentence = |subject: &str, object: &str| {
        format!(
            "1\t{subject}\t{subject}\tNOUN\t_\t_\t3\tnsubj\t_\t_\n2\t{object}\t{object}\tNOUN\t_\t_\t3\tobj\t_\t_\n3\tmiru\tmiru\tVERB\t_\t_\t0\troot\t_\t_\n\n"
        )
    };
    let write = |path: &str, text: &str| {
        let path = desk.0.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    };
    let settings = r#"(name: "Toy", script: "Latin", syntax: (train: ["toy"], rounds: 60, rate: 0.02, embedding: 16, cells: 16))"#;
    write("p/lexicons/languages/xxa/language.ron", settings);
    write("c/treebanks/xxa/other.conllu", "");
    assert!(desk.run("--project p train xxa --corpora c", "").err.contains("there is no corpus"));
    write("c/treebanks/xxa/toy.conllu", &(sentence("inu", "neko") + &sentence("neko", "tori")).repeat(4));
    let [first, second] = [(); 2].map(|()| {
        assert_eq!(desk.run("--project p train xxa --corpora c", "").code, Some(0));
        fs::read(desk.0.path().join("p/assets/models/xxa.syntax")).unwrap()
    });
    assert!(first == second);
    let score = desk.ok("--project p parse xxa --conllu --score", &sentence("tori", "inu"));
    assert_eq!(score, "3 words, UPOS 100.00, XPOS 100.00, lemmas 100.00, UAS 100.00, LAS 100.00\n");
}

#[test]
fn two_step_traces_its_middle_language_and_says_when_it_cannot_run() {
    let desk = Desk::with_skeleton();
    let trace = desk.ok("trace eng-urd --strategy two-step --variants gaps,classifier good book", "");
    assert!(trace.contains("Middle language\n    اچھا  ADJ\n    کتاب  NOUN  Number=Sing\n"), "{trace}");
    for (command, message) in [
        ("translate xxa-xxb --project p --strategy two-step", "needs a language model over lemmas"),
        ("translate xxa-xxb --project p --variants gaps", "add --strategy two-step"),
        ("translate xxa-xxb --project p --variants holes", "reorderings,gaps,lattice,classifier"),
    ] {
        let run = desk.run(command, "");
        assert!(run.code != Some(0) && run.err.contains(message), "{command}: {}", run.err);
    }
}

#[test]
fn replay_translates_each_line_before_it_learns_it_and_saves_nothing() {
    let desk = Desk::with_skeleton();
    let before = desk.read("p/segments.json");
    let lines = "miko zork\ttavu bela\n\nzork\tbela\nmiko zork\tbela!\nmiko zork\t\n";
    assert_eq!(desk.ok("replay xxa-xxb --project p", lines), "tavu zork\n\nbela\ntavu bela\nbela!\n");
    assert_eq!(desk.read("p/segments.json"), before);
    assert!(
        desk.run("replay xxa-xxb --project p", "lun\ttavu\nmiko\n").err.contains(":2: this line has no tab")
    );
    desk.confirm("miko zork", "tavu bela");
    assert_eq!(desk.ok("translate xxa-xxb --project p", "zork\n"), "bela\n");
}

#[test]
fn an_imported_memory_wins_and_can_be_searched() {
    let desk = Desk::with_skeleton();
    desk.append("m.tsv", "miko lun lun\tmine\n");
    desk.ok("memory import m.tsv --project p", "");
    assert_eq!(desk.ok("translate xxa-xxb --project p", "miko lun lun\n"), "mine\n");
    assert_eq!(desk.ok("memory match miko miko lun --project p", "").split('\t').next(), Some("66"));
    assert_eq!(desk.ok("memory search lun --project p", ""), "miko lun lun\tmine\t1-m.tmx\n");
    desk.append("job.txt", "miko lun lun\nmiko lun lun\n");
    assert!(
        desk.ok("memory report job.txt --project p", "").contains("Repetitions\t1\t3\t10\n100%\t1\t3\t10\n")
    );
    assert!(desk.run("memory export m.tmx", "").err.contains("--project"));
}

#[test]
fn urdu_is_tagged_by_vote_and_another_language_is_told_what_it_lacks() {
    let desk = Desk::new();
    let tagged = desk.ok("tag urd", "لڑکے نے نئی کتاب خریدی ہے۔\n");
    let tags: Vec<_> = tagged.lines().filter_map(|line| line.split('\t').nth(3)).collect();
    assert_eq!(tags, ["NOUN", "ADP", "ADJ", "NOUN", "VERB", "AUX", "PUNCT"]);
    assert_has(&desk.ok("tag urd --score", &tagged), "vote 100.00");
    assert_has(&desk.run("tag hin", "").err, "has no voting tagger");
}

#[test]
fn completions_name_the_commands_and_their_options() {
    let script = Desk::new().ok("completions bash", "");
    ["translate", "--strategy"].iter().for_each(|word| assert_has(&script, word));
}
