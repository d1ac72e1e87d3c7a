//! The places where a script reads its address, or runs code that may. Each gets one of the runtime's hooks around it.
//!
//! A hook gives back any value but a real `Location` as it is, so to wrap too much costs only time.

use oxc_ast::ast::{
    ArrowFunctionExpression, AssignmentExpression, AssignmentOperator, AssignmentPattern, AssignmentTarget,
    BindingPattern, CallExpression, Expression, FormalParameter, FormalParameters, Function, MemberExpression,
    NewExpression, ObjectProperty, Program, TaggedTemplateExpression, UnaryExpression, VariableDeclarator,
    WithStatement,
};
use oxc_ast_visit::{Visit, walk};
use oxc_span::{GetSpan, Span};
use oxc_syntax::scope::ScopeFlags;

use super::{
    address_forms::{self as forms, LOCATION},
    hooks::{self, HOOKS, HOOKS_WITHOUT_VARIABLE},
};
use crate::parse::{
    edit::Edit,
    syntax::{DEEPEST_NESTING, range},
};

pub fn wrap_all<'a>(program: &Program<'a>, text: &'a str) -> Vec<Edit> {
    let mut references =
        References { text, edits: Vec::new(), names: vec![LOCATION], exempt: Vec::new(), hooks: HOOKS, depth: 0 };
    references.visit_program(program);
    references.edits
}

struct References<'a> {
    text: &'a str,
    edits: Vec<Edit>,
    /// The variables that may hold the real `Location` here.
    names: Vec<&'a str>,
    /// Expressions that a call around them would change the meaning of, such as a method that is called.
    exempt: Vec<Span>,
    /// How the runtime is reached from here.
    hooks: &'static str,
    depth: usize,
}

impl<'a> References<'a> {
    /// Puts the expression at `span` last in the arguments of the hook that `opening` starts.
    fn wrap(&mut self, opening: &str, span: Span) {
        let at = range(span);
        let follows_a_word = self.text[..at.start].ends_with(|c: char| c.is_ascii_alphabetic());
        let space = if follows_a_word { " " } else { "" };
        self.edits.extend(hooks::wrap(&format!("{space}{}.{opening}", self.hooks), at));
    }

    fn hook_for(&self, expression: &Expression<'a>) -> Option<&'static str> {
        let hook = match expression {
            Expression::ImportMeta(_) => "meta(",
            Expression::Identifier(variable) if self.names.contains(&variable.name.as_str()) => "seen(",
            Expression::CallExpression(call) if forms::may_reflect_location(call) => "seen(",
            Expression::ChainExpression(chain)
                if chain.expression.as_member_expression().is_some_and(forms::is_location) =>
            {
                "seen("
            }
            other if other.as_member_expression().is_some_and(forms::is_location) => "seen(",
            _ => return None,
        };
        (!self.exempt.contains(&expression.span())).then_some(hook)
    }

    fn exempting(&mut self, spans: impl IntoIterator<Item = Span>, walk: impl FnOnce(&mut Self)) {
        let before = self.exempt.len();
        self.exempt.extend(spans);
        walk(self);
        self.exempt.truncate(before);
    }

    fn with_parameters(&mut self, parameters: &FormalParameters<'a>, walk: impl FnOnce(&mut Self)) {
        let outer = self.names.clone();
        for FormalParameter { pattern, .. } in &parameters.items {
            if let BindingPattern::BindingIdentifier(own) = pattern {
                self.names.retain(|name| *name != own.name.as_str());
            }
            self.names.extend(forms::name_given_to_location(pattern));
        }
        walk(self);
        self.names = outer;
    }

    fn destructured(&mut self, pattern: &BindingPattern<'a>, source: Option<&Expression<'a>>) {
        if let Some(source) = source.filter(|_| forms::takes_location(pattern)) {
            self.wrap("owner(", source.span());
        }
    }

    fn code_argument(&mut self, code: Option<&Expression<'a>>) {
        if let Some(code) = code.filter(|code| forms::may_tell_address(code)) {
            self.wrap("code(", code.span());
        }
    }
}

impl<'a> Visit<'a> for References<'a> {
    fn visit_expression(&mut self, expression: &Expression<'a>) {
        if self.depth == DEEPEST_NESTING {
            return;
        }
        if let Some(hook) = self.hook_for(expression) {
            self.wrap(hook, expression.span());
        }
        self.depth += 1;
        walk::walk_expression(self, expression);
        self.depth -= 1;
    }

