//! Tests of the TOML reader.
