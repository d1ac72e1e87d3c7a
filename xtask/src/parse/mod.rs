//! Reading pages and scripts, and changing their text. Nothing here knows of a site.

pub mod edit;
pub mod markup;
pub mod outline;
mod punctuation;
pub mod srcset;
pub mod syntax;
