//! What is done to the picture as a whole, from its colours and its depth.

pub mod atmosphere;
pub mod bloom;
pub mod edges;
pub mod outline;
pub mod shadows;
