//! What happens to tanks and blocks in every mode: they drive, lose their support, fall and are hurt.

pub mod damage;
pub mod driving;
pub mod falling;
pub mod support;
