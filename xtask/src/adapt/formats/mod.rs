//! The edits that each kind of file needs, found in one pass over it.

mod address_forms;
mod address_references;
pub mod css;
mod hooks;
pub mod html;
pub mod json;
pub mod runtime_tag;
pub mod script;
pub mod source_map;
pub mod undo;
mod worker_signs;
