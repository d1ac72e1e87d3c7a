//! The edits that each kind of file needs, found in one pass over it.

mod address_forms;
mod address_references;
pub mod css;
pub mod html;
pub mod json;
mod route_signs;
pub mod runtime_tag;
pub mod script;
pub mod source_map;
pub mod undo;
mod worker_signs;
