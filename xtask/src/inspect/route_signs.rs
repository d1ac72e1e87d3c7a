//! Whether a script gives its page another path. One that sets only the hash or the query has no routes.

use std::collections::HashMap;

use oxc_ast::ast::{
    ArrowFunctionExpression, AssignmentExpression, BinaryExpression, BinaryOperator, CallExpression, Expression,
    Function, Program, StaticMemberExpression, StringLiteral, VariableDeclarator,
};
use oxc_ast_visit::{Visit, walk};
use oxc_syntax::scope::ScopeFlags;

use crate::parse::{
    script,
    syntax::{DEEPEST_NESTING, name_of},
};

/// How far into an expression its start is looked for.
const DEEPEST_URL: usize = 64;

/// What scripts do to the page's address without leaving the page.
#[derive(Clone, Copy, Debug, Default)]
pub struct RouteSigns {
    pub changes_path: bool,
    /// With a URL that is not known until it runs. Most often only the hash or the query differs.
    pub replaces_address: bool,
    pub reads_path: bool,
}

impl RouteSigns {
    pub fn and(self, other: Self) -> Self {
        Self {
            changes_path: self.changes_path || other.changes_path,
            replaces_address: self.replaces_address || other.replaces_address,
            reads_path: self.reads_path || other.reads_path,
        }
    }

    pub fn show_routes(self) -> bool {
        self.changes_path || self.replaces_address && self.reads_path
    }
}

/// Where a URL leads, from least to most like a route.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Target {
    /// An empty text, or the page's origin. What follows it decides.
    NothingYet,
    /// The page's own path, to which more may be added.
    OwnPath,
    /// The same, with its query or hash begun.
    SamePage,
    Unknown,
    OtherPath,
}

pub fn note(signs: &mut RouteSigns, program: &Program, text: &str) {
    if note_words(signs, text) {
        Signs { signs, variables: HashMap::new(), depth: 0 }.visit_program(program);
    }
}

/// As [`note`], for a script that has not been parsed. One that cannot be may have routes.
pub fn note_unparsed(signs: &mut RouteSigns, text: &str) {
    if note_words(signs, text) && script::read(text, |program| note(signs, program, text)).is_err() {
        signs.changes_path = true;
    }
}

/// Returns whether the syntax may tell more.
fn note_words(signs: &mut RouteSigns, text: &str) -> bool {
    let has = |word: &str| memchr::memmem::find(text.as_bytes(), word.as_bytes()).is_some();
    signs.changes_path |= has("navigation") && (has("navigation.navigate(") || has(".intercept("));
    // A small router puts the method's name together: `history[type + 'State']`.
    signs.changes_path |= has("history[") && (has("\"State\"]") || has("'State']"));
    signs.reads_path |= has("location.pathname");
    has("pushState") || has("replaceState")
}

struct Signs<'s, 'a> {
    signs: &'s mut RouteSigns,
    /// Those of the function that is being read. A minifier gives the same names to others.
    variables: HashMap<&'a str, Target>,
    depth: usize,
}

