//! Dictionaries that other programs wrote. They are not part of the project, so this skips without them.

use std::path::Path;

use tarjuma::project::ImportOptions;

use super::Bench;

const FOLDER: &str = "../shared/formats";
/// Each file, a pair of its languages, the fewest entries that it must give, and a language that it names.
const FILES: [(&str, &str, usize, &str); 25] = [
    ("dix/hin-pan_Arab.dix", "hin-pan", 3, "Panjabi"),
    ("dix/hin-pan_Guru.dix", "hin-pan", 450, "Panjabi"),
    ("dix/mlt-ara.dix", "mlt-ara", 300, "Maltese"),
    ("dix/tgk-pes.dix", "tgk-pes", 450, "Tajik"),
    ("dix/urd-hin.dix", "urd-hin", 800, "Urdu"),
    ("lift/flex-RWC.lift", "spa-eng", 1, "Spanish"),
    ("lift/flex-Resembli.lift", "ags-eng", 240, "Esimbi"),
    ("lift/flex-Sena.lift", "seh-por", 110, "Sena"),
    ("lift/flex-SingleEntryLiftWithSound.lift", "ptn-fra", 1, "French"),
    ("lift/libpalaso-test20080407.lift", "rtl-eng", 1, "x-rtl"),
    ("lift/wesay-SILCAWL-MozambiqueAddendum.lift", "eng-por", 42, "Portuguese"),
    ("lift/wesay-biatah.lift", "bth-eng", 116, "Biatah"),
    ("lift/wesay-kalabaFlex1pt1.lift", "kal-eng", 50, "Kal"),
    ("sfm/pydictionaria-db.sfm", "xxa-eng", 2, "English"),
    ("sfm/solid-BambaraSolidDemo.db", "bam-fra", 45, "Bambara"),
    ("sfm/solid-BambaraTutorial2.db", "bam-eng", 45, "English"),
    ("sfm/solid-KamSem4.db", "xxa-eng", 1000, "English"),
    ("sfm/solid-dict-s.db", "xxa-tha", 1000, "English"),
    ("sfm/solid-se_SubEntry.db", "xxa-eng", 1, "English"),
    ("tbx/okapi-ibm_tbx.tbx", "eng-fra", 6, "French"),
    ("tbx/okapi-maryland.tbx", "eng-spa", 2, "Italian"),
    ("tbx/okapi-oracle_TBX.tbx", "eng-por", 2, "Portuguese"),
    ("tbx/okapi-test01.tbx", "eng-hun", 1, "Hungarian"),
    ("tbx/okapi-test02_win1254.tbx", "eng-tur", 1, "Turkish"),
    ("tbx/omegat-sampleTBXfile.tbx", "hun-eng", 1, "Hungarian"),
];

#[test]
fn each_imports_once_into_its_own_pair_and_names_its_languages_in_another() {
    let (folder, options) = (Path::new(env!("CARGO_MANIFEST_DIR")).join(FOLDER), ImportOptions::default());
    if !folder.exists() {
        return eprintln!("skipped: there is no {FOLDER}");
    }
    let other = Bench::on_built_in("hne-hin").pair();
    for (name, pair, least, language) in FILES {
        let (path, mut bench) = (folder.join(name), Bench::new(pair));
        let import = bench.import_with(&path, &options).unwrap();
        assert!(
            import.added() >= least && bench.rows().len() == import.added(),
            "{name}: {}",
            import.tally()
        );
        assert!(bench.import_with(&path, &options).unwrap().changes.is_empty(), "{name}");
        let contents = super::formats::read(&path, &other, &options.languages).unwrap();
        let error = contents.sides(&other, &options.languages).unwrap_err().to_string();
        assert!(error.contains(language), "{error}");
    }
    let error =
        Bench::new("xxa-eng").import_with(&folder.join("sfm/invalid/solid-dict-l.db"), &options).unwrap_err();
    assert!(error.to_string().contains("solid-dict-l.db:9: this line is not UTF-8"), "{error}");
}
