//! Small questions about JavaScript that several visitors ask.

use oxc_ast::ast::{Expression, ObjectExpression};
use oxc_span::Span;

pub const DEEPEST_NESTING: usize = 10_000;

pub fn range(span: Span) -> std::ops::Range<usize> {
    span.start as usize..span.end as usize
}

/// The value of a string that is written out whole.
pub fn constant<'a>(expression: &Expression<'a>) -> Option<&'a str> {
    match expression {
        Expression::StringLiteral(literal) => Some(literal.value.as_str()),
        Expression::TemplateLiteral(template) => Some(template.single_quasi()?.as_str()),
        _ => None,
    }
}

/// The last name in `fetch`, `window.fetch` or `window['fetch']`.
pub fn name_of<'a>(expression: &Expression<'a>) -> Option<&'a str> {
    match expression.get_member_expr() {
        Some(member) => member.static_property_name(),
        None => Some(expression.get_identifier_reference()?.name.as_str()),
    }
}

/// `{ initial, shared: true }`, as `WebAssembly.Memory` takes it. One page or none only tests for the feature.
pub fn describes_shared_memory(object: &ObjectExpression) -> bool {
    let value = |key: &str| {
        let mut properties = object.properties.iter().filter_map(|property| property.as_property());
        properties.find(|property| property.key.is_specific_static_name(key)).map(|property| &property.value)
    };
    let is_true = |value: &Expression| match value {
        Expression::BooleanLiteral(literal) => literal.value,
        Expression::UnaryExpression(not) => not.argument.is_number_0(),
        _ => false,
    };
    value("shared").is_some_and(is_true)
        && value("initial").is_some_and(|pages| !pages.is_number_0() && !pages.is_number_value(1.0))
}
