//! What a file's name, and for a server its text, says about its place in a project.

use std::path::Path;

pub use crate::files::extension;
use crate::files::read_text;

const ASSETS: &str = "png jpg jpeg gif webp avif svg ico bmp tga ktx ktx2 basis dds hdr exr mp3 ogg oga wav m4a aac flac opus \
                      mid mod xm mp4 webm ogv ttf otf woff woff2 fnt glb gltf obj mtl fbx atlas tmx tmj glsl vert frag wgsl wasm pck";
const SCRIPTS: &str = "js mjs cjs ts mts cts";
const PAGES: &str = "html htm xhtml";
/// Besides pages and scripts, the files that can name other files.
const LISTS: &str =
    "css json webmanifest xml svg txt gltf obj mtl tmx tmj tsx atlas fnt yaml yml toml ron csv py lua m3u8 wasm";
/// What a running server or a person leaves in a folder.
const RECORDS: &str = "sqlite sqlite3 sqlite-wal sqlite-shm db db-wal db-shm sql dump rdb log bak";
/// Source that only a server or a compiler reads.
const SERVER_SOURCE: &str = "php rb go rs java ex exs erl sh bat ps1 tf";
const SERVER_FOLDERS: &str = "server backend";
const TOOLING: &str = "package.json package-lock.json npm-shrinkwrap.json yarn.lock pnpm-lock.yaml pnpm-workspace.yaml bun.lock \
                       bun.lockb bower.json deno.json deno.lock cargo.toml cargo.lock go.mod go.sum gemfile gemfile.lock rakefile \
                       composer.json composer.lock requirements.txt pipfile makefile procfile dockerfile compose.yaml compose.yml \
                       fly.toml netlify.toml firebase.json nodemon.json";
/// The first part of a name such as `gulpfile.js` or `docker-compose.prod.yml`.
const TOOLING_STEMS: &str = "gulpfile gruntfile tsconfig jsconfig docker-compose wrangler";
/// The same, before `.config`.
const CONFIGURED_TOOLS: &str =
    "vite vitest webpack rollup esbuild babel eslint prettier jest playwright postcss tailwind ecosystem";

const SERVER_LIBRARIES: &str = "http https http2 net express koa fastify hono ws socket.io colyseus peer";
const SERVER_CALLS: [&str; 4] = [".listen(", "Server(", "serve(", "require('socket.io')("];
const SERVER_SIGNS: [&str; 8] = [
    "Deno.serve(",
    "Bun.serve(",
    "http.server",
    "from flask",
    "from fastapi",
    "from aiohttp",
    "import socketserver",
    "websockets.serve(",
];
/// A larger script is a bundle, and engines' bundles carry code for Node too.
const LARGEST_SERVER_BYTES: u64 = 256 << 10;

fn is_one_of(word: &str, list: &str) -> bool {
    list.split_ascii_whitespace().any(|known| known == word)
}

/// Pictures, sound, fonts, models and the like.
pub fn is_asset(name: &str) -> bool {
    is_one_of(&extension(name), ASSETS)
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

pub fn is_in_server_folder(name: &str) -> bool {
    name.split_once('/').is_some_and(|(top, _)| is_one_of(&top.to_ascii_lowercase(), SERVER_FOLDERS))
}

/// What builds, installs or hosts a game.
pub fn is_tooling(name: &str) -> bool {
    let file = name.rsplit('/').next().unwrap_or(name).to_ascii_lowercase();
    let (stem, rest) = file.split_once('.').unwrap_or((&file, ""));
    is_one_of(&file, TOOLING)
        || is_one_of(stem, TOOLING_STEMS)
        || is_one_of(stem, CONFIGURED_TOOLS) && rest.contains("config")
        || is_one_of(&extension(name), SERVER_SOURCE)
}

pub fn is_named_server(name: &str) -> bool {
    Path::new(name).file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("server"))
}

/// Whether the file starts a server.
pub fn is_server(name: &str, file: &Path) -> bool {
    if !(is_script(name) || extension(name) == "py")
        || !file.metadata().is_ok_and(|it| it.len() <= LARGEST_SERVER_BYTES)
    {
        return false;
    }
    let text = read_text(file).unwrap_or_default().replace('"', "'").replace("'node:", "'");
    let imports = |library: &str| {
        [format!("require('{library}')"), format!("from '{library}'")].iter().any(|it| text.contains(it))
    };
    let listens = SERVER_CALLS.iter().any(|call| text.contains(call)) && SERVER_LIBRARIES.split(' ').any(imports);

    !text.contains("WebAssembly") && (listens || SERVER_SIGNS.iter().any(|sign| text.contains(sign)))
}
