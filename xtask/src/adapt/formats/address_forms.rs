//! The forms of syntax by which a script reaches `location`, or runs text as code.

use oxc_ast::ast::{
    Argument, AssignmentTargetProperty, BindingPattern, BindingProperty, CallExpression, Expression, MemberExpression,
    ObjectAssignmentTarget,
};

use crate::parse::syntax::constant;

pub const LOCATION: &str = "location";
const GLOBAL_OBJECTS: [&str; 5] = ["window", "self", "globalThis", "top", "parent"];
const TIMERS: [&str; 2] = ["setTimeout", "setInterval"];

/// `x.location` or `x["location"]`.
pub fn is_location(member: &MemberExpression) -> bool {
    !member.object().is_super() && member.static_property_name() == Some(LOCATION)
}

/// `Reflect.get(x, key)`, by which WebAssembly reads properties.
pub fn may_reflect_location(call: &CallExpression) -> bool {
    let [_, key] = &call.arguments[..] else { return false };
    let may_be_location = key.as_expression().and_then(constant).is_none_or(|key| key == LOCATION);
    may_be_location && call.callee.is_specific_member_access("Reflect", "get")
}

/// Whether `expression` is skipped when a `?.` within it finds nothing.
pub fn is_in_optional_chain(mut expression: &Expression) -> bool {
    loop {
        expression = match (expression, expression.as_member_expression()) {
            (Expression::CallExpression(call), _) if call.optional => return true,
            (Expression::CallExpression(call), _) => &call.callee,
            (_, Some(member)) if member.optional() => return true,
            (_, Some(member)) => member.object(),
            (_, None) => return false,
        };
    }
}

fn location_in<'p, 'a>(pattern: &'p BindingPattern<'a>) -> Option<&'p BindingProperty<'a>> {
    let BindingPattern::ObjectPattern(object) = pattern else { return None };
    object.properties.iter().find(|property| property.key.is_specific_static_name(LOCATION))
}

/// `{ location }` or `{ location: { pathname } }`. With a rest element the source is no window.
pub fn takes_location(pattern: &BindingPattern) -> bool {
    location_in(pattern).is_some() && matches!(pattern, BindingPattern::ObjectPattern(object) if object.rest.is_none())
}

/// The `place` of `{ location: place }`.
pub fn name_given_to_location<'a>(pattern: &BindingPattern<'a>) -> Option<&'a str> {
    Some(location_in(pattern)?.value.get_identifier_name()?.as_str())
}

pub fn target_takes_location(target: &ObjectAssignmentTarget) -> bool {
    let is_location = |property: &AssignmentTargetProperty| match property {
        AssignmentTargetProperty::AssignmentTargetPropertyIdentifier(it) => it.binding.name == LOCATION,
        AssignmentTargetProperty::AssignmentTargetPropertyProperty(it) => it.name.is_specific_static_name(LOCATION),
    };
    target.rest.is_none() && target.properties.iter().any(is_location)
}

/// The global that `name`, `window.name` or `(0, name)` is.
fn global_name<'a>(expression: &Expression<'a>) -> Option<&'a str> {
    match expression.without_parentheses() {
        Expression::Identifier(identifier) => Some(identifier.name.as_str()),
        Expression::SequenceExpression(sequence) => global_name(sequence.expressions.last()?),
        other => {
            let member = other.as_member_expression()?;
            let on_global = GLOBAL_OBJECTS.iter().any(|name| member.object().is_specific_id(name));
            member.static_property_name().filter(|_| on_global)
        }
    }
}

/// The argument that `call` runs as code.
pub fn code_run_by<'c, 'a>(call: &'c CallExpression<'a>) -> Option<&'c Expression<'a>> {
    let argument = |index: usize| call.arguments.get(index)?.as_expression();
    if let Some(member) = call.callee.as_member_expression().filter(|it| it.static_property_name() == Some("call")) {
        // A minifier renames `window`, and no other `eval` is called in this way.
        let of_any_object = member.object().as_member_expression().and_then(MemberExpression::static_property_name);
        return argument(1).filter(|_| global_name(member.object()).or(of_any_object) == Some("eval"));
    }
    match global_name(&call.callee)? {
        "eval" => argument(0),
        timer if TIMERS.contains(&timer) => argument(0).filter(|code| constant(code).is_some() || code.is_binaryish()),
        _ => function_body(&call.callee, &call.arguments),
    }
}

/// The last argument of `Function`.
pub fn function_body<'c, 'a>(callee: &Expression<'a>, arguments: &'c [Argument<'a>]) -> Option<&'c Expression<'a>> {
    arguments.last()?.as_expression().filter(|_| global_name(callee) == Some("Function"))
}

/// False for code that is written out and harmless, such as `"return this"`.
pub fn may_tell_address(code: &Expression) -> bool {
    constant(code).is_none_or(|code| code.contains(LOCATION) || code.contains("import"))
}
