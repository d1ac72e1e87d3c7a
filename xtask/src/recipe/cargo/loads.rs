//! The scripts that a page or a script loads, and how.

use std::cell::RefCell;

use lol_html::{RewriteStrSettings, element, rewrite_str, text};
use oxc_allocator::Allocator;
use oxc_ast::ast::{
    Argument, CallExpression, Expression, ImportDeclaration, ImportExpression, StringLiteral, TemplateElement,
};
use oxc_ast_visit::{Visit, walk};
use oxc_parser::Parser;
use oxc_span::SourceType;

/// Surest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Load {
    Module,
    Classic,
    /// Named in a string, for something else to load.
    Mention,
}

#[derive(Default)]
struct Found(Vec<(Load, String)>);

pub fn in_page(html: &str) -> Vec<(Load, String)> {
    let (found, mut script) = (RefCell::new(Vec::new()), String::new());
    let sources = element!("script[src]", |tag| {
        let is_module = tag.get_attribute("type").is_some_and(|kind| kind.trim().eq_ignore_ascii_case("module"));
        let load = if is_module { Load::Module } else { Load::Classic };
        found.borrow_mut().extend(tag.get_attribute("src").map(|url| (load, url)));
        Ok(())
    });
    let bodies = text!("script", |chunk| {
        script.push_str(chunk.as_str());
        if chunk.last_in_text_node() {
            // An import map is JSON, which is a script once it is in brackets.
            let loads = Some(in_script(&script)).filter(|loads| !loads.is_empty());
            found.borrow_mut().extend(loads.unwrap_or_else(|| in_script(&format!("({script})"))));
            script.clear();
        }
        Ok(())
    });
    let settings =
        RewriteStrSettings::new().append_element_content_handler(sources).append_element_content_handler(bodies);
    // What was found before a page stopped making sense still holds.
    let _ = rewrite_str(html, settings);
    found.into_inner()
}

pub fn in_script(code: &str) -> Vec<(Load, String)> {
    let (allocator, mut found) = (Allocator::default(), Found::default());
    found.visit_program(&Parser::new(&allocator, code, SourceType::unambiguous()).parse().program);
    found.0
}

impl Found {
    fn add(&mut self, load: Load, url: &str) {
        if url.contains(".js") {
            self.0.push((load, url.to_owned()));
        }
    }
}

impl<'a> Visit<'a> for Found {
    fn visit_import_declaration(&mut self, import: &ImportDeclaration<'a>) {
        self.add(Load::Module, &import.source.value);
    }

    fn visit_import_expression(&mut self, import: &ImportExpression<'a>) {
        match &import.source {
            Expression::StringLiteral(url) => self.add(Load::Module, &url.value),
            _ => walk::walk_import_expression(self, import),
        }
    }

    fn visit_call_expression(&mut self, call: &CallExpression<'a>) {
        if call.callee_name() == Some("importScripts") {
            for argument in &call.arguments {
                if let Argument::StringLiteral(url) = argument {
                    self.add(Load::Classic, &url.value);
                }
            }
        }
        walk::walk_call_expression(self, call);
    }

    fn visit_string_literal(&mut self, text: &StringLiteral<'a>) {
        self.add(Load::Mention, &text.value);
    }

    fn visit_template_element(&mut self, text: &TemplateElement<'a>) {
        self.add(Load::Mention, &text.value.raw);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_says_how_it_loads_each_script_and_comments_say_nothing() {
        let page = r#"<!-- <script src="old.js"></script> --><SCRIPT SRC=a.js></SCRIPT>
            <script type="importmap">{ "imports": { "game": "./b.js" }, "scopes": {} }</script>
            <script type="module">import init from './c.js'; /* import('./gone.js') */ await import('./d.js');</script>"#;
        let expected =
            [(Load::Classic, "a.js"), (Load::Mention, "./b.js"), (Load::Module, "./c.js"), (Load::Module, "./d.js")];
        assert_eq!(in_page(page), expected.map(|(load, url)| (load, url.to_owned())));
        assert_eq!(in_script("self.importScripts('e.js')")[0], (Load::Classic, "e.js".into()));
    }
}
