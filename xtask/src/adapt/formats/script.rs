//! What the runtime cannot catch in JavaScript: imports, and references to the address. No other string changes.

use oxc_ast::ast::{
    ArrayExpression, CallExpression, ClassBody, ExportAllDeclaration, ExportFromDeclaration, Expression, Function,
    ImportDeclaration, ImportExpression, ObjectExpression, Program, StringLiteral,
};
use oxc_ast_visit::{Visit, walk};
use oxc_span::{GetSpan, Span};
use oxc_syntax::scope::ScopeFlags;

use super::{
    address_references,
    hooks::{self, HOOKS, IDLE_HOOKS},
    source_map, worker_signs,
};
use crate::{
    adapt::scan::{Scan, Use},
    files::url_path,
    inspect::route_signs,
    parse::{
        edit::Edit,
        script::{self, Unparsed},
        syntax::{self, DEEPEST_NESTING, range},
    },
};

/// What format 1 put around a computed specifier.
const EARLIER_SPECIFIER_HOOK: &str = "(globalThis.perennial?.specifier??String)";

const LISTING_CALLS: [&str; 3] = [".databases(", "caches.keys(", ".getDirectory("];

/// For a script that is a file, and so may also run where there is no runtime.
pub fn relocate_file(scan: &mut Scan, text: &str) -> Vec<Edit> {
    let mut edits = relocate(scan, text);
    scan.found.is_script_file = true;
    scan.found.lists_storage = scan.rules.today.is_some() && LISTING_CALLS.iter().any(|call| text.contains(call));
    // Only the whole runtime undoes edits, and nothing brings an inline source map back.
    let loses_its_map = |edit: &Edit| edit.text.is_empty() && source_map::is_inline(&text[edit.range.clone()]);
    scan.found.is_undoable_script = scan.rules.today.is_none() && !edits.iter().any(loses_its_map);
    if edits.iter().any(|edit| edit.text.contains(HOOKS)) {
        edits.insert(0, Edit::insert(scan.found.first_statement, IDLE_HOOKS));
    }
    edits
}

pub fn relocate(scan: &mut Scan, text: &str) -> Vec<Edit> {
    scan.found.mentions_integrity |= memchr::memmem::find(text.as_bytes(), b"integrity").is_some();
    match script::read(text, |program| edits_of(scan, program, text)) {
        Ok(edits) => return edits,
        // Some engines keep their data in a `.js` file, and fetch it.
        Err(Unparsed::Unreadable(_)) if serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok() => {}
        Err(Unparsed::Unreadable(cause)) => scan.found.unread.push(cause),
        Err(Unparsed::LacksMemory) => scan.found.lacks_memory = true,
    }
    Vec::new()
}

fn edits_of(scan: &mut Scan, program: &Program, text: &str) -> Vec<Edit> {
    route_signs::note(&mut scan.found.route_signs, program, text);
    let mut script = Script { scan, text, edits: Vec::new(), depth: 0, at_top_level: true };
    script.visit_program(program);
    if script.scan.rules.hooks_address {
        script.edits.extend(address_references::wrap_all(program, text));
    }
    script.edits
}

struct Script<'s, 'rules> {
    scan: &'s mut Scan<'rules>,
    text: &'s str,
    edits: Vec<Edit>,
    depth: usize,
    /// Whether `this` is still the global object.
    at_top_level: bool,
}

impl Script<'_, '_> {
    fn specifier(&mut self, literal: &StringLiteral) {
        let moved = self.scan.follow_specifier(&literal.value, Use::Import);
        self.edits.extend(moved.map(|moved| Edit::of_literal(self.text, range(literal.span), &moved)));
    }

    fn static_import(&mut self, literal: &StringLiteral) {
        self.scan.found.has_static_imports = true;
        self.specifier(literal);
    }

    fn computed_specifier(&mut self, at: Span) {
        let (at, routes) = (range(at), &self.scan.rules.routes);
        let source = &self.text[at.clone()];
        let stays_near = source.strip_prefix(['"', '\'', '`']).is_some_and(|rest| rest.starts_with("./"));
        if self.scan.rules.shares_files {
            let call = format!("{HOOKS}.specifierIn(\"{}\",", url_path(&self.scan.path));
            self.edits.extend(hooks::wrap(&call, at));
        } else if routes.move_anything() && !stays_near && !source.starts_with(EARLIER_SPECIFIER_HOOK) {
            self.edits.extend(hooks::wrap(&format!("{HOOKS}.specifier("), at));
        }
    }
}

impl<'a> Visit<'a> for Script<'_, '_> {
    fn visit_program(&mut self, program: &Program<'a>) {
        self.scan.found.first_statement =
            program.body.first().map_or(self.text.len(), |first| range(first.span()).start);
        let comments = program.comments.iter();
        let maps = comments.filter(|it| source_map::must_go(self.scan.rules, &self.text[range(it.content_span())]));
        self.edits.extend(maps.map(|comment| Edit::remove(range(comment.span))));
        walk::walk_program(self, program);
    }

    fn visit_expression(&mut self, expression: &Expression<'a>) {
        // A long chain of operators nests without brackets.
        if self.depth < DEEPEST_NESTING {
            self.depth += 1;
            worker_signs::in_expression(self.scan, expression, self.at_top_level);
            walk::walk_expression(self, expression);
            self.depth -= 1;
        }
    }

    fn visit_function(&mut self, function: &Function<'a>, flags: ScopeFlags) {
        let outer = std::mem::replace(&mut self.at_top_level, false);
        walk::walk_function(self, function, flags);
        self.at_top_level = outer;
    }

    fn visit_class_body(&mut self, body: &ClassBody<'a>) {
        let outer = std::mem::replace(&mut self.at_top_level, false);
        walk::walk_class_body(self, body);
        self.at_top_level = outer;
    }

    fn visit_import_declaration(&mut self, import: &ImportDeclaration<'a>) {
        self.static_import(&import.source);
    }

    fn visit_export_from_declaration(&mut self, export: &ExportFromDeclaration<'a>) {
        self.static_import(&export.source);
    }

    fn visit_export_all_declaration(&mut self, export: &ExportAllDeclaration<'a>) {
        self.static_import(&export.source);
    }

    fn visit_import_expression(&mut self, import: &ImportExpression<'a>) {
        match (&import.source, syntax::constant(&import.source)) {
            (_, Some(specifier)) => {
                let moved = self.scan.follow_specifier(specifier, Use::Import);
                self.edits.extend(moved.map(|moved| Edit::of_literal(self.text, range(import.source.span()), &moved)));
            }
            (computed, None) => self.computed_specifier(computed.span()),
        }
        walk::walk_import_expression(self, import);
    }

    fn visit_call_expression(&mut self, call: &CallExpression<'a>) {
        worker_signs::in_call(self.scan, call, self.at_top_level);
        walk::walk_call_expression(self, call);
    }

    fn visit_object_expression(&mut self, object: &ObjectExpression<'a>) {
        worker_signs::in_object(self.scan, object);
        self.scan.found.shares_memory |= syntax::describes_shared_memory(object);
        walk::walk_object_expression(self, object);
    }

    fn visit_array_expression(&mut self, array: &ArrayExpression<'a>) {
        worker_signs::in_array(self.scan, array);
        walk::walk_array_expression(self, array);
    }
}
