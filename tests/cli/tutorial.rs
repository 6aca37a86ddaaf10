//! Follows `docs/tutorial.md`: writes each file that it shows, and runs each command.

use std::fs;

use crate::Desk;

const PAGE: &str = include_str!("../../docs/tutorial.md");

/// Runs `tarjuma …` or `echo "…" | tarjuma …`, and gives what a terminal would show.
fn shell(desk: &Desk, line: &str) -> String {
    let piped = line.strip_prefix("echo \"").and_then(|rest| rest.split_once("\" | "));
    let (input, command) =
        piped.map_or((String::new(), line), |(text, command)| (format!("{text}\n"), command));
    let run = desk.run(command.strip_prefix("tarjuma ").expect(line), input);
    assert_eq!(run.code == Some(0), !run.err.contains("error:"), "{line}: {}", run.err);
    (run.out + &run.err).replace('\\', "/")
}

#[test]
fn the_tutorial_does_what_it_shows() {
    let (desk, page, mut commands) = (Desk::new(), PAGE.replace("\r\n", "\n"), 0);
    for block in page.split("```").skip(1).step_by(2) {
        let (heading, text) = block.split_once('\n').unwrap();
        if let Some((_, path)) = heading.split_once(' ') {
            fs::write(desk.0.path().join(path), text).unwrap();
            continue;
        }
        assert_eq!(heading, "console", "every block is a file or a session");
        for step in format!("\n{}", text.trim_end()).split("\n$ ").skip(1) {
            let (line, shown) = step.split_once('\n').unwrap_or((step, ""));
            assert_eq!(shell(&desk, line).trim_end(), shown, "{line}");
            commands += 1;
        }
    }
    assert!(commands >= 10, "only {commands} commands were found");
}
