//! Working on the dictionary as a whole: sorting, bulk edits, unknown words, senses, checks and exchange.

use std::fs;

use egui::{Key, Modifiers};
use egui_kittest::kittest::{NodeT, Queryable};

use crate::Desk;
use crate::driver::{CTRL, Window};

const PAIR: &str = "hne-hin";
const WORDS: &str = "source,target,pos\nझिंगाट,कलम,NOUN\nढमाकू,मेज़,NOUN\nठिंगरा,हरा,ADJ\n";

/// With the three entries of `WORDS`.
fn desk(sources: &[&str]) -> (Desk, Window) {
    let desk = Desk::on(PAIR, sources);
    let folder = desk.path("work/lexicons/pairs/hne-hin/dictionary");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("mine.csv"), WORDS).unwrap();
    let window = desk.open();
    (desk, window)
}

impl Window {
    fn choose(&mut self, chooser: &str, option: &str) {
        self.click(chooser);
        self.0.query_all_by_label(option).last().unwrap().click_accesskit();
        self.settle();
    }

    fn show_own_entries(&mut self) {
        self.click("Filter");
        self.choose("Entries to show", "Yours");
    }

    fn own_entries(&self) -> Vec<String> {
        let labels =
            self.0.query_all_by_label_contains("Your entry ").filter_map(|it| it.accesskit_node().label());
        labels.map(|label| label.replace("Your entry ", "")).collect()
    }
}

#[test]
fn entries_are_filtered_and_sorted() {
    let (_desk, mut window) = desk(&["घर"]);
    window.show_own_entries();
    assert!(window.shows("3 entries"));
    window.click("Sort by Chhattisgarhi");
    assert_eq!(window.own_entries(), ["झिंगाट → कलम", "ठिंगरा → हरा", "ढमाकू → मेज़"]);
    window.click("Sort by Chhattisgarhi");
    window.choose("Tag to show", "NOUN");
    assert_eq!(window.own_entries(), ["ढमाकू → मेज़", "झिंगाट → कलम"]);
}

#[test]
fn a_bulk_edit_is_one_step_to_undo_and_a_faulty_one_changes_nothing() {
    let (desk, mut window) = desk(&["मोर झिंगाट"]);
    let file = || fs::read_to_string(desk.path("work/lexicons/pairs/hne-hin/dictionary/mine.csv")).unwrap();
    window.show_own_entries();
    window.click("Select all");
    window.choose("Change to make", "Set the weight");
    window.fill("New value", "heavy");
    window.click("Apply to 3 entries");
    assert!(window.shows("`heavy` is not a weight") && file() == WORDS);

    window.node("Your entry ढमाकू → मेज़").click_modifiers(CTRL);
    window.settle();
    window.choose("Change to make", "Delete them");
    window.click("Apply to 2 entries");
    assert_eq!(window.own_entries(), ["ढमाकू → मेज़"]);
    assert!(!window.translation().contains("कलम"));
    window.click("Undo");
    assert!(window.own_entries().len() == 3 && window.translation().contains("कलम"));
}

#[test]
fn an_unknown_word_is_listed_by_frequency_shown_in_its_segments_and_added() {
    let (_desk, mut window) = desk(&["मोर घर म फ़ुलझ़ट हे।", "तोर घ़ुमठ़र", "मोर घ़ुमठ़र"]);
    window.click("Unknown");
    let listed = |window: &Window| {
        Vec::from_iter(
            window
                .0
                .query_all_by_label_contains("Unknown word ")
                .filter_map(|it| it.accesskit_node().label()),
        )
    };
    let words = listed(&window);
    assert!(words.len() == 2 && words[0].ends_with("2 times"), "{words:?}");
    window.click(&words[0]);
    assert!(window.shows("In 2 segments") && !window.text("Entry target").is_empty());
    window.fill("Entry target", "कलम");
    window.press(Modifiers::NONE, Key::Enter);
    assert_eq!(listed(&window), words[1..]);
    window.0.query_all_by_label("मोर घ़ुमठ़र").last().unwrap().click_accesskit();
    window.settle();
    assert!(window.translation().contains("कलम"));
}

