//! Which scripts are servers, and which files they import.

use std::{collections::BTreeSet, path::Path};

use oxc_ast::ast::{
    ArrowFunctionExpression, CallExpression, ConditionalExpression, ExportAllDeclaration, ExportFromDeclaration,
    Expression, Function, IfStatement, ImportDeclaration, ImportExpression, LogicalExpression, TryStatement,
};
use oxc_ast_visit::{Visit, walk};
use oxc_span::SourceType;
use oxc_syntax::scope::ScopeFlags;

use super::kinds::{is_one_of, is_script};
use crate::{
    files::{Files, extension, read_text},
    parse::{
        script,
        syntax::{DEEPEST_NESTING, constant, name_of},
    },
};

/// No browser runs these, wherever in a script they are imported.
const SERVER_MODULES: &str = "express koa fastify hono restify polka elysia connect @hapi/hapi @nestjs/core socket.io colyseus \
                              @colyseus/core @geckos.io/server boardgame.io/server peer uWebSockets.js partykit/server \
                              cloudflare:workers firebase-functions firebase-admin @oak/oak @std/http pg mysql mysql2 mongodb \
                              mongoose redis ioredis sqlite3 better-sqlite3";
/// Libraries and engines import these when they find themselves outside a browser. A server always does.
const NETWORK_MODULES: &str = "http https http2 net tls dgram ws websocket";
/// By extension, the server modules of other languages.
const OTHER_LANGUAGES: [(&str, &str); 5] = [
    (
        "py",
        "flask flask_socketio django fastapi aiohttp tornado bottle sanic quart http.server socketserver websockets",
    ),
    ("go", "net/http net github.com/gin-gonic github.com/gorilla github.com/labstack github.com/gofiber"),
    ("rb", "sinatra webrick rack rails em-websocket"),
    ("rs", "axum actix_web warp rocket hyper tokio_tungstenite tokio::net"),
    ("java", "java.net.ServerSocket javax.servlet jakarta.servlet org.springframework com.sun.net.httpserver io.netty"),
];
const IMPORT_WORDS: [&str; 4] = ["import ", "from ", "use ", "require "];
/// What a loader tries after the path that is written.
const MODULE_ENDINGS: [&str; 10] =
    ["", ".js", ".mjs", ".cjs", ".ts", ".json", "/index.js", "/index.ts", ".py", "/__init__.py"];
/// A larger script is a bundle.
const LARGEST_BYTES: u64 = 2 << 20;

#[derive(Default)]
struct Imports {
    modules: Vec<String>,
    is_server: bool,
}

/// Whether the file imports a server module. Call it on the [parser's threads](script::on_parser_threads).
pub fn is_server(name: &str, file: &Path) -> bool {
    let has_word = |text: &str, word: &str| memchr::memmem::find(text.as_bytes(), word.as_bytes()).is_some();
    // Few scripts have such a word before a quote, and the others need no parser.
    let may_be_one = |text: &String| {
        let mut modules = SERVER_MODULES.split_whitespace().chain(NETWORK_MODULES.split(' '));
        let is_named =
            |module: &str| ["'", "\"", "`", "/", "@"].iter().any(|end| has_word(text, &format!("{module}{end}")));
        !is_script(name) || has_word(text, ".serve(") || modules.any(is_named)
    };
    source_of(name, file).filter(may_be_one).is_some_and(|text| imports_of(name, &text).is_server)
}

/// All of `files` that `servers` import, at first hand or not.
pub fn imported_by<'a>(servers: &BTreeSet<&'a str>, files: &'a Files) -> BTreeSet<&'a str> {
    let (mut found, mut pending) = (BTreeSet::new(), Vec::from_iter(servers.iter().copied()));
    while let Some(name) = pending.pop() {
        let modules = source_of(name, &files[name]).map(|text| imports_of(name, &text).modules).unwrap_or_default();
        pending.extend(
            modules.iter().filter_map(|module| resolve(module, name, files)).filter(|path| found.insert(*path)),
        );
    }
    found
}

fn source_of(name: &str, file: &Path) -> Option<String> {
    let is_source = is_script(name) || OTHER_LANGUAGES.iter().any(|(kind, _)| *kind == extension(name));
    (is_source && file.metadata().ok()?.len() <= LARGEST_BYTES).then(|| read_text(file).ok())?
}

fn resolve<'a>(module: &str, importer: &str, files: &'a Files) -> Option<&'a str> {
    let mut parts: Vec<_> = importer.split('/').collect();
    parts.pop();
    for part in module.strip_prefix('.').map(|_| module)?.split('/').filter(|part| !matches!(*part, "" | ".")) {
        if part == ".." { _ = parts.pop()? } else { parts.push(part) }
    }
    let path = parts.join("/");
    // TypeScript names a module by the file that it will become.
    let paths = MODULE_ENDINGS.iter().map(|ending| format!("{path}{ending}")).chain([path.replace(".js", ".ts")]);
    paths.into_iter().find_map(|path| files.get_key_value(&path)).map(|(path, _)| path.as_str())
}

