//! Commands whose reader has gone, as `head` does.

use std::process::{Command, Stdio};

use crate::{DICTIONARY, Desk};

#[test]
fn a_closed_pipe_ends_every_command_quietly() {
    let desk = Desk::with_skeleton();
    desk.append("t.tsv", "lun miko\ttavu sera\n");
    desk.append("g.txt", "tavu\tNOUN\t\n");
    desk.append("a.html", "<p>lun");
    desk.ok("lm build t.tsv -o m.lm", "");
    desk.ok("memory import t.tsv --project p", "");
    let run = |command: &str, closes_errors: bool| {
        let closed = || Stdio::from(std::io::pipe().unwrap().1);
        let mut tarjuma = Command::new(env!("CARGO_BIN_EXE_tarjuma"));
        tarjuma.args(["--project", "p"]).args(command.split(' ')).current_dir(&desk.0).stdout(closed());
        let output = tarjuma.stderr(if closes_errors { closed() } else { Stdio::piped() }).output().unwrap();
        (output.status.code(), String::from_utf8(output.stderr).unwrap())
    };
    let commands = "translate xxa-xxb g.txt,translate xxa-xxb a.html,trace xxa-xxb lun,trace xxa-xxb lun --json,\
        analyse xxa t.tsv,generate xxb g.txt,dict search lun,dict unknown t.tsv,memory list,memory search lun,\
        memory report t.tsv,replay xxa-xxb t.tsv,check xxa-xxb,coverage xxa-xxb t.tsv,tokenise xxa t.tsv,align t.tsv,\
        lm score m.lm t.tsv,score t.tsv t.tsv,score t.tsv t.tsv --json,completions bash,--help";
    for command in commands.split(',').chain(cfg!(unix).then_some("translate xxa-xxb g.txt -o /dev/stdout")) {
        assert_eq!(run(command, false), (Some(0), String::new()), "{command}");
    }

    // A warning that nobody reads stops no work, and an error that nobody reads is still a failure.
    desk.append(DICTIONARY, "faulty\n");
    assert_eq!(run("translate xxa-xxb a.html -o b.html", true).0, Some(0));
    assert_eq!(desk.read("b.html"), b"<p>sera");
    assert_eq!(run("translate xxa-xxb missing.txt", true).0, Some(1));
}