#[test]
fn a_second_sense_is_given_its_condition_by_the_form() {
    let (desk, mut window) = desk(&["मोर घर के झिंगाट"]);
    window.click("Analysis of झिंगाट");
    window.click("Senses");
    window.click("+ Add a sense");
    window.paste("छत");
    window.choose("Context tag", "ADP");
    window.click("Add condition");
    assert_eq!(window.text("Entry condition"), "after (ADP)");
    window.click("Save entry");
    assert!(window.shows("Sense कलम") && window.shows("Sense छत"));
    assert!(window.translation().contains("छत") && desk.machine("मोर झिंगाट").contains("कलम"));
}

#[test]
fn an_entry_is_marked_as_checked_until_its_sense_changes() {
    let (desk, mut window) = desk(&["मोर झिंगाट"]);
    window.click("Analysis of झिंगाट");
    window.fill("Your name", "Asha");
    window.click("Checked by");
    window.fill("Entry note", "a pen");
    window.press(Modifiers::NONE, Key::Enter);
    assert!(window.shows("झिंगाट → कलम, checked by Asha"));
    assert!(
        fs::read_to_string(desk.path("work/lexicons/pairs/hne-hin/dictionary/mine.csv"))
            .unwrap()
            .contains("Asha")
    );
    window.fill("Entry target", "छत");
    window.press(Modifiers::NONE, Key::Enter);
    assert!(window.shows("झिंगाट → छत") && !window.shows("checked by Asha"));
}

#[test]
fn an_import_is_previewed_made_exported_and_undone() {
    let desk = Desk::on(PAIR, &["मोर झिंगाट"]);
    let mut window = desk.open();
    let mut give = |item, name| {
        window.menu("Lexicon", item);
        window.fill("Path", desk.path(name).to_str().unwrap());
        window.press(Modifiers::NONE, Key::Enter);
    };
    fs::write(desk.path("words.csv"), format!("{WORDS}अकेल्ला,\n").replace("source,target", "word,meaning"))
        .unwrap();
    give("Import a dictionary", "words.csv");
    assert!(window.shows("choose the two columns"));
    window.choose("Source in the file", "word");
    window.choose("Target in the file", "meaning");
    assert!(window.shows("Incoming entry झिंगाट → कलम") && !desk.path("work/lexicons").exists());
    window.click("Skipped (1)");
    assert!(window.shows("Skipped line 5: it has nothing under meaning"));
    window.click("Import 3 entries");
    assert!(window.translation().contains("कलम"));

    window.click("Export…");
    window.fill("Path", desk.path("out.lift").to_str().unwrap());
    window.press(Modifiers::NONE, Key::Enter);
    assert_eq!(fs::read_to_string(desk.path("out.lift")).unwrap().matches("<sense>").count(), 3);
    window.click("Undo");
    assert!(!window.translation().contains("कलम") && !desk.machine("मोर झिंगाट").contains("कलम"));
}

#[test]
fn an_edit_that_cannot_be_written_does_not_stay_on_the_screen() {
    let (desk, mut window) = desk(&["मोर झिंगाट"]);
    window.click("Analysis of झिंगाट");
    window.fill("Entry target", "छत");
    fs::write(desk.path("work/lexicons/notes.txt"), "=======\n").unwrap();
    window.press(Modifiers::NONE, Key::Enter);
    assert!(window.shows("was not saved") && window.translation().contains("कलम"));
}

#[test]
fn conflict_markers_are_reported_and_the_last_sound_dictionary_stays_in_use() {
    let (desk, mut window) = desk(&["मोर झिंगाट"]);
    let marked = "source,target\n<<<<<<< HEAD\nझिंगाट,छत\n=======\n>>>>>>> theirs\n";
    fs::write(desk.path("work/lexicons/pairs/hne-hin/dictionary/mine.csv"), marked).unwrap();
    [false, true].into_iter().for_each(|is_focused| window.0.event(egui::Event::WindowFocused(is_focused)));
    window.settle();
    assert!(window.shows("mine.csv:2: this is a conflict marker") && window.translation().contains("कलम"));
}
