//! Aids that make each miss teach one correction.
