//! Reading `tests.tsv`, and running the built-in suites.

use tarjuma::eval::batch::Meter;
use tarjuma::eval::impact::{Baseline, Version};
use tarjuma::eval::suite::{Standing, Suite, Test};
use tarjuma::grammar::Author;
use tarjuma::project::Data;

use crate::support::Toy;

const PATH: &str = "pairs/eng-hin/tests.tsv";

#[test]
fn the_built_in_suites_pass() {
    let (library, mut failures, mut count) = (Data::Embedded.library().unwrap(), Vec::new(), 0);
    for pair in library.pairs() {
        let suite = Suite::read(&library, pair);
        assert_eq!(suite.faults, []);
        if suite.tests.is_empty() {
            continue;
        }
        let translator = Data::Embedded.translator(&library, pair, None).unwrap().into();
        let results =
            Baseline::new(Version { library: library.clone(), translator }).run(&suite, &Meter::default());
        count += results.len();
        let failed = results.iter().filter(|result| result.standing != Standing::Passes);
        failures.extend(
            failed.map(|it| format!("{}: {} gives {}", it.listed.location, it.listed.test.source, it.found)),
        );
    }
    assert!(count > 0 && failures.is_empty(), "{} of {count} fail:\n{}", failures.len(), failures.join("\n"));
}

#[test]
fn the_projects_tests_lie_over_the_built_in_ones_however_they_were_saved() {
    let built_in =
        Toy::documented().file(Author::BuiltIn, PATH, "source\texpected\nthe dog\ta\nthe king\tb\n");
    for own in [
        "source\texpected\nthe dog\tc\nthe city\td\n",
        "\u{feff}My tests\r\n\r\nExpected;SOURCE;note\r\n;;\r\n c ;the  dog;mine\r\n\"d\";the city\r\n",
    ] {
        let suite = Suite::read(&built_in.clone().file(Author::User, PATH, own).0, "eng-hin");
        let tests: Vec<_> = suite.tests.iter().map(|listed| (listed.test.clone(), listed.author)).collect();
        let expected = [
            ("the dog", "c", Author::User),
            ("the king", "b", Author::BuiltIn),
            ("the city", "d", Author::User),
        ];
        assert_eq!(tests, expected.map(|(source, expected, by)| (Test::new(source, expected), by)));
        assert_eq!(suite.faults, []);
    }
}
