//! What a file's name says about its place in a project.

use crate::files::extension;

/// Pictures, sound, fonts, models, and an engine's own files.
const ASSETS: &str = "png jpg jpeg gif webp avif svg ico bmp tga ktx ktx2 basis dds hdr exr atlas mp4 webm ogv \
                      mp3 ogg oga wav m4a aac flac opus mid mod xm ttf otf woff woff2 fnt glb gltf obj mtl fbx \
                      wasm pck data";
const SCRIPTS: &str = "js mjs cjs ts mts cts";
const PAGES: &str = "html htm xhtml";
/// Besides pages and scripts, the files that can name other files.
const LISTS: &str =
    "css json webmanifest xml svg txt gltf obj mtl tmx tmj tsx atlas fnt yaml yml toml ron csv py lua m3u8 wasm";
/// What a running server or a person leaves in a folder.
const RECORDS: &str = "sqlite sqlite3 sqlite-wal sqlite-shm db db-wal db-shm sql dump rdb log bak";
const TOOLING: &str = "package.json package-lock.json npm-shrinkwrap.json yarn.lock pnpm-lock.yaml pnpm-workspace.yaml \
                       bun.lock bun.lockb bower.json deno.json deno.lock tsconfig.json jsconfig.json cargo.toml cargo.lock \
                       go.mod go.sum gemfile gemfile.lock rakefile composer.json composer.lock requirements.txt pipfile \
                       pom.xml makefile gulpfile.js gulpfile.mjs gruntfile.js gruntfile.coffee build.sh build.bat \
                       deploy.sh deploy.bat deploy.ps1 publish.sh procfile dockerfile compose.yaml compose.yml \
                       fly.toml netlify.toml firebase.json wrangler.toml \
                       wrangler.json wrangler.jsonc nodemon.json secrets.json secrets.txt";
/// Each has a script named like `vite.config.js`.
const CONFIGURED_TOOLS: &str =
    "vite vitest webpack rollup esbuild babel eslint prettier jest playwright postcss tailwind ecosystem";

pub(super) fn is_one_of(word: &str, list: &str) -> bool {
    list.split_ascii_whitespace().any(|known| known == word)
}

/// Also a compressed copy of one, such as `game.wasm.br`.
pub fn is_asset(name: &str) -> bool {
    is_one_of(&extension(name.trim_end_matches(".gz").trim_end_matches(".br")), ASSETS)
}

pub fn is_page(name: &str) -> bool {
    is_one_of(&extension(name), PAGES)
}

pub fn is_script(name: &str) -> bool {
    is_one_of(&extension(name), SCRIPTS)
}

pub fn is_page_or_code(name: &str) -> bool {
    is_page(name) || is_script(name) || extension(name) == "css"
}

pub fn can_name_files(name: &str) -> bool {
    is_page(name) || is_script(name) || is_one_of(&extension(name), LISTS)
}

/// A database, a log or a backup.
pub fn is_record(name: &str) -> bool {
    // Unity copies this folder into its exports, and only compiled code names what is in it.
    is_one_of(&extension(name), RECORDS) && !name.contains("StreamingAssets/")
}

/// Whether `path` is a dot file or in a dot folder. Hosts ask for two such names themselves.
pub fn is_hidden(path: &str) -> bool {
    path.split('/').any(|name| name.starts_with('.') && ![".well-known", ".nojekyll"].contains(&name))
}

/// What builds, installs or hosts a game.
pub fn is_tooling(name: &str) -> bool {
    let file = name.rsplit('/').next().unwrap_or(name).to_ascii_lowercase();
    let configured = file.split_once(".config.").filter(|(_, kind)| is_one_of(kind, SCRIPTS));
    // Compose takes one file for each stage, such as `docker-compose.prod.yml`.
    let is_compose = file.starts_with("docker-compose.") && is_one_of(&extension(name), "yml yaml");
    is_one_of(&file, TOOLING) || is_compose || configured.is_some_and(|(tool, _)| is_one_of(tool, CONFIGURED_TOOLS))
}
