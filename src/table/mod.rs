//! A game in progress, for any screen.
