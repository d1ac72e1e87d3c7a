//! What a script loads by a URL that is written out whole.

use oxc_ast::ast::{
    Argument, AssignmentExpression, CallExpression, ExportAllDeclaration, ExportFromDeclaration, Expression,
    ImportDeclaration, ImportExpression, NewExpression, StringLiteral,
};
use oxc_ast_visit::{Visit, walk};

use super::{Base, Load, Loads};
use crate::parse::{
    script::{self, Unparsed},
    syntax::{DEEPEST_NESTING, constant, name_of},
};

const LONGEST_PATH: usize = 255;

pub fn read(text: &str, loads: &mut Loads) -> Result<(), Unparsed> {
    script::read(text, |program| Script { loads, depth: 0 }.visit_program(program))
}

struct Script<'l> {
    loads: &'l mut Loads,
    depth: usize,
}

impl Script<'_> {
    fn import(&mut self, specifier: &str) {
        if ["/", "./", "../"].iter().any(|start| specifier.starts_with(start)) {
            self.loads.add(specifier, Base::File);
        } else {
            self.loads.imports_packages |= !specifier.contains("://");
        }
    }

    fn add(&mut self, url: Option<&Argument>, is_worker: bool) {
        let load = match url.and_then(Argument::as_expression) {
            Some(Expression::NewExpression(new)) => url_of(new),
            url => url.and_then(url_text).map(|url| (url, Base::Page)),
        };
        self.loads.urls.extend(load.map(|(url, base)| Load { url: url.into(), base, is_worker }));
    }
}

/// The text of a URL whose path is written out whole, as in `'level.json?' + time`.
fn url_text<'a>(mut url: &Expression<'a>) -> Option<&'a str> {
    if let Some(whole) = constant(url) {
        return Some(whole);
    }
    while let Expression::BinaryExpression(sum) = url {
        url = &sum.left;
    }
    let start = match url {
        Expression::TemplateLiteral(template) => template.quasis.first()?.value.raw.as_str(),
        url => constant(url)?,
    };
    start.contains(['?', '#']).then_some(start)
}

fn text_at<'a>(arguments: &[Argument<'a>], index: usize) -> Option<&'a str> {
    constant(arguments.get(index)?.as_expression()?)
}

/// `new URL('a.js', import.meta.url)` goes by the file, and any other by the page.
fn url_of<'a>(new: &NewExpression<'a>) -> Option<(&'a str, Base)> {
    let base = new.arguments.get(1).and_then(Argument::as_member_expression).map(|member| member.object());
    let base = if matches!(base, Some(Expression::ImportMeta(_))) { Base::File } else { Base::Page };
    Some((url_text(new.arguments.first()?.as_expression()?).filter(|_| new.callee.is_specific_id("URL"))?, base))
}

/// A request that sends data calls a server, whatever its address looks like.
fn only_reads(options: Option<&Argument>) -> bool {
    let Some(Argument::ObjectExpression(options)) = options else { return true };
    let properties = options.properties.iter().filter_map(|property| property.as_property());
    let mut methods = properties.filter(|property| property.key.is_specific_static_name("method"));
    methods.all(|method| constant(&method.value).is_some_and(|name| name.eq_ignore_ascii_case("GET")))
}

impl<'a> Visit<'a> for Script<'_> {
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
        url_text(&import.source).filter(|url| url.starts_with(['.', '/'])).into_iter().for_each(|url| self.import(url));
        walk::walk_import_expression(self, import);
    }

    fn visit_call_expression(&mut self, call: &CallExpression<'a>) {
        let arguments = &call.arguments;
        let is_of_service_worker =
            || call.callee.get_member_expr().and_then(|it| name_of(it.object())) == Some("serviceWorker");
        match name_of(&call.callee).unwrap_or_default() {
            "fetch" if only_reads(arguments.get(1)) => self.add(arguments.first(), false),
            "open" if text_at(arguments, 0).is_some_and(|it| it.eq_ignore_ascii_case("GET")) => {
                self.add(arguments.get(1), false)
            }
            "setAttribute" if text_at(arguments, 0) == Some("src") => self.add(arguments.get(1), false),
            "importScripts" | "addModule" => arguments.iter().for_each(|url| self.add(Some(url), false)),
            "register" if is_of_service_worker() => self.add(arguments.first(), true),
            _ => {}
        }
        walk::walk_call_expression(self, call);
    }

    fn visit_new_expression(&mut self, new: &NewExpression<'a>) {
        if matches!(name_of(&new.callee), Some("Worker" | "SharedWorker")) {
            self.add(new.arguments.first(), true);
        }
        url_of(new).into_iter().for_each(|(url, base)| self.loads.add(url, base));
        walk::walk_new_expression(self, new);
    }

    fn visit_assignment_expression(&mut self, assignment: &AssignmentExpression<'a>) {
        if assignment.left.as_member_expression().is_some_and(|member| member.static_property_name() == Some("src")) {
            url_text(&assignment.right).into_iter().for_each(|url| self.loads.add(url, Base::Page));
        }
        walk::walk_assignment_expression(self, assignment);
    }

    fn visit_string_literal(&mut self, text: &StringLiteral<'a>) {
        let text = text.value.as_str();
        if text.len() <= LONGEST_PATH && (text.contains('/') || text.ends_with(".js") || text.ends_with(".json")) {
            self.loads.strings.push(text.into());
        }
    }
}
