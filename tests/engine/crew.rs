//! Workers that share what they have read.

use tarjuma::project::Data;

#[test]
fn workers_of_a_crew_translate_alike_before_and_after_it_forgets() {
    let translator = Data::Embedded.translator(&Data::Embedded.library().unwrap(), "hne-hin", None).unwrap();
    let examples = translator.pair().manifest.examples.join(" ");
    let (alone, crew) = (translator.worker().translate(&examples), translator.crew());
    let mut workers = [crew.worker(), crew.worker()];
    for worker in &mut workers {
        assert_eq!(worker.translate(&examples), alone);
    }
    let more_than_it_keeps: String = (0..65_000).map(|number| format!("{number} ")).collect();
    assert_eq!(workers[0].translate(&more_than_it_keeps), more_than_it_keeps);
    for worker in &mut workers {
        assert_eq!(worker.translate(&examples), alone);
    }
}
