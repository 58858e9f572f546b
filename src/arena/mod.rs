//! Refereed matches between USI engines.
