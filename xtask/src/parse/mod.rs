//! Reading pages and scripts, and changing their text. Nothing here knows of a site.

pub mod edit;
pub mod markup;
mod outline;
mod punctuation;
pub mod script;
pub mod srcset;
pub mod syntax;
