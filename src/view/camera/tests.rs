//! The cameras keep the action in view.
