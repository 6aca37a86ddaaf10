//! What the window remembers between runs: `settings.ron`.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::keys::Command;
use crate::formats::input::Input;
use crate::formats::output::write_atomically;
use crate::pipeline::Strategy;
use crate::project::SegmentId;

const FILE: &str = "settings.ron";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Appearance {
    #[default]
    System,
    Light,
    Dark,
}

impl From<Appearance> for egui::ThemePreference {
    fn from(appearance: Appearance) -> Self {
        match appearance {
            Appearance::System => Self::System,
            Appearance::Light => Self::Light,
            Appearance::Dark => Self::Dark,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum View {
    /// One segment, with all its stages.
    #[default]
    Workbench,
    /// All segments, in two columns.
    Document,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub last_pair: Option<String>,
    /// The project that was last open for each pair.
    pub projects: BTreeMap<String, PathBuf>,
    pub last_segment: Option<SegmentId>,
    pub appearance: Appearance,
    pub zoom: f32,
    pub view: View,
    pub completes: bool,
    pub types_phonetically: bool,
    pub show_segments: bool,
    pub show_candidates: bool,
    pub show_dictionary: bool,
    pub show_comparison: bool,
    pub show_tree: bool,
    pub all_readings: bool,
    pub strategy: Strategy,
    /// Who checks entries.
    pub user_name: String,
    /// Keys that replace the default ones.
    pub keys: BTreeMap<Command, String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            last_pair: None,
            projects: BTreeMap::new(),
            last_segment: None,
            appearance: Appearance::System,
            zoom: 1.0,
            view: View::default(),
            completes: true,
            types_phonetically: false,
            show_segments: true,
            show_candidates: true,
            show_dictionary: true,
            show_comparison: false,
            show_tree: true,
            all_readings: false,
            strategy: Strategy::default(),
            user_name: String::new(),
            keys: BTreeMap::new(),
        }
    }
}

impl Settings {
    pub fn read(home: &Path) -> Result<Self> {
        let path = home.join(FILE);
        if !path.exists() {
            return Ok(Self::default());
        }
        let lines = Input::open(Some(&path))?.collect::<Result<Vec<_>, _>>()?;
        ron::from_str(&lines.join("\n")).map_err(|error| anyhow::anyhow!("{}:{error}", path.display()))
    }

    pub fn write(&self, home: &Path) -> Result<()> {
        std::fs::create_dir_all(home).with_context(|| format!("cannot make {}", home.display()))?;
        let text = ron::ser::to_string_pretty(self, Default::default())?;
        Ok(write_atomically(&home.join(FILE), |out| writeln!(out, "{text}"))?)
    }

    pub fn last_project(&self) -> Option<&PathBuf> {
        self.projects.get(self.last_pair.as_ref()?)
    }
}
