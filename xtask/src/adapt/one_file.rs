//! One file relocated to `/v1/` with no build around it, for the property tests and the fuzzer.

use std::collections::BTreeMap;

use perennial_site::{
    layout::Game,
    runtime::{self, Config},
};

use super::{
    Build, document,
    routes::Placement,
    scan::{Rules, Scan},
};
use crate::{
    parse::edit::{self, SourceText},
    settings::Settings,
};

pub(super) fn rules() -> Rules {
    let (settings, name) = (Settings::default(), "v1".parse().expect("v1 is a name"));
    let game = Game::Frozen(name);
    let build = Build { base: game.home(&settings.base), ..Build::hashed(&BTreeMap::new(), BTreeMap::new()) };
    let placement = Placement {
        settings: &settings,
        game: &game,
        neighbours: &[],
        own_settings: &Default::default(),
        build: &build,
        shows_real_address: false,
    };
    let config = Config { routes: placement.for_scripts(), frozen: true, ..Config::default() };
    Rules {
        runtime_tag: runtime::tag(&config),
        routes: config.routes,
        drop_source_maps: true,
        hooks_address: true,
        shares_files: false,
        spellings: None,
        shared: BTreeMap::new(),
        today: None,
        checks_start: false,
        allows_inline_scripts: false,
        is_unlisted: false,
    }
}

pub fn relocated(path: &str, bytes: &[u8]) -> Vec<u8> {
    let source = SourceText::new(bytes.to_vec());
    let edits = document::scanner(path, "index.html").map(|scanner| scanner(&mut Scan::new(&rules(), path), &source));
    edit::apply(source.bytes(), edits.iter().flatten())
}
