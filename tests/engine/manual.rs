//! The manual against the code that it describes.

use std::fs;
use std::path::{Path, PathBuf};

use regex::Regex;
use tarjuma::pipeline::Component;
use walkdir::WalkDir;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let found = WalkDir::new(Path::new(ROOT).join(folder)).into_iter().map(|it| it.unwrap().into_path());
    found.filter(|path| path.extension().is_some_and(|it| it == extension)).collect()
}

fn captures<'t>(pattern: &Regex, text: &'t str) -> Vec<&'t str> {
    pattern.captures_iter(text).map(|found| found.extract::<1>().1[0]).collect()
}

#[test]
fn a_module_imports_only_those_above_it() {
    let (_, table) = include_str!("../../docs/architecture.md").split_once("## Modules").unwrap();
    let (table, _) = table.split_once("\n## ").unwrap();
    let order = captures(&Regex::new(r"(?m)^\| `(\w+)` \|").unwrap(), table);
    let mut listed = order.clone();
    listed.sort();
    assert_eq!(
        listed,
        captures(&Regex::new(r"(?m)^pub mod (\w+);").unwrap(), include_str!("../../src/lib.rs"))
    );

    // A name at the crate's root, or a brace, could hide any module, so neither is allowed.
    let import = Regex::new(r"\bcrate::(\w*)").unwrap();
    for (place, module) in order.iter().enumerate() {
        for file in files(&format!("src/{module}"), "rs").iter().filter(|file| !file.ends_with("tests.rs")) {
            for imported in captures(&import, &fs::read_to_string(file).unwrap()) {
                assert!(order[..=place].contains(&imported), "{} imports `{imported}`", file.display());
            }
        }
    }
}

#[test]
fn every_weight_is_listed() {
    let (_, table) = include_str!("../../docs/manifests.md").split_once("### Weights").unwrap();
    for name in Component::all().map(Component::name) {
        assert!(table.contains(&format!("`{name}`")), "docs/manifests.md lacks the weight `{name}`");
    }
}

#[test]
fn every_link_between_pages_arrives() {
    let [link, heading] = [r"\]\(([^):]+)\)", r"(?m)^#+ (.+)"].map(|it| Regex::new(it).unwrap());
    let anchor = |title: &str| {
        title.trim().to_lowercase().replace(' ', "-").replace(|c: char| !c.is_alphanumeric() && c != '-', "")
    };
    let mut pages = files("docs", "md");
    pages.extend(["README.md", "CHANGELOG.md"].map(|name| Path::new(ROOT).join(name)));
    for page in pages {
        // The package leaves out the pictures.
        for target in
            captures(&link, &fs::read_to_string(&page).unwrap()).iter().filter(|it| !it.ends_with(".png"))
        {
            let (path, section) = target.split_once('#').unwrap_or((target, ""));
            let file = if path.is_empty() { page.clone() } else { page.with_file_name(path) };
            let arrives = fs::read_to_string(file).is_ok_and(|text| {
                section.is_empty() || captures(&heading, &text).into_iter().any(|it| anchor(it) == section)
            });
            assert!(arrives, "{} links to {target}", page.display());
        }
    }
}