impl<'a> Signs<'_, 'a> {
    fn note_call(&mut self, method: &str, target: Target) {
        match (method, target) {
            ("pushState", Target::Unknown) | ("pushState" | "replaceState", Target::OtherPath) => {
                self.signs.changes_path = true;
            }
            ("replaceState", Target::Unknown) => self.signs.replaces_address = true,
            _ => {}
        }
    }

    fn target_of(&self, url: &Expression, depth: usize) -> Target {
        let of =
            |inner: &Expression| if depth < DEEPEST_URL { self.target_of(inner, depth + 1) } else { Target::Unknown };
        match url.without_parentheses() {
            url if url.is_null() || url.evaluate_to_undefined() => Target::NothingYet,
            url if is_location(url) => Target::OwnPath,
            Expression::StringLiteral(text) => target_of_text(&text.value),
            Expression::TemplateLiteral(template) => {
                let texts = template.quasis.iter().map(|text| target_of_text(&text.value.raw));
                let values = template.expressions.iter().map(of).chain([Target::NothingYet]);
                texts.zip(values).flat_map(|(text, value)| [text, value]).fold(Target::NothingYet, joined)
            }
            Expression::BinaryExpression(sum) => joined(of(&sum.left), of(&sum.right)),
            Expression::ConditionalExpression(choice) => of(&choice.consequent).max(of(&choice.alternate)),
            Expression::LogicalExpression(choice) => of(&choice.left).max(of(&choice.right)),
            Expression::Identifier(name) => self.variables.get(name.name.as_str()).copied().unwrap_or(Target::Unknown),
            Expression::NewExpression(new) if new.callee.is_specific_id("URL") => {
                new.arguments.first().and_then(|it| it.as_expression()).map_or(Target::Unknown, of)
            }
            // `location.href.split('#')[0]`
            Expression::ComputedMemberExpression(item) if item.expression.is_number_0() => of(&item.object),
            Expression::CallExpression(call) => of(&call.callee),
            Expression::StaticMemberExpression(member) => match member.property.name.as_str() {
                "search" | "hash" => Target::SamePage,
                "origin" | "protocol" | "host" => Target::NothingYet,
                "href" | "pathname" | "split" | "toString" => of(&member.object),
                "URL" if member.object.is_specific_id("document") => Target::OwnPath,
                _ => Target::Unknown,
            },
            _ => Target::Unknown,
        }
    }

    fn in_function(&mut self, walk: impl FnOnce(&mut Self)) {
        let outer = std::mem::take(&mut self.variables);
        walk(self);
        self.variables = outer;
    }
}

fn is_location(expression: &Expression) -> bool {
    let is_global = |name: &str| ["window", "document", "self", "top", "globalThis"].contains(&name);
    let is_of_global = |member: &StaticMemberExpression| {
        member.property.name == "location"
            && member.object.get_identifier_reference().is_some_and(|it| is_global(&it.name))
    };
    expression.is_specific_id("location")
        || matches!(expression, Expression::StaticMemberExpression(it) if is_of_global(it))
}

fn target_of_text(text: &str) -> Target {
    match text.trim_start_matches(['.', '/']).trim_start_matches("index.html") {
        "" => Target::NothingYet,
        rest if rest.starts_with(['#', '?']) => Target::SamePage,
        _ => Target::OtherPath,
    }
}

fn joined(start: Target, end: Target) -> Target {
    if start < Target::SamePage { start.max(end) } else { start }
}

impl<'a> Visit<'a> for Signs<'_, 'a> {
    fn visit_expression(&mut self, expression: &Expression<'a>) {
        if self.depth < DEEPEST_NESTING {
            self.depth += 1;
            walk::walk_expression(self, expression);
            self.depth -= 1;
        }
    }

    fn visit_call_expression(&mut self, call: &CallExpression<'a>) {
        match name_of(&call.callee) {
            Some("call" | "apply" | "bind") => {
                let method = call.callee.get_member_expr().and_then(|member| name_of(member.object()));
                self.note_call(method.unwrap_or_default(), Target::Unknown);
            }
            Some(method @ ("pushState" | "replaceState")) => {
                let url = call.arguments.iter().find(|it| it.is_spread()).or(call.arguments.get(2));
                let target = url.map(|url| url.as_expression().map_or(Target::Unknown, |url| self.target_of(url, 0)));
                self.note_call(method, target.unwrap_or(Target::NothingYet));
            }
            _ => {}
        }
        walk::walk_call_expression(self, call);
    }

    /// A router picks the method by its name, and webpack may keep each module as a text for `eval`.
    fn visit_string_literal(&mut self, text: &StringLiteral<'a>) {
        let is_module = text.value.contains(".pushState(") && text.value.contains("//# sourceURL=");
        self.note_call(if is_module { "pushState" } else { &text.value }, Target::Unknown);
    }