fn imports_of(name: &str, text: &str) -> Imports {
    if let Some((_, servers)) = OTHER_LANGUAGES.iter().find(|(kind, _)| *kind == extension(name)) {
        return imports_by_line(text, servers);
    }
    let kind = if extension(name).ends_with("ts") { SourceType::ts() } else { SourceType::unambiguous() };
    let mut script = Script { imports: Imports::default(), is_conditional: false, depth: 0 };
    let _ = script::read_as(kind, text, |program| script.visit_program(program));
    script.imports
}

/// These languages have one import to a line. Go lists them with no word before each.
fn imports_by_line(text: &str, servers: &str) -> Imports {
    let rests = text.lines().map(str::trim).filter_map(|line| {
        let is_listed = line.starts_with('"') && line.ends_with('"');
        IMPORT_WORDS.iter().find_map(|word| line.strip_prefix(word)).or(is_listed.then_some(line))
    });
    let modules: Vec<_> =
        rests.filter_map(|rest| rest.split([' ', ',', ';', '"', '\'']).find(|it| !it.is_empty())).collect();
    let is_within = |module: &str, server: &str| {
        module.strip_prefix(server).is_some_and(|it| it.is_empty() || it.starts_with(['.', '/', ':']))
    };
    Imports {
        is_server: modules.iter().any(|module| servers.split(' ').any(|server| is_within(module, server))),
        modules: modules.iter().map(|module| format!("./{}", module.replace('.', "/"))).collect(),
    }
}

struct Script {
    imports: Imports,
    /// Whether the code that is being read may not run when the script does.
    is_conditional: bool,
    depth: usize,
}

impl Script {
    fn import(&mut self, specifier: &str) {
        let module = ["node:", "npm:", "jsr:"].iter().fold(specifier, |rest, scheme| rest.trim_start_matches(scheme));
        let mut packages = module.match_indices(['/', '@']).map(|(end, _)| &module[..end]).chain([module]);
        self.imports.is_server |= packages.any(|package| is_one_of(package, SERVER_MODULES))
            || !self.is_conditional && is_one_of(module, NETWORK_MODULES);
        self.imports.modules.push(specifier.into());
    }

    fn conditionally(&mut self, walk: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.is_conditional, true);
        walk(self);
        self.is_conditional = outer;
    }
}

impl<'a> Visit<'a> for Script {
    fn visit_expression(&mut self, expression: &Expression<'a>) {
        if self.depth < DEEPEST_NESTING {
            self.depth += 1;
            walk::walk_expression(self, expression);
            self.depth -= 1;
        }
    }

    fn visit_import_declaration(&mut self, import: &ImportDeclaration<'a>) {
        self.import(&import.source.value);
    }

    fn visit_export_from_declaration(&mut self, export: &ExportFromDeclaration<'a>) {
        self.import(&export.source.value);
    }

    fn visit_export_all_declaration(&mut self, export: &ExportAllDeclaration<'a>) {
        self.import(&export.source.value);
    }

    fn visit_import_expression(&mut self, import: &ImportExpression<'a>) {
        constant(&import.source).into_iter().for_each(|specifier| self.import(specifier));
    }

    fn visit_call_expression(&mut self, call: &CallExpression<'a>) {
        let owner = call.callee.get_member_expr().and_then(|member| name_of(member.object()));
        self.imports.is_server |= matches!(owner, Some("Deno" | "Bun")) && name_of(&call.callee) == Some("serve");
        if call.callee.is_specific_id("require") {
            let specifier = call.arguments.first().and_then(|it| constant(it.as_expression()?));
            specifier.into_iter().for_each(|specifier| self.import(specifier));
        }
        // A function that is called where it is written runs with the script. So does CoffeeScript's `.call(this)`.
        match call.callee.get_member_expr().map_or(&call.callee, |member| member.object()).without_parentheses() {
            Expression::FunctionExpression(function) => walk::walk_function(self, function, ScopeFlags::Function),
            Expression::ArrowFunctionExpression(function) => walk::walk_arrow_function_expression(self, function),
            _ => self.visit_expression(&call.callee),
        }
        self.visit_arguments(&call.arguments);
    }

    fn visit_function(&mut self, function: &Function<'a>, flags: ScopeFlags) {
        self.conditionally(|script| walk::walk_function(script, function, flags));
    }

    fn visit_arrow_function_expression(&mut self, function: &ArrowFunctionExpression<'a>) {
        self.conditionally(|script| walk::walk_arrow_function_expression(script, function));
    }

    fn visit_if_statement(&mut self, statement: &IfStatement<'a>) {
        self.conditionally(|script| walk::walk_if_statement(script, statement));
    }

    fn visit_try_statement(&mut self, statement: &TryStatement<'a>) {
        self.conditionally(|script| walk::walk_try_statement(script, statement));
    }

    fn visit_conditional_expression(&mut self, choice: &ConditionalExpression<'a>) {
        self.conditionally(|script| walk::walk_conditional_expression(script, choice));
    }

    fn visit_logical_expression(&mut self, choice: &LogicalExpression<'a>) {
        self.conditionally(|script| walk::walk_logical_expression(script, choice));
    }
}