    fn visit_member_expression(&mut self, member: &MemberExpression<'a>) {
        walk::walk_member_expression(self, member);
        // A hook ends the optional chain that it wraps, so the links after it must be optional themselves.
        let object = member.object();
        if !member.optional() && forms::is_in_optional_chain(object) && self.hook_for(object).is_some() {
            let end = range(object.span()).end;
            self.edits.push(match member {
                MemberExpression::StaticMemberExpression(it) => {
                    hooks::make_optional(end..range(it.property.span).start)
                }
                MemberExpression::PrivateFieldExpression(it) => hooks::make_optional(end..range(it.field.span).start),
                MemberExpression::ComputedMemberExpression(_) => hooks::insert(end, "?."),
            });
        }
    }

    fn visit_call_expression(&mut self, call: &CallExpression<'a>) {
        self.code_argument(forms::code_run_by(call));
        self.exempting([call.callee.without_parentheses().span()], |this| walk::walk_call_expression(this, call));
    }

    fn visit_new_expression(&mut self, new: &NewExpression<'a>) {
        self.code_argument(forms::function_body(&new.callee, &new.arguments));
        let parts = std::iter::successors(Some(&new.callee), |part| Some(part.as_member_expression()?.object()));
        self.exempting(parts.map(GetSpan::span), |this| walk::walk_new_expression(this, new));
    }

    fn visit_tagged_template_expression(&mut self, tagged: &TaggedTemplateExpression<'a>) {
        self.exempting([tagged.tag.span()], |this| walk::walk_tagged_template_expression(this, tagged));
    }

    /// `delete`, `typeof` and `!` do not look into the value.
    fn visit_unary_expression(&mut self, unary: &UnaryExpression<'a>) {
        self.exempting([unary.argument.without_parentheses().span()], |this| walk::walk_unary_expression(this, unary));
    }

    fn visit_object_property(&mut self, property: &ObjectProperty<'a>) {
        if property.shorthand && self.hook_for(&property.value).is_some() {
            let key = range(property.key.span());
            self.edits.push(hooks::insert(key.start, &format!("{}:", &self.text[key])));
        }
        walk::walk_object_property(self, property);
    }

    fn visit_assignment_expression(&mut self, assignment: &AssignmentExpression<'a>) {
        let AssignmentExpression { left, right, operator, .. } = assignment;
        match left {
            AssignmentTarget::AssignmentTargetIdentifier(variable) => {
                if variable.name == LOCATION
                    && self.names.contains(&LOCATION)
                    && *operator == AssignmentOperator::Assign
                {
                    self.wrap("assigned(location,", right.span());
                }
            }
            AssignmentTarget::ObjectAssignmentTarget(target) if forms::target_takes_location(target) => {
                self.wrap("owner(", right.span());
            }
            other => {
                if let Some(member) = other.as_member_expression().filter(|member| forms::is_location(member)) {
                    self.wrap("owner(", member.object().span());
                }
            }
        }
        walk::walk_assignment_expression(self, assignment);
    }

    fn visit_variable_declarator(&mut self, declarator: &VariableDeclarator<'a>) {
        self.destructured(&declarator.id, declarator.init.as_ref());
        walk::walk_variable_declarator(self, declarator);
    }

    fn visit_assignment_pattern(&mut self, pattern: &AssignmentPattern<'a>) {
        self.destructured(&pattern.left, Some(&pattern.right));
        walk::walk_assignment_pattern(self, pattern);
    }

    fn visit_formal_parameter(&mut self, parameter: &FormalParameter<'a>) {
        self.destructured(&parameter.pattern, parameter.initializer.as_deref());
        walk::walk_formal_parameter(self, parameter);
    }

    fn visit_with_statement(&mut self, with: &WithStatement<'a>) {
        let outer = std::mem::replace(&mut self.hooks, HOOKS_WITHOUT_VARIABLE);
        walk::walk_with_statement(self, with);
        self.hooks = outer;
    }

    fn visit_function(&mut self, function: &Function<'a>, flags: ScopeFlags) {
        self.with_parameters(&function.params, |this| walk::walk_function(this, function, flags));
    }

    fn visit_arrow_function_expression(&mut self, arrow: &ArrowFunctionExpression<'a>) {
        self.with_parameters(&arrow.params, |this| walk::walk_arrow_function_expression(this, arrow));
    }
}