    fn visit_binary_expression(&mut self, binary: &BinaryExpression<'a>) {
        // `'pushState' in history` only tests for it.
        if binary.operator != BinaryOperator::In {
            walk::walk_binary_expression(self, binary);
        }
    }

    fn visit_variable_declarator(&mut self, variable: &VariableDeclarator<'a>) {
        walk::walk_variable_declarator(self, variable);
        if let Some(name) = variable.id.get_identifier_name() {
            let target = variable.init.as_ref().map_or(Target::NothingYet, |value| self.target_of(value, 0));
            self.variables.insert(name.as_str(), target);
        }
    }

    fn visit_assignment_expression(&mut self, assignment: &AssignmentExpression<'a>) {
        walk::walk_assignment_expression(self, assignment);
        let name = match assignment.left.as_member_expression() {
            Some(member) if !matches!(member.static_property_name(), Some("pathname" | "href")) => None,
            Some(member) => member.object().get_identifier_reference().map(|it| it.name.as_str()),
            None => assignment.left.get_identifier_name(),
        };
        let value = self.target_of(&assignment.right, 0);
        if let Some(target) = name.and_then(|name| self.variables.get_mut(name)) {
            *target = if assignment.operator.is_assign() { value.max(*target) } else { joined(*target, value) };
        }
    }

    fn visit_function(&mut self, function: &Function<'a>, flags: ScopeFlags) {
        self.in_function(|signs| walk::walk_function(signs, function, flags));
    }

    fn visit_arrow_function_expression(&mut self, function: &ArrowFunctionExpression<'a>) {
        self.in_function(|signs| walk::walk_arrow_function_expression(signs, function));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn has_routes(code: &str) -> bool {
        let mut signs = RouteSigns::default();
        script::read(code, |program| note(&mut signs, program, code)).unwrap();
        signs.show_routes()
    }

    #[test]
    fn a_change_of_the_hash_or_the_query_is_no_route() {
        for code in [
            "history.replaceState(null, '', '#' + room)",
            "if (history.pushState && 'pushState' in history) history.pushState({ menu: 1 }, '')",
            "history.pushState(null, '', `?seed=${seed}`)",
            "window.history.pushState(null, null, window.location.href)",
            "history.pushState(0, '', location.origin + location.pathname + location.search + '#' + room)",
            "history.pushState(0, '', `${location.protocol}//${location.host}${location.pathname}?a=${a}`)",
            "history.pushState(0, '', room ? '#' + room : location.href.split('#')[0])",
            "const url = new URL(location.href); url.searchParams.set('a', 1); history.pushState(0, '', url.toString())",
            "let url = location.pathname; url += '?' + query; history.pushState(0, '', url)",
            "history.replaceState(null, '', '/')",
            "function replace(history, address) { history.replaceState(null, '', address) }",
        ] {
            assert!(!has_routes(code), "{code}");
        }
    }

    #[test]
    fn a_change_of_the_path_or_a_router_is_one() {
        for code in [
            "history.replaceState(null, '', '/room/' + code)",
            "history.pushState(null, '', 'play')",
            "history.pushState(null, '', '/' + code)",
            "history.pushState(null, '', location.pathname + 'level/2')",
            "const e = '#a'; function go(e) { history.pushState(null, '', e) }",
            "const url = new URL(location); url.pathname = to; history.pushState(0, '', url)",
            "history[replace ? 'replaceState' : 'pushState'](state, '', to)",
            "history[type + 'State'](null, null, to)",
            r#"eval("history.pushState(null, '', to)\n//# sourceURL=webpack://game/router.js")"#,
            "const { pushState } = history; pushState.call(history, state, '', to)",
            "history.replaceState(null, '', to); show(location.pathname)",
            "navigation.addEventListener('navigate', (event) => event.intercept({}))",
        ] {
            assert!(has_routes(code), "{code}");
        }
    }
}
