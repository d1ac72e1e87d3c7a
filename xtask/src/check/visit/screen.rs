//! What a game showed and held at one moment of a visit.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use serde::Deserialize;

use crate::check::{browser::Tab, location::Location, picture::Picture};

/// The sides from which two screens are compared, the plainest to a player first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Aspect {
    Text,
    Canvas,
    Element,
    Stored,
    Copied,
    Global,
}

impl Aspect {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Text => "the text",
            Self::Canvas => "the canvas",
            Self::Element => "the element",
            Self::Stored => "the saved value",
            Self::Copied => "the copied text",
            Self::Global => "the global",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Canvas {
    Drawn,
    /// One colour from WebGL.
    Cleared,
    Empty,
}

/// What a page and its frames show, as `probe/page.js` reads it.
#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Page {
    pub texts: Vec<String>,
    pub elements: Vec<String>,
    pub canvases: Vec<(String, Canvas)>,
    /// The large one that holds the game.
    pub main_canvas: Option<Canvas>,
    /// One that the page is made for, and no browser runs.
    pub plug_in: Option<String>,
    /// Videos and the like, as `[left, top, right, bottom]`.
    pub real_time_boxes: Vec<[u32; 4]>,
    pub paints: bool,
    pub loader: Option<String>,
    pub has_elements: bool,
    pub has_scripts: bool,
    pub scripts_changed_page: bool,
}

impl Page {
    pub fn read(tab: &mut Tab) -> Result<Self> {
        tab.probe::<()>("browserFrame", &[])?;
        let documents: Vec<Self> = tab.probe("pages", &[])?.unwrap_or_default();
        Ok(documents.into_iter().fold(Self::default(), |all, one| Self {
            texts: [all.texts, one.texts].concat(),
            elements: [all.elements, one.elements].concat(),
            canvases: [all.canvases, one.canvases].concat(),
            main_canvas: all.main_canvas.or(one.main_canvas),
            plug_in: all.plug_in.or(one.plug_in),
            real_time_boxes: [all.real_time_boxes, one.real_time_boxes].concat(),
            paints: all.paints || one.paints,
            loader: all.loader.or(one.loader),
            has_elements: all.has_elements || one.has_elements,
            has_scripts: all.has_scripts || one.has_scripts,
            scripts_changed_page: all.scripts_changed_page || one.scripts_changed_page,
        }))
    }

    pub fn has_canvas(&self, state: Canvas) -> bool {
        self.canvases.iter().any(|(_, it)| *it == state)
    }

    pub fn is_blank(&self) -> bool {
        self.texts.is_empty() && !self.paints && !self.has_canvas(Canvas::Drawn)
    }

    /// Whether a player would go on waiting.
    pub fn is_unready(&self) -> bool {
        self.is_blank() || self.loader.is_some() || (!self.canvases.is_empty() && !self.has_canvas(Canvas::Drawn))
    }

    /// Whether there is a game to see. An empty canvas for confetti does not hide it.
    pub fn shows_game(&self) -> bool {
        !self.is_blank() && self.loader.is_none() && self.main_canvas.is_none_or(|canvas| canvas == Canvas::Drawn)
    }
}

/// As `probe/main.js` reads it.
#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct State {
    pub url: String,
    stored: Vec<String>,
    globals: Vec<String>,
    shared: Vec<String>,
    pub registers_worker: bool,
    pub isolated: bool,
}

#[derive(Debug, Default)]
pub struct Screen {
    /// What led here, as it follows "after": `pressing "Play"`.
    pub action: String,
    pub page: Page,
    pub state: State,
    /// False once the visit has been led to another host.
    pub on_server: bool,
    pub facts: BTreeMap<Aspect, BTreeSet<String>>,
    pub picture: Option<Picture>,
    /// Whether its text has the address of its own server.
    pub shows_its_server: bool,
}

impl Screen {
    /// Whatever its elements are, such as black words on black.
    pub fn is_one_colour(&self) -> bool {
        self.picture.as_ref().is_some_and(Picture::is_one_colour)
    }

    /// Whether a player would see other words or things than on `other`.
    pub fn looks_unlike(&self, other: &Self) -> bool {
        [Aspect::Text, Aspect::Element].iter().any(|aspect| self.facts[aspect] != other.facts[aspect])
    }

    pub fn read(tab: &mut Tab, location: &Location, action: String) -> Result<Self> {
        tab.probe::<()>("preparePicture", &[])?;
        let page = Page::read(tab)?;
        let state: State = tab.probe("state", &[])?.unwrap_or_default();
        let picture = tab.screenshot()?.map(Picture);
        let shows_its_server = page.texts.iter().any(|text| location.without_server(text) != *text);
        let plain = |texts: &[String]| texts.iter().map(|text| location.without_server(text)).collect();
        let canvas = |(name, state): &(String, Canvas)| format!("{name}, {}", format!("{state:?}").to_lowercase());
        let facts = BTreeMap::from([
            (Aspect::Text, plain(&page.texts)),
            (Aspect::Canvas, page.canvases.iter().map(canvas).collect()),
            (Aspect::Element, plain(&page.elements)),
            (Aspect::Stored, plain(&state.stored)),
            // A link that leaves the page must lead back to the copy that it came from.
            (Aspect::Copied, state.shared.iter().map(|text| location.without_home(text)).collect()),
            (Aspect::Global, plain(&state.globals)),
        ]);
        Ok(Self {
            action,
            on_server: location.path_of(&state.url).is_some(),
            page,
            state,
            facts,
            picture,
            shows_its_server,
        })
    }
}
