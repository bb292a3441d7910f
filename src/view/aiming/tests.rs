//! The aids agree with the flight.
