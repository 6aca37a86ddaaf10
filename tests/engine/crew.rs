//! Work that is shared between workers, and between sentences.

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

#[test]
fn sentences_parsed_together_come_out_as_they_do_alone() {
    let model = Data::Embedded.syntax_model("eng", None).unwrap();
    let long = "and the dog ran ".repeat(90);
    let texts =
        ["Go !", "She reads a book that he wrote .", &long, "Yes", "Who took my pen from the table ?"];
    let sentences = texts.map(|text| text.split_whitespace().collect::<Vec<_>>());
    let sentences = sentences.each_ref().map(Vec::as_slice);
    assert_eq!(model.parse_all(&sentences), sentences.map(|words| model.parse(words)));
}

#[test]
fn foreseeing_changes_no_translation_whether_or_not_the_text_was_foreseen() {
    let translator = Data::Embedded.translator(&Data::Embedded.library().unwrap(), "eng-hin", None).unwrap();
    let texts = ["The dog ran. She reads a book.", "", "Who took my pen?"];
    let mut worker = translator.worker();
    worker.foresee(texts[..2].iter().copied());
    assert_eq!(
        texts.map(|text| worker.translate(text)),
        texts.map(|text| translator.worker().translate(text))
    );
}
