//! The USI protocol, through the real binary.

mod bad_input;
mod config;
mod fuseki_gui;
mod games;
mod host;
mod protocol;
mod stock_gui;

/// Black mates with `G*5b` and in no other way.
const MATE_IN_ONE: &str = "position sfen 4k4/9/4P4/9/9/9/9/9/4K4 b G 1";
/// White has been mated.
const MATED: &str = "position sfen 4k4/4G4/4P4/9/9/9/9/9/4K4 w - 2";
/// Black has the 28 points of the default rule, and too few for the 24-point rule.
const CAN_DECLARE: &str = "position sfen +R+BGGK4/+P+P+P+P+P+P3/9/9/9/9/9/9/4k4 b 10P 1";
const START_SFEN: &str = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1";
